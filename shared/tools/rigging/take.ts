import type { Matrices, Transform } from '../../base/math/matrix.ts';
import type { Quat } from '../../base/math/quaternion.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { placeBones } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { Timing } from '../../model/sequence/time.ts';
import { restTransform } from './skeleton.ts';

/** One part of a bone's local transform over time, however its source stores it. */
export interface TakeTrack<Value> {
  /** The whole frames that deserve a key, ascending. */
  readonly frames: readonly number[];
  /** Whether it takes the shortest path, at an even pace, from each of those frames to the next. */
  readonly straight: boolean;
  /** The frame need not be whole. */
  at(frame: number): Value;
}

/** What is absent stays at rest. */
export interface BoneTracks {
  readonly rotation?: TakeTrack<Quat>;
  readonly translation?: TakeTrack<Vec3>;
  readonly scale?: TakeTrack<Vec3>;
}

/** An animation that is not yet in any rig's channels. It runs over frames 0..K, so a loop includes its seam. */
export interface Take {
  readonly name: string;
  readonly timing: Timing;
  /** By bone. */
  readonly bones: readonly (BoneTracks | undefined)[];
}

/** A bone's transform in its parent's space. */
export function takeLocal(rig: Rig, take: Take, bone: number, frame: number): Transform {
  const [rest, motion] = [rig.bones[bone], take.bones[bone]];
  return {
    translation: motion?.translation?.at(frame) ?? rest.translation,
    rotation: motion?.rotation?.at(frame) ?? restTransform(rest).rotation,
    scale: motion?.scale?.at(frame) ?? rest.scale,
  };
}

/** For each bone, the matrix from its own space to stage space. */
export function takeMatrices(rig: Rig, take: Take, frame: number): Matrices {
  return placeBones(rig, (bone) => takeLocal(rig, take, bone, frame));
}

/** Spells out what a take leaves at a rig's rest, so that it plays the same on that rig with another rest pose. */
export function withRestHeld(take: Take, { bones }: Rig): Take {
  const still = <Value>(value: Value): TakeTrack<Value> => ({ frames: [0], straight: true, at: () => value });
  return {
    ...take,
    bones: bones.map((bone, index) => ({
      scale: take.bones[index]?.scale,
      translation: take.bones[index]?.translation ?? still(bone.translation),
      rotation: take.bones[index]?.rotation ?? still(restTransform(bone).rotation),
    })),
  };
}
