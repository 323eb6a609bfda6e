import { InputError } from '../base/errors.ts';
import { IDENTITY } from '../base/math/quaternion.ts';
import { clamp, range } from '../base/math/scalar.ts';
import { distance, length, type Vec3 } from '../base/math/vector.ts';
import { heldPlace, heldPose } from '../evaluate/holds.ts';
import { armOfHand, gripOf } from '../evaluate/kinematics/grip.ts';
import { carrierSpace, NO_OFFSET, seenFrom, within } from '../evaluate/propCarry.ts';
import { carries } from '../evaluate/propHolds.ts';
import { propPlace } from '../evaluate/props.ts';
import type { Anchor, HoldTarget } from '../model/sequence/hold.ts';
import { carrierOf, carryAt, carryStart } from '../model/sequence/prop.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { intervalCount } from '../model/sequence/time.ts';
import { addHold, type HeldJoint, removeHolds } from './holds.ts';
import { withAnchor } from './holdTargets.ts';
import type { PropAt } from './props.ts';

/** A fist's breadth, as a multiple of its distance from the wrist. */
const FIST_BREADTH = 1.15;

/** Of the props, the one whose grip is nearest to a joint at a frame. */
export function nearestProp(sequence: Sequence, held: HeldJoint, frame: number): HoldTarget {
  const poser = heldPose(sequence, frame);
  const away = (prop: number): number =>
    distance(propPlace(sequence, prop, frame, poser).position, heldPlace(poser, held));
  const [prop] = range(sequence.props.length).sort((a, b) => away(a) - away(b));
  if (prop === undefined) throw new InputError('This sequence has no prop. Attach one first.');
  return { kind: 'prop', prop };
}

/** The arm, as an index into the limbs, that is free to take hold of a prop that a hand carries at a frame. Else −1. */
export function otherHand(sequence: Sequence, { index, frame }: PropAt): number {
  const [{ rig }, prop] = [sequence, sequence.props[index]];
  const bone = carrierOf(prop, carryAt(prop, frame));
  if (!armOfHand(rig, bone)) return -1;
  return rig.limbs.findIndex(({ kind }, limb) => kind === 'arm' && !carries(sequence, { limb }, bone));
}

/** Next to the carrying fist: behind it where the handle has room, or else ahead of it. */
function secondGrip(sequence: Sequence, { index, frame }: PropAt, fist: Anchor): Vec3 {
  const prop = sequence.props[index];
  const bone = carrierOf(prop, carryAt(prop, frame));
  const poser = heldPose(sequence, frame);
  const first = seenFrom(
    propPlace(sequence, index, frame, poser),
    within(carrierSpace(sequence, poser, bone, frame), gripOf(sequence.rig, bone)),
  ).position[2];
  const [butt, tip] = [prop.model.min, prop.model.max].map(([, , z]) => z * prop.scale);
  const breadth = FIST_BREADTH * length(fist.position);
  return [0, 0, clamp(first - breadth >= butt ? first - breadth : first + breadth, butt, tip)];
}

/**
 * Holds the free hand to a prop's handle, for as long as the hand that has it at this frame does. It replaces that
 * hand's other holds to the prop in those frames.
 */
export function gripWithOtherHand(sequence: Sequence, at: PropAt): Sequence {
  const [prop, limb] = [sequence.props[at.index], otherHand(sequence, at)];
  if (limb < 0) throw new InputError(`No hand carries ${prop.name} here, with another free to join it.`);
  const carry = carryAt(prop, at.frame);
  const [start, end] = [carryStart(prop, carry), prop.passes[carry]?.frame ?? intervalCount(sequence)];
  const free = removeHolds(
    sequence,
    (hold) =>
      hold.limb === limb &&
      hold.target.kind === 'prop' &&
      hold.target.prop === at.index &&
      hold.start <= end &&
      hold.end >= start,
  );
  const held = addHold(free, { limb, joint: 'end', target: { kind: 'prop', prop: at.index }, start, end });
  const hand = sequence.rig.limbs[limb].end;
  const fist = gripOf(sequence.rig, hand);
  const grip = { position: secondGrip(free, at, fist), rotation: IDENTITY };
  return withAnchor(held, free.holds.length, within(grip, seenFrom(fist, NO_OFFSET)));
}
