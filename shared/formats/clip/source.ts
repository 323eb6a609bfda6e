import { MATRIX_SIZE, type Matrices } from '../../base/math/matrix.ts';
import { movedLocal } from '../../base/math/movedLocal.ts';
import { IDENTITY } from '../../base/math/quaternion.ts';
import { range, roundHalfAway } from '../../base/math/scalar.ts';
import { ONE, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { buildSkeleton } from '../../builder/buildSkeleton.ts';
import type {
  BoneTrackSource,
  ClipSource,
  DiscreteTrackSource,
  FloatTrackSource,
  Keys,
  RootMotionSource,
} from '../../builder/source.ts';
import { parentSpace, restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import {
  FLOAT_TRACK_COUNTS,
  firstCustomChannel,
  loops,
  periodOf,
  type Sequence,
} from '../../model/sequence/sequence.ts';
import { frameToTime, timeToFrame } from '../../model/sequence/time.ts';
import { Curve, columnsOf, type Track } from '../../model/sequence/track.ts';
import { LAYOUT } from '../../runtime/clip/channel.ts';
import type { Pose } from '../../runtime/clip/pose.ts';
import { openSkeleton, type Skeleton } from '../../runtime/clip/skeleton.ts';
import { float32AtOrBelow } from '../export/float32.ts';
import { namedMarks } from '../export/marks.ts';
import { defaultRootMotion, rootMotionOf, upAxis } from '../export/rootMotion.ts';
import { type SampleGrid, sampleTimeOf } from '../export/sampleGrid.ts';
import type { MotionTrack, SourceMotion } from '../export/sourceMotion.ts';
import { exportSpace } from '../export/space.ts';

export interface RigSkeleton {
  /** The contents of its `.skeleton` file. */
  readonly bytes: Uint8Array;
  readonly skeleton: Skeleton;
  /** For each of the rig's bones, its index in the skeleton. */
  readonly order: readonly number[];
}

/** A rig's built skeleton, with the axes and units of its GLB. */
export const rigSkeleton = memoize((rig: Rig): RigSkeleton => {
  const { rest } = exportSpace(rig);
  const { bytes, order } = buildSkeleton(rig.bones.map(({ name, parent }, bone) => ({ name, parent, ...rest[bone] })));
  return { bytes, order, skeleton: openSkeleton(bytes, rig.name) };
});

/** The model matrices of a pose of a rig's skeleton, in the rig's order. `exportSpace` takes them to the stage. */
export function writeModelMatrices(rig: Rig, pose: Pose, out: Matrices): void {
  const model = pose.computeModel();
  for (const [bone, built] of rigSkeleton(rig).order.entries()) {
    out.set(model.subarray(built * MATRIX_SIZE, (built + 1) * MATRIX_SIZE), bone * MATRIX_SIZE);
  }
}

/** A time for each sample that is never after the builder's own, so that a step key there lands on that very sample. */
function keyTimes({ rate, intervals, duration }: SampleGrid): Float32Array {
  return Float32Array.from(range(intervals + 1), (sample) =>
    sample === intervals ? duration / 1000 : float32AtOrBelow(sample / Math.fround(rate)),
  );
}

/** A step key on every sample hands the builder the smooth pose as it is, with nothing for it to interpolate. */
function boneTracks(motion: SourceMotion, grid: SampleGrid, onProgress: (fraction: number) => void): BoneTrackSource[] {
  const { order } = rigSkeleton(motion.sequence.rig);
  const times = keyTimes(grid);
  const tracksByBone = order.map((): MotionTrack[] => []);
  for (const track of motion.tracks) tracksByBone[track.bone].push(track);
  return tracksByBone.flatMap((tracks, bone) => {
    if (tracks.length === 0) return [];
    onProgress(bone / order.length);
    const columns = tracks.map(({ property }) => new Float32Array(times.length * LAYOUT[property].width));
    for (let sample = 0; sample < times.length; sample++) {
      const local = motion.local(bone, sampleTimeOf(grid, sample));
      for (const [index, { property }] of tracks.entries())
        columns[index].set(local[property], sample * LAYOUT[property].width);
    }
    const keys = tracks.map(({ property }, index): [string, Keys] => [
      property,
      { times, values: columns[index], interpolation: 'step' },
    ]);
    return [{ bone: order[bone], ...Object.fromEntries(keys) }];
  });
}

function floatTrack(sequence: Sequence, name: string, track: Track, grid: SampleGrid): FloatTrackSource {
  const values = range(grid.intervals + 1).map(
    (sample) =>
      valueAt(track, timeToFrame(sequence, sampleTimeOf(grid, sample)), periodOf(sequence)) / FLOAT_TRACK_COUNTS,
  );
  const steps = columnsOf(track).curves.every((curve) => curve === Curve.step);
  return { name, times: keyTimes(grid), values, interpolation: steps ? 'step' : 'linear' };
}

function discreteTrack(sequence: Sequence, name: string, track: Track): DiscreteTrackSource {
  // Before its first key a loop has its last key's value, so frame 0 always gets one.
  const frames = [...new Set([0, ...columnsOf(track).frames])];
  return {
    name,
    times: frames.map((frame) => float32AtOrBelow(frameToTime(sequence, frame) / 1000)),
    values: frames.map((frame) => roundHalfAway(valueAt(track, frame, periodOf(sequence)))),
  };
}

/** The figure's travel and turning and nothing else, unless the sequence has settings of its own for what to take. */
export function rootMotionSource(motion: SourceMotion, grid: SampleGrid): RootMotionSource {
  const { sequence, skeleton, rootMotion, carrier } = motion;
  const { order } = rigSkeleton(sequence.rig);
  if (!rootMotion) return { ...rootMotionOf(sequence), bone: order[rootMotionOf(sequence).bone] };
  const space = parentSpace(skeleton.rig, carrier, restMatrices(skeleton.rig));
  const unmoved = { translation: ZERO, rotation: IDENTITY, scale: ONE };
  const moves = range(grid.intervals + 1).map((sample) =>
    movedLocal(unmoved, rootMotion(sampleTimeOf(grid, sample)), space, space),
  );
  const keys = (property: 'translation' | 'rotation'): Keys => ({
    times: keyTimes(grid),
    values: moves.flatMap((move) => [...move[property]]),
    interpolation: 'step',
  });
  return {
    ...defaultRootMotion(sequence.rig, carrier),
    bone: order[carrier],
    turn: upAxis(sequence.rig, carrier),
    motion: { translation: keys('translation'), rotation: keys('rotation') },
  };
}

/** All of a sequence that a clip holds, for the builder. */
export function clipSource(motion: SourceMotion, grid: SampleGrid, onProgress: (fraction: number) => void): ClipSource {
  const { sequence } = motion;
  const { events, markers } = namedMarks(sequence);
  const custom = sequence.customChannels.map((channel, index) => ({
    ...channel,
    track: sequence.tracks[firstCustomChannel(sequence.rig) + index],
  }));
  return {
    skeleton: rigSkeleton(sequence.rig).skeleton,
    rate: grid.rate,
    duration: sequence.duration / 1000,
    loop: loops(sequence),
    bones: boneTracks(motion, grid, onProgress),
    floats: custom
      .filter(({ kind }) => kind === 'float')
      .map(({ name, track }) => floatTrack(sequence, name, track, grid)),
    discretes: custom
      .filter(({ kind }) => kind === 'discrete')
      .map(({ name, track }) => discreteTrack(sequence, name, track)),
    events: events.map(({ name, time, payload }) => ({ name, time, payload })),
    markers: markers.map(({ name, time }) => ({ name, time })),
  };
}
