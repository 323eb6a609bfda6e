import { pointInside } from '@manikin/shared/base/math/matrix';
import { distance, type Vec3 } from '@manikin/shared/base/math/vector';
import { origins, poseMatrices, stageMatrix } from '@manikin/shared/evaluate/kinematics/forward';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

/** Each bone's origin at a frame, in stage space. */
export function stagePlaces(sequence: Sequence, frame: number): Vec3[] {
  return origins(sequence.rig, poseMatrices(sequence.rig, sampleFrame(sequence, frame)));
}

/** Each bone's origin at a frame, in the space of the file that it came from. */
export function filePlaces(sequence: Sequence, frame: number): Vec3[] {
  return stagePlaces(sequence, frame).map((place) => pointInside(stageMatrix(sequence.rig), 0, place));
}

export function worstGap(a: readonly Vec3[], b: readonly Vec3[]): number {
  return Math.max(...a.map((place, index) => distance(place, b[index])));
}
