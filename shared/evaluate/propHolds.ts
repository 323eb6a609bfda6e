import { type Hold, isMovedBy } from '../model/sequence/hold.ts';
import { type Carrier, carrierOf, carryAt, carryStart, FRAME_EPSILON } from '../model/sequence/prop.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { type ActiveHold, frameOfTime, timeOfFrame } from './holdTimes.ts';
import type { Carried } from './propCarry.ts';

/** The prop that a hold follows at an instant. */
export interface HeldProp extends Carried {
  readonly bone: Carrier;
  /** The limb has taken the prop during the hold, and follows it as the giver would have moved it until the hold ends. */
  readonly isTaken: boolean;
  /** The limb carries the prop itself, so the hold does nothing. */
  readonly isIdle: boolean;
}

export function carries({ rig }: Sequence, { limb }: Pick<Hold, 'limb'>, bone: Carrier): boolean {
  return bone !== null && isMovedBy(rig, rig.limbs[limb], bone);
}

/** Undefined for a hold to anything but a prop. */
export function heldProp(sequence: Sequence, { timed, time }: ActiveHold): HeldProp | undefined {
  const { hold } = timed;
  if (hold.target.kind !== 'prop') return undefined;
  const index = hold.target.prop;
  const [prop, frame] = [sequence.props[index], frameOfTime(sequence, time)];
  const now = carryAt(prop, frame);
  const isOwn = (carry: number): boolean => carries(sequence, hold, carrierOf(prop, carry));
  const sincePass = timeOfFrame(sequence, frame) - timeOfFrame(sequence, carryStart(prop, now));
  const isTaken = isOwn(now) && now > 0 && !isOwn(now - 1) && time - sincePass > timed.from + FRAME_EPSILON;
  const carry = isTaken ? now - 1 : now;
  return { index, carry, bone: carrierOf(prop, carry), isTaken, isIdle: isOwn(carry) };
}
