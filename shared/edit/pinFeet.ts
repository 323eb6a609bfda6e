import { InputError } from '../base/errors.ts';
import { travels } from '../evaluate/path.ts';
import type { Rig } from '../model/rig/rig.ts';
import type { Hold } from '../model/sequence/hold.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { addHold, frameWithin, isWithin, removeHolds, wholeSpan } from './holds.ts';

// A pin holds a foot to a point. Unlike a footprint, it keeps the foot's tilt too, so the hips can lean over it.

function isPin(rig: Rig, { limb, joint, target }: Hold): boolean {
  return target.kind === 'point' && joint === 'end' && rig.limbs[limb].contacts.length > 0;
}

export function hasPinnedFeet(sequence: Sequence, frame: number): boolean {
  return sequence.holds.some((hold) => isPin(sequence.rig, hold) && isWithin(sequence, hold, frame));
}

/** Removes the pins that hold at a frame. */
export function unpinFeet(sequence: Sequence, frame: number): Sequence {
  return removeHolds(sequence, (hold) => isPin(sequence.rig, hold) && isWithin(sequence, hold, frame));
}

/**
 * Holds each foot where it is at a frame, over a span or else the whole sequence.
 * @throws InputError if there are no feet, or the figure would travel away from them.
 */
export function pinFeet(sequence: Sequence, frame: number, span?: Pick<Hold, 'start' | 'end'>): Sequence {
  const { rig, name } = sequence;
  const legs = [...rig.limbs.keys()].filter((limb) => rig.limbs[limb].contacts.length > 0);
  if (legs.length === 0) throw new InputError(`${rig.name} has no feet to pin.`);
  if (!span && travels(sequence)) {
    throw new InputError(
      `"${name}" travels, and would leave pinned feet behind. Use Lock feet to hold each step, or set a play range to pin them over.`,
    );
  }
  const frames = span ?? wholeSpan(sequence);
  const pin = {
    ...frames,
    anchorFrame: frameWithin(sequence, frames, frame),
    joint: 'end',
    target: { kind: 'point' },
  } as const;
  return legs.reduce((pinned, limb) => addHold(pinned, { ...pin, limb }), sequence);
}
