import { rounded } from '@manikin/shared/base/math/scalar';
import { plural } from '@manikin/shared/base/text';
import { isClassic } from '@manikin/shared/model/rig/classic';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { framesForIntervals, intervalCount, steadyIntervalCount } from '@manikin/shared/model/sequence/time';

/** The frame count and rate, with a better count if MANEDIT would play this one unevenly. */
export function describeFrames(sequence: Sequence): string {
  const { rig, type, duration, frameCount } = sequence;
  const intervals = intervalCount(sequence);
  if (intervals === 0) return 'A single pose.';
  const facts = `${plural(frameCount, 'frame')} in ${rounded(duration / 1000, 3)} s, ${rounded((1000 * intervals) / duration, 1)} a second.`;
  const steady = steadyIntervalCount(duration, intervals, 2 * intervals, type === 'split' ? 2 : 1);
  if (!isClassic(rig) || steady === intervals || duration % steady !== 0) return facts;
  return `${facts} MANEDIT plays ${framesForIntervals(sequence, steady)} more steadily, since they divide the duration.`;
}
