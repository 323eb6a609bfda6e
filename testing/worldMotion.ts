import { originOf } from '@manikin/shared/base/math/matrix';
import { placedPoint } from '@manikin/shared/base/math/placement';
import { range } from '@manikin/shared/base/math/scalar';
import { distance, type Vec3 } from '@manikin/shared/base/math/vector';
import { evaluate } from '@manikin/shared/evaluate/evaluate';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

/** Each limb's top and end over the floor after `elapsed` ms, in metres. */
export function worldPlaces(sequence: Sequence, elapsed: number): Vec3[] {
  const { rig } = sequence;
  const { values, placement } = evaluate(sequence, elapsed);
  const matrices = poseMatrices(rig, values);
  return rig.limbs.flatMap(({ bones, end }) =>
    [bones[0], end].map((bone) => placedPoint(placement, originOf(matrices, bone))),
  );
}

/** The furthest apart that two sequences put a joint, on frames and between them, in mm. */
export function worldGap(a: Sequence, b: Sequence): number {
  const gaps = range(62).flatMap((step) => {
    const [first, second] = [a, b].map((each) => worldPlaces(each, (a.duration * step) / 61.001));
    return first.map((place, joint) => distance(place, second[joint]));
  });
  return 1000 * Math.max(...gaps);
}
