import type { Quat } from '../../base/math/quaternion.ts';
import type { Axis, Vec3 } from '../../base/math/vector.ts';
import type { RigModel } from './model.ts';

export type Side = 'left' | 'right';
export type LimbKind = 'arm' | 'leg';

/** A bone's local rotation is `pre` × its rotation channels in their listed order × `post`. */
export interface Bone {
  readonly name: string;
  /** An earlier bone, or −1 for a root. */
  readonly parent: number;
  /** At rest, in the parent's space. */
  readonly translation: Vec3;
  readonly pre: Quat;
  readonly post: Quat;
  /** At rest. */
  readonly scale: Vec3;
}

/** One integer of a pose. Every channel is 0 at rest. */
export interface Channel {
  /** Short, since it is shown under its bone: "Rotate X", "Height". */
  readonly name: string;
  /** −1 for a channel that drives nothing, but is still edited and saved. */
  readonly bone: number;
  readonly kind: 'rotate' | 'move' | 'scale';
  readonly axis: Axis;
  /** What one count adds: radians, length along the parent's axis, or scale. */
  readonly step: number;
}

/** Mirroring swaps the two channels and multiplies by `sign`. On the centre line, both are the same channel. */
export interface MirrorPair {
  readonly left: number;
  readonly right: number;
  readonly sign: 1 | -1;
}

/** A point that a bone carries, in that bone's space. */
export interface BonePoint {
  readonly bone: number;
  readonly point: Vec3;
}

/** A point that can touch the floor. */
export interface ContactPoint extends BonePoint {
  /** For a vertex of the skin, the other bones that move it, and their shares. `bone` has the rest. */
  readonly blend?: readonly (BonePoint & { readonly weight: number })[];
}

/** A chain of bones with an end. `limb.ts` answers questions about one. */
export interface Limb {
  readonly name: string;
  readonly kind: LimbKind | 'wing' | 'tail';
  readonly side: Side | 'centre';
  /** The topmost bone: a clavicle, or else the first of `bones`. */
  readonly root: number;
  /**
   * The bones that bend, top first, each below the one before: a thigh, a shin, and an animal's cannon bone. At least
   * one. Twist bones between them are left out.
   */
  readonly bones: readonly number[];
  /**
   * The foot or hand. It may hang elsewhere in the hierarchy, as an IK foot under the root does. A limb that has none
   * gives the last of `bones`.
   */
  readonly end: number;
  /** Where the chain stops: the ankle or wrist. It is the origin of `end` if the chain carries that, or else a point of the last of `bones`. */
  readonly tip: BonePoint;
  /** Control bones elsewhere in the hierarchy that stay with the end, such as an engine's IK targets. */
  readonly followers: readonly number[];
  /** The way the knee or elbow points when it bends from rest: a unit vector in stage space. */
  readonly bend: Vec3;
  /** A leg's sole: heel first, toe tip last. None on other limbs. */
  readonly contacts: readonly ContactPoint[];
}

/**
 * Takes rig space to stage space, where every tool works: metres, Y up, the floor at Y = 0, the figure facing +Z, and so
 * its left at +X.
 */
export interface StagePlacement {
  readonly rotation: Quat;
  readonly metresPerUnit: number;
  /** In stage space. */
  readonly offset: Vec3;
}

/** What is drawn for a rig. */
export type RigLook =
  | { readonly kind: 'mannequin' }
  | { readonly kind: 'human' }
  | { readonly kind: 'bones' }
  | { readonly kind: 'model'; readonly model: RigModel }
  | { readonly kind: 'none' };

export interface Rig {
  readonly id: string;
  readonly name: string;
  readonly bones: readonly Bone[];
  readonly channels: readonly Channel[];
  /** Channels in no pair, such as the weapon's, are left alone by mirroring. */
  readonly mirror: readonly MirrorPair[];
  readonly limbs: readonly Limb[];
  /** The bone that carries the whole figure, IK feet included, or −1 if there is no figure. */
  readonly body: number;
  /** −1 if there is none. Where it is absent, `rolesOf` finds it from the bones. */
  readonly head?: number;
  /** What the file left unclear about how it stands or which its limbs are, a question each. Rig set-up settles them. */
  readonly doubts?: readonly string[];
  /** The length that one count of a move channel is shown as. */
  readonly millimetresPerCount: number;
  readonly stage: StagePlacement;
  readonly look: RigLook;
}

/** A value for each of a rig's channels, in counts. Between keys they need not be whole. */
export type PoseValues = ArrayLike<number>;

/** Values in counts, by channel. */
export type ChannelValues = ReadonlyMap<number, number>;
