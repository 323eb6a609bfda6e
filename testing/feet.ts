import { range } from '@manikin/shared/base/math/scalar';
import { distance } from '@manikin/shared/base/math/vector';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { rotFromSequence } from '@manikin/shared/evaluate/manedit/fromSequence';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import { writeRot } from '@manikin/shared/formats/rot/write';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { bakeForRot } from '@manikin/shared/tools/bake/bakeForRot';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { solePaths } from '@manikin/shared/tools/feet/solePaths';

/** The sequence after saving it as `.ROT` and opening that. */
export function savedAsRot(sequence: Sequence): Sequence {
  return sequenceFromRot(readRot(writeRot(rotFromSequence(bakeForRot(sequence))), 'SAVED.ROT'), sequence.name);
}

/** The furthest that an ankle of one sequence is from that of another at the same time, in mm. */
export function ankleShift(before: Sequence, after: Sequence): number {
  const shifts = range(401).flatMap((step) => {
    const [a, b] = [before, after].map((each) => new Poser(each.rig, sampleTime(each, (step * each.duration) / 400)));
    return legsOf(before.rig).map(({ end }) => 1000 * distance(a.origin(end), b.origin(end)));
  });
  return Math.max(...shifts);
}

/** The share of the time that the feet are no more than so many mm above the floor. */
export function shareBelow(sequence: Sequence, millimetres: number): number {
  const heights = solePaths(sequence).flatMap((path) => range(path.steps).map((sample) => path.height(sample)));
  return heights.filter((height) => 1000 * height <= millimetres).length / heights.length;
}
