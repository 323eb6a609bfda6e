import { wrap } from '../../base/math/scalar.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount, intervalDurations } from '../../model/sequence/time.ts';
import { Curve, keyAtOrBefore } from '../../model/sequence/track.ts';
import { leverageOf } from '../cleanup/leverage.ts';
import type { Problem } from './problem.ts';

const MIN_INTERVALS = 5;
/** In mm a second, added up over the joints. A figure that is slower than this shows no pause. */
const MIN_PACE = 20;
/** A repeated frame moves at under this share of the pace around it. It need not be exact: files round their numbers. */
const MAX_STALL = 0.1;
/** In ms. A longer pause at the end is a pose that is held on purpose. */
const MAX_END_INTERVAL = 50;
/** A motion that keeps this share of its pace into its last move was not coming to rest. */
const STEADY_SHARE = 0.7;

/** A last frame that repeats the first of a loop, or the frame before it, and so stops the motion for an interval. */
export function repeatedFrameProblems(sequence: Sequence): Problem[] {
  const { rig, frameCount, tracks } = sequence;
  const [intervals, durations] = [intervalCount(sequence), intervalDurations(sequence)];
  if (intervals < MIN_INTERVALS) return [];
  const isStepped = (track: (typeof tracks)[number]): boolean =>
    track.keyCount > 1 && keyAtOrBefore(track, frameCount - 2)?.curve === Curve.step;
  if (tracks.slice(0, rig.channels.length).some(isStepped)) return [];

  // Held feet move on with the path while the keys stand still, so the pose is taken before the holds. Only turns count,
  // since a take that travels in its hips goes back to its start.
  const pace = (interval: number): number => {
    const at = wrap(interval, intervals);
    const [from, to] = [at, at + 1].map((frame) => sampleLayers(sequence, frame));
    const travel = leverageOf(rig).reduce(
      (sum, leverage, channel) =>
        rig.channels[channel].kind === 'rotate' ? sum + leverage * Math.abs(to[channel] - from[channel]) : sum,
      0,
    );
    return (1000 * travel) / durations[at];
  };
  const stalls = (interval: number, ...around: number[]): boolean => {
    const moving = Math.min(...around.map(pace));
    return moving > MIN_PACE && pace(interval) < MAX_STALL * moving;
  };
  const found = (message: string): Problem[] => [
    { kind: loops(sequence) ? 'seam' : 'pop', message, frame: frameCount - 1, bone: -1, remedy: 'dropLastFrame' },
  ];

  const last = frameCount - 2;
  if (loops(sequence) && stalls(last + 1, last, 0))
    return found('The last frame repeats the first, so the loop pauses at its seam.');
  const isAbrupt = durations[last] <= MAX_END_INTERVAL && pace(last - 1) > STEADY_SHARE * pace(last - 2);
  const repeats = loops(sequence) ? stalls(last, last - 1, last + 1) : isAbrupt && stalls(last, last - 1, last - 2);
  return repeats ? found('The last frame repeats the one before, so the motion stops short.') : [];
}
