import { memoize } from '../../base/memoize.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { PLANTED_HEIGHT, STANCE_HEIGHT } from '../feet/contacts.ts';
import { runsOf, type Span } from '../feet/runs.ts';
import { solePaths } from '../feet/solePaths.ts';

/**
 * Each spell with every foot off the floor, from the frame of its take-off to that of its landing. Across a loop's seam,
 * the landing is past the frame count. One that starts or ends in the air runs from the first frame, or to the last.
 */
export const flightsOf = memoize((sequence: Sequence): readonly Span[] => {
  const paths = solePaths(sequence);
  if (paths.length === 0) return [];
  const { frameCount } = sequence;
  const height = (frame: number): number => Math.min(...paths.map((path) => path.height(frame * path.samplesPerFrame)));
  const isHigh = ([first, last]: Span): boolean => {
    for (let frame = first; frame <= last; frame++) if (height(frame) > STANCE_HEIGHT) return true;
    return false;
  };
  return runsOf(frameCount, (frame) => height(frame) > 2 * PLANTED_HEIGHT, loops(sequence))
    .filter((span) => isHigh(span) && (!loops(sequence) || span[1] - span[0] + 1 < frameCount))
    .map(([first, last]): Span => {
      if (!loops(sequence)) return [Math.max(first - 1, 0), Math.min(last + 1, frameCount - 1)];
      return first > 0 ? [first - 1, last + 1] : [frameCount - 1, frameCount + last + 1];
    });
});
