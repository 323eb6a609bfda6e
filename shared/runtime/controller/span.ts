import { type Placement, straightAhead } from '../../base/math/placement.ts';
import { clamp, smoothStep, wrap } from '../../base/math/scalar.ts';
import { frameToTime } from '../../base/timing.ts';
import { frameSpan, type GraphSequence, type GraphTransition } from './graph.ts';

/** A frame of a sequence, by the sequence's index in the graph. */
interface SpanEnd {
  readonly sequence: number;
  readonly frame: number;
}

/** A sequence, by its index in the graph, at a time in seconds, and its share of the pose. */
export interface DriverSample {
  readonly sequence: number;
  readonly time: number;
  readonly weight: number;
}

/** What the stretch between two of the controller's keyframes looks like. `along` is 0 at its low end and 1 at its high. */
export interface Span {
  /** Its true length, which its ticks only approximate. */
  readonly seconds: number;
  readonly transition: GraphTransition | null;
  samplesAt(along: number): DriverSample[];
  /** From the low end. */
  travelAt(along: number): Placement;
}

export function playingSpan(sequences: readonly GraphSequence[], { sequence, frame }: SpanEnd): Span {
  const [start, end] = frameSpan(sequences[sequence], frame);
  const seconds = end - start;
  return {
    seconds,
    transition: null,
    samplesAt: (along) => [{ sequence, time: start + along * seconds, weight: 1 }],
    travelAt: (along) => straightAhead(sequences[sequence].speed * along * seconds),
  };
}

/** The area under `smoothStep`. */
function easedSoFar(along: number): number {
  return along ** 3 * (1 - along / 2);
}

/**
 * Both sequences keep moving: one plays on from the low end, and the other reaches the high end just as the blend does.
 * With eased weights, neither pose nor velocity jumps at either end.
 */
export function blendingSpan(
  sequences: readonly GraphSequence[],
  low: SpanEnd,
  high: SpanEnd,
  transition: GraphTransition,
): Span {
  const { blend: seconds, movement } = transition;
  const sample = ({ sequence, frame }: SpanEnd, offset: number, weight: number): DriverSample => {
    const { type, duration } = sequences[sequence];
    const time = frameToTime(sequences[sequence], frame) + offset;
    return { sequence, time: type === 'cycle' ? wrap(time, duration) : clamp(time, 0, duration), weight };
  };
  const [lowSpeed, highSpeed] = [sequences[low.sequence].speed, sequences[high.sequence].speed];
  const coasted = (along: number): number => seconds * (lowSpeed * along + (highSpeed - lowSpeed) * easedSoFar(along));
  return {
    seconds,
    transition,
    samplesAt: (along) => [
      sample(low, along * seconds, 1 - smoothStep(along)),
      sample(high, (along - 1) * seconds, smoothStep(along)),
    ],
    travelAt(along): Placement {
      if (!movement) return straightAhead(coasted(along));
      // An authored movement comes in with the weights, so that it can cancel a difference between the two poses.
      const share = smoothStep(along);
      const z = coasted(along) + (movement.z - coasted(1)) * share;
      return { x: movement.x * share, z, heading: movement.heading * share };
    },
  };
}
