import { memoize } from '../../base/memoize.ts';
import { poseOfValues, restPose, runtimeSkeleton } from '../../evaluate/runtimePose.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { timeToFrame } from '../../model/sequence/time.ts';
import { FootTrack, FootTracks, footTracksOf } from '../../runtime/controller/footTracks.ts';
import type { DriverGraph } from '../../runtime/controller/graph.ts';
import { GraphBlender } from '../../runtime/controller/graphBlender.ts';
import { Legs } from '../../runtime/controller/legs.ts';
import { editorFigure } from './graphFigure.ts';

/** A sequence's channels at a driver's time, which is in seconds and within one lap. */
export function valuesAt(sequence: Sequence, seconds: number): Float64Array {
  return sampleFrame(sequence, timeToFrame(sequence, 1000 * seconds));
}

const legsOnSkeleton = memoize((rig: Rig): Legs | null => {
  const figure = editorFigure(rig);
  return figure && new Legs(figure, runtimeSkeleton(rig).skeleton);
});

/** Poses a graph's sequences as a game does, but from their keys instead of from built clips. */
export function keyBlender(sequences: readonly Sequence[]): GraphBlender {
  const [{ rig }] = sequences;
  const { skeleton, order } = runtimeSkeleton(rig);
  return new GraphBlender(
    skeleton,
    sequences.map((sequence) => ({
      parts: sequence.parts && new Set(sequence.parts.map((bone) => order[bone])),
      priority: sequence.priority,
      sample: ({ time }, pose) => poseOfValues(rig, valuesAt(sequence, time), pose),
    })),
    legsOnSkeleton(rig),
  );
}

const keyedTrack = memoize((sequence: Sequence): FootTrack => {
  const [{ rig, duration }, pose] = [sequence, restPose(sequence.rig)];
  return new FootTrack(legsOnSkeleton(rig) as Legs, duration / 1000, (time) =>
    poseOfValues(rig, valuesAt(sequence, time), pose),
  );
});

/** Lets a graph's drivers hold their feet, by the keys of its sequences. */
export function holdFeetByKeys(graph: DriverGraph, sequences: readonly Sequence[]): void {
  const legs = legsOnSkeleton(sequences[0].rig);
  if (legs) footTracksOf.set(graph, new FootTracks(legs, sequences.length, (index) => keyedTrack(sequences[index])));
}
