import { poseOfValues, runtimeSkeleton } from '../../evaluate/runtimePose.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { timeToFrame } from '../../model/sequence/time.ts';
import { GraphBlender } from '../../runtime/controller/graphBlender.ts';

/** A sequence's channels at a driver's time, which is in seconds and within one lap. */
export function valuesAt(sequence: Sequence, seconds: number): Float64Array {
  return sampleFrame(sequence, timeToFrame(sequence, 1000 * seconds));
}

/** Poses a graph's sequences as a game does, but from their keys instead of from built clips. */
export function keyBlender(sequences: readonly Sequence[]): GraphBlender {
  const [{ rig }] = sequences;
  const { skeleton, order } = runtimeSkeleton(rig);
  return new GraphBlender(
    skeleton,
    sequences.map((sequence) => ({
      parts: sequence.parts && new Set(sequence.parts.map((bone) => order[bone])),
      priority: sequence.priority,
      sample: (time, pose) => poseOfValues(rig, valuesAt(sequence, time), pose),
    })),
  );
}
