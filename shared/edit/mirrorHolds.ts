import type { Rig } from '../model/rig/rig.ts';
import { type Anchor, HOLD_CHANNELS, type Hold } from '../model/sequence/hold.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { columnsOf, trackFromColumns } from '../model/sequence/track.ts';
import { signKeys } from '../model/sequence/trackEdits.ts';
import { type Keyed, keyedHolds, withHolds } from '../model/sequence/trackLayout.ts';
import { delayed, fitted } from './holdFrames.ts';
import { shiftKeys } from './keyColumns.ts';
import { oppositeLimb, oppositePart } from './opposites.ts';

export function mirroredAnchor({ position: [x, y, z], rotation: [i, j, k, w] }: Anchor): Anchor {
  return { position: [0 - x, y, z], rotation: [i, 0 - j, 0 - k, w] };
}

export function mirroredHold(rig: Rig, { item, tracks }: Keyed<Hold>): Keyed<Hold> {
  const { limb, target, anchor } = item;
  return {
    item: {
      ...item,
      limb: oppositeLimb(rig, limb),
      target: target.kind === 'bone' ? { ...target, bone: oppositePart(rig, target.bone) } : target,
      anchor: mirroredAnchor(anchor),
    },
    tracks: tracks.map((track, part) =>
      trackFromColumns(signKeys(columnsOf(track), HOLD_CHANNELS[part].mirrorSign), track),
    ),
  };
}

/** A loop's hold, with its keys, so many whole frames later. */
export function delayedHold(loop: Sequence, { item, tracks }: Keyed<Hold>, frames: number): Keyed<Hold> {
  return {
    item: fitted(loop, delayed(item, frames)),
    tracks: tracks.map((track) => trackFromColumns(shiftKeys(columnsOf(track), frames, loop.frameCount), track)),
  };
}

function areSame(a: readonly Keyed<Hold>[], b: readonly Keyed<Hold>[]): boolean {
  const text = (holds: readonly Keyed<Hold>[]): string => JSON.stringify(holds);
  return a.length === b.length && text(a) === text(b);
}

/**
 * Gives linked limbs the holds of their partners, mirrored and at the link's offset. The side whose holds were edited
 * leads, or the right if both were. The leading side's holds keep their places in the list.
 */
export function restoreHoldLinks(before: Sequence, after: Sequence): Sequence {
  const { rig, link } = after;
  if (!link || after.holds.length === 0) return after;
  return rig.limbs.reduce((sequence, { kind, side }, right) => {
    const left = oppositeLimb(rig, right);
    if (side !== 'right' || left === right || !((kind === 'arm' || kind === 'leg') && link[kind])) return sequence;
    const of = (each: Sequence, limb: number): Keyed<Hold>[] =>
      keyedHolds(each).filter(({ item }) => item.limb === limb);
    const isEdited = (limb: number): boolean => !areSame(of(before, limb), of(sequence, limb));
    const leftLeads = before.rig === rig && isEdited(left) && !isEdited(right);
    const [leader, follower, delay] = leftLeads ? [left, right, link.offset] : [right, left, -link.offset];
    const derived = of(sequence, leader).map((hold) => delayedHold(sequence, mirroredHold(rig, hold), delay));
    if (areSame(derived, of(sequence, follower))) return sequence;
    const replaced = keyedHolds(sequence).flatMap((hold) =>
      hold.item.limb === follower ? derived.splice(0, 1) : [hold],
    );
    return withHolds(sequence, [...replaced, ...derived]);
  }, after);
}
