import type { Transform } from '../base/math/matrix.ts';
import type { Axis } from '../base/math/vector.ts';
import type { AdditiveBasis, MotionReference } from '../runtime/clip/format.ts';
import type { BoneRef, Skeleton } from '../runtime/clip/skeleton.ts';

/** A bone and its rest transform, in its parent's space. What is left out of the transform is the identity. */
export interface BoneSource extends Partial<Transform> {
  readonly name: string;
  /** An index into the source bones, or −1 for a root. */
  readonly parent: number;
}

/** Keys as glTF has them. Times and values are rounded to f32, and the end values hold outside the keys. */
export interface Keys {
  /** In seconds: 0 or more, and strictly ascending. */
  readonly times: ArrayLike<number>;
  /** The keys' components, end to end. A cubic key is an in-tangent, a value and an out-tangent. */
  readonly values: ArrayLike<number>;
  /** 'linear' unless given. */
  readonly interpolation?: 'step' | 'linear' | 'cubic';
}

/** A property without keys stays at rest. */
export interface BoneTrackSource {
  readonly bone: BoneRef;
  readonly translation?: Keys;
  /** Quaternions: x, y, z, w. */
  readonly rotation?: Keys;
  readonly scale?: Keys;
}

export interface FloatTrackSource extends Keys {
  readonly name: string;
}

/** 32-bit integers that change at their own times, off the sample grid. */
export interface DiscreteTrackSource extends Omit<Keys, 'interpolation'> {
  readonly name: string;
}

export interface MarkerSource {
  readonly name: string;
  /** In seconds, within the duration. */
  readonly time: number;
}

export interface EventSource extends MarkerSource {
  /** A 32-bit integer: 0 unless given. */
  readonly payload?: number;
}

/** What to take out of one bone and keep as the character's travel. Axes are those of the bone's parent. */
export interface RootMotionSource {
  readonly bone: BoneRef;
  /** None unless given. */
  readonly axes?: readonly Axis[];
  /** No turn (the default), the turn about one axis, or all of it. */
  readonly turn?: 'none' | Axis | 'all';
  /** What travel is measured from: 'rest' unless given. */
  readonly reference?: MotionReference;
  /** What the turn is measured from: `reference` unless given. */
  readonly rotationReference?: MotionReference;
  /** Makes the motion end where it began, which suits an idle and not a walk. */
  readonly removeDrift?: boolean;
  /** The motion itself, where it is already known. The bone keeps the rest, and the settings only describe it. */
  readonly motion?: { readonly translation: Keys; readonly rotation: Keys };
}

export interface ClipSource {
  readonly skeleton: Skeleton;
  /** Samples a second: 30 if absent or 0. */
  readonly rate?: number;
  /** In seconds. If absent or 0, the time of the latest key, event or marker. */
  readonly duration?: number;
  readonly loop?: boolean;
  readonly bones?: readonly BoneTrackSource[];
  readonly floats?: readonly FloatTrackSource[];
  readonly discretes?: readonly DiscreteTrackSource[];
  readonly events?: readonly EventSource[];
  readonly markers?: readonly MarkerSource[];
  readonly rootMotion?: RootMotionSource;
  /** Stores differences from the rest pose, or from the first sample. */
  readonly additive?: AdditiveBasis;
}
