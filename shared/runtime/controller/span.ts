import { type Placement, straightAhead } from '../../base/math/placement.ts';
import { clamp, smoothStep } from '../../base/math/scalar.ts';
import { frameToTime, playbackTime } from '../../base/timing.ts';
import type { GraphSequence, GraphTransition } from './graph.ts';
import { accumulatedTravel, blendMoves, goesStraight, travelOver } from './travel.ts';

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
export interface DriverSpan {
  /** Its true length, which its ticks only approximate. */
  readonly seconds: number;
  readonly transition: GraphTransition | null;
  samplesAt(along: number): DriverSample[];
  /** From the low end. */
  travelAt(along: number): Placement;
}

/** The area under `smoothStep`. */
function easedSoFar(along: number): number {
  return along ** 3 * (1 - along / 2);
}

/** A sequence in a blend, and its time in seconds as that begins. The time may lie outside it. */
interface Blending {
  readonly sequence: GraphSequence;
  readonly start: number;
}

/**
 * The travel of a blend that has no movement of its own: that of the two paths, by their weights. A path stops at the
 * ends of a sequence that plays once, but a plain speed carries on.
 */
function coasting(low: Blending, high: Blending, seconds: number): DriverSpan['travelAt'] {
  if (goesStraight(low.sequence) && goesStraight(high.sequence)) {
    const [from, to] = [low.sequence.speed, high.sequence.speed];
    return (along) => straightAhead(seconds * (from * along + (to - from) * easedSoFar(along)));
  }
  return accumulatedTravel(seconds, (from, to) => {
    const step = (to - from) * seconds;
    const moveOf = ({ sequence, start }: Blending): Placement =>
      goesStraight(sequence)
        ? straightAhead(sequence.speed * step)
        : travelOver(sequence, start + from * seconds, step);
    const weight = clamp((easedSoFar(to) - easedSoFar(from)) / (to - from), 0, 1);
    return blendMoves([
      { move: moveOf(low), weight: 1 - weight },
      { move: moveOf(high), weight },
    ]);
  });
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
): DriverSpan {
  const { blend: seconds, movement } = transition;
  const blending = ({ sequence, frame }: SpanEnd, offset: number): Blending => ({
    sequence: sequences[sequence],
    start: frameToTime(sequences[sequence], frame) + offset,
  });
  const sample = (end: SpanEnd, offset: number, weight: number): DriverSample => {
    const { sequence, start } = blending(end, offset);
    return { sequence: end.sequence, time: playbackTime(sequence, start), weight };
  };
  const coasted = coasting(blending(low, 0), blending(high, -seconds), seconds);
  return {
    seconds,
    transition,
    samplesAt: (along) => [
      sample(low, along * seconds, 1 - smoothStep(along)),
      sample(high, (along - 1) * seconds, smoothStep(along)),
    ],
    travelAt(along): Placement {
      if (!movement) return coasted(along);
      // An authored movement comes in with the weights, so that it can cancel a difference between the two poses.
      const [soFar, whole, share] = [coasted(along), coasted(1), smoothStep(along)];
      const part = (field: keyof Placement): number => soFar[field] + (movement[field] - whole[field]) * share;
      return { x: part('x'), z: part('z'), heading: part('heading') };
    },
  };
}
