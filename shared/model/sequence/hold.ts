import type { Quat } from '../../base/math/quaternion.ts';
import { RADIANS_PER_COUNT } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import type { Limb, Rig } from '../rig/rig.ts';
import { lineage } from '../rig/structure.ts';

export type HoldTarget =
  /** A foot rolls on its footprint. Anything else stays on one spot of the floor. */
  | { readonly kind: 'ground' }
  /** A place in the world. */
  | { readonly kind: 'point' }
  | { readonly kind: 'bone'; readonly bone: number }
  /** An index into the sequence's props. */
  | { readonly kind: 'prop'; readonly prop: number };

/**
 * Where a joint is held, in metres, and how it is turned from rest.
 * - For the ground or a point: as seen from the path at the hold's `anchorFrame`. So footprints spread out when the
 *   speed is raised, and repeat on every lap. A foot's is where its ankle would be over the floor if it lay flat.
 * - For a bone: from that bone's origin, along the stage's axes as the bone has turned them from rest.
 * - For a prop: from its grip, along its own axes.
 */
export interface Anchor {
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** Keeps a joint to a target over a range of frames. It writes no keys. Frames need not be whole. */
export interface Hold {
  /** An index into the rig's limbs. */
  readonly limb: number;
  /** The foot or hand, or the knee or elbow. */
  readonly joint: 'end' | 'middle';
  readonly target: HoldTarget;
  readonly anchor: Anchor;
  /** In 0..K. */
  readonly start: number;
  /** No less than `start`. A loop's goes on past the seam, by at most the frame count, which holds for the whole loop. */
  readonly end: number;
  /** Numbered like `end`. */
  readonly anchorFrame: number;
  /** The frames before `start`, and after `end`, over which the limb goes from and back to its keys. */
  readonly easeIn: number;
  readonly easeOut: number;
  /** How high a foot steps as it eases out, if its keys do not lift it, in metres. */
  readonly lift: number;
  /** Whether the keys already lift and land this foot cleanly. Its eases then only fade the correction. */
  readonly keepsSwing?: boolean;
}

/** In lengths of the sequence. An ease may run on past the end, so that it is still at work there. */
export const MAX_EASE = 2;

export const MAX_HOLDS = 20_000;

export interface HoldChannel {
  readonly name: string;
  /** What one count adds: metres, or radians. */
  readonly step: number;
  /** What mirroring multiplies it by. */
  readonly mirrorSign: 1 | -1;
}

/** A hold's tracks: its target's move along the anchor's axes, and the knee's or elbow's swing about the limb. */
export const HOLD_CHANNELS: readonly HoldChannel[] = [
  { name: 'X', step: 1e-4, mirrorSign: -1 },
  { name: 'Y', step: 1e-4, mirrorSign: 1 },
  { name: 'Z', step: 1e-4, mirrorSign: 1 },
  { name: 'Pole', step: RADIANS_PER_COUNT, mirrorSign: -1 },
];

/** The pole's place among `HOLD_CHANNELS`. */
export const POLE_PART = 3;

/** Whether posing a limb moves a bone. */
export function isMovedBy(rig: Rig, { bones, end, followers }: Limb, bone: number): boolean {
  return lineage(rig, bone).some((each) => each === bones[0] || each === end || followers.includes(each));
}

/** Whether a hold keeps a sole on the ground. */
export function isFoothold(rig: Rig, { limb, joint, target }: Hold): boolean {
  return target.kind === 'ground' && joint === 'end' && rig.limbs[limb].contacts.length > 0;
}

/** Whether its anchor is seen from the path. */
export function isInWorld({ target }: Hold): boolean {
  return target.kind === 'ground' || target.kind === 'point';
}

/** Why a hold's frames do not fit a sequence, or null. */
export function holdFault(timing: { readonly type: string; readonly frameCount: number }, hold: Hold): string | null {
  const { start, end, anchorFrame, easeIn, easeOut } = hold;
  const last = timing.type === 'once' ? timing.frameCount - 1 : start + timing.frameCount;
  if (!(start >= 0 && start < timing.frameCount && end >= start && end <= last))
    return 'its frames are not in the sequence.';
  if (!(anchorFrame >= start && anchorFrame <= end)) return 'its anchor frame is not among its frames.';
  return [easeIn, easeOut].every((ease) => ease >= 0 && ease <= MAX_EASE * timing.frameCount)
    ? null
    : 'an ease is too long for the sequence.';
}
