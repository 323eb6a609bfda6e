import { storedValue } from '../base/limits.ts';
import {
  invertMove,
  moveBetween,
  moved,
  ORIGIN,
  type Placement,
  type Velocity,
  velocityOf,
} from '../base/math/placement.ts';
import { nearestTurn, RADIANS_PER_COUNT, range } from '../base/math/scalar.ts';
import { keyedPlacement, placementAtFrame, steadyPlacement } from '../evaluate/path.ts';
import { NO_TRAVEL, PATH_CHANNELS, pathChannelAt, pathChannels, type SteadyTravel } from '../model/sequence/path.ts';
import { loops, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../model/sequence/time.ts';
import { columnsOf, EMPTY_TRACK, keysOf, type Track, trackFromColumns } from '../model/sequence/track.ts';
import { bakedTrack } from '../model/sequence/trackEdits.ts';
import { setChangedValues } from './pose.ts';
import { reduceTrack } from './reduceTrack.ts';
import { mapTracks } from './tracks.ts';

/** How far a path that is made from placements may stray from them, in counts: 0.2 mm and 0.01°, or 6 mm and 0.3°. */
export const PATH_FIT = { close: 2, loose: 60 } as const;

/** Changes some of the steady travel. No key changes. */
export function setTravel(sequence: Sequence, travel: Partial<SteadyTravel>): Sequence {
  const speed = storedValue(travel.speed ?? sequence.speed);
  const sideways = storedValue(travel.sideways ?? sequence.sideways);
  const turnRate = storedValue(travel.turnRate ?? sequence.turnRate);
  const isSame = speed === sequence.speed && sideways === sequence.sideways && turnRate === sequence.turnRate;
  return isSame ? sequence : { ...sequence, speed, sideways, turnRate };
}

export function setVelocity(sequence: Sequence, { x, z, heading }: Velocity): Sequence {
  return setTravel(sequence, { speed: 1000 * z, sideways: 1000 * x, turnRate: heading / RADIANS_PER_COUNT });
}

/** Sets the steady travel so that the path ends at a placement. For a loop, that is where the next lap starts. */
export function setPathEnd(sequence: Sequence, end: Placement): Sequence {
  const steady = moved(end, invertMove(keyedPlacement(sequence, intervalCount(sequence))));
  return setVelocity(sequence, velocityOf(steady, sequence.duration / 1000));
}

/** What the path's tracks must hold, in counts, to give a placement at a frame. */
function countsFor(sequence: Sequence, frame: number, placement: Placement): number[] {
  const keyed = moveBetween(steadyPlacement(sequence, frameToTime(sequence, frame)), placement);
  return PATH_CHANNELS.map(({ field, step }) => keyed[field] / step);
}

/** Keys the path so that the figure is at a placement on a whole frame. Only the tracks that change get a key. */
export function keyPlacement(sequence: Sequence, frame: number, placement: Placement): Sequence {
  const counts = countsFor(sequence, frame, placement);
  return setChangedValues(sequence, frame, new Map(pathChannels(sequence.rig).map((at, index) => [at, counts[index]])));
}

/** The frames on which any of the path's tracks has a key, in order. */
export function pathKeyFrames({ rig, tracks }: Sequence): number[] {
  const frames = pathChannels(rig).flatMap((channel) => keysOf(tracks[channel]).map(({ frame }) => frame));
  return [...new Set(frames)].sort((a, b) => a - b);
}

/** The placement on each of frames 0..K. */
export function placementsOf(sequence: Sequence): Placement[] {
  return range(intervalCount(sequence) + 1).map((frame) => placementAtFrame(sequence, frame));
}

function mapPathTracks(sequence: Sequence, edit: (track: Track, index: number) => Track): Sequence {
  const { rig } = sequence;
  return mapTracks(sequence, (track, channel) =>
    pathChannelAt(rig, channel) ? edit(track, channel - rig.channels.length) : track,
  );
}

export function withoutPath(sequence: Sequence): Sequence {
  return mapPathTracks(setTravel(sequence, NO_TRAVEL), () => EMPTY_TRACK);
}

/** The path through the placements, as the steady travel that the sequence has and as few keys as will do. */
function keyedThrough(sequence: Sequence, placements: readonly Placement[], tolerance: number): Sequence {
  const rows = range(sequence.frameCount).map((frame) => countsFor(sequence, frame, placements[frame]));
  // Speeds are whole mm/s, so a line may leave half a mm a second over.
  const slack = tolerance + Math.min(sequence.duration / 200, 10);
  const isSteady = rows.every((row) => row.every((value, index) => Math.abs(value - rows[0][index]) <= slack));
  return mapPathTracks(sequence, (_, index) => {
    if (rows.every((row) => Math.abs(row[index]) <= (isSteady ? slack : tolerance))) return EMPTY_TRACK;
    const dense = bakedTrack(isSteady ? 1 : rows.length, (frame) => storedValue(rows[frame][index]));
    return reduceTrack(dense, periodOf(sequence), tolerance, true);
  });
}

/**
 * Replaces the path by one through a placement for each of frames 0..K. A loop's lap, and any path that is a plain line
 * or arc, becomes the steady travel; the rest becomes sparse keys. The body's keys do not change.
 */
export function withPath(
  sequence: Sequence,
  placements: readonly Placement[],
  tolerance: number = PATH_FIT.close,
): Sequence {
  const end = placements[intervalCount(sequence)];
  const lap = moved(end, invertMove(placements[0]));
  const velocity = velocityOf(lap, sequence.duration / 1000);
  const steady = keyedThrough(setVelocity(sequence, velocity), placements, tolerance);
  if (loops(sequence)) {
    // A spin of whole turns that also gets somewhere lies on no circle, so there the lap is a line and the keys turn.
    const missed = moveBetween(placementAtFrame(steady, intervalCount(sequence)), end);
    if (Math.hypot(missed.x, missed.z) < 0.02) return steady;
    const line = { ...lap, heading: nearestTurn(lap.heading, 0) };
    return keyedThrough(setVelocity(sequence, velocityOf(line, sequence.duration / 1000)), placements, tolerance);
  }
  const isPlain = pathChannels(sequence.rig).every((channel) => steady.tracks[channel].keyCount <= 1);
  return isPlain ? steady : keyedThrough(setVelocity(sequence, ORIGIN), placements, tolerance);
}

/** Multiplies a track's values, and its handles with them. */
export function scaleTrack(track: Track, factor: number): Track {
  const columns = columnsOf(track);
  const values = columns.values.map((value) => storedValue(value * factor));
  const handles = columns.handles?.map((field, at) => (at % 2 === 1 ? storedValue(field * factor) : field)) ?? null;
  return trackFromColumns({ ...columns, values, handles }, track);
}

/** Multiplies every length of the path, as for a figure of another size. Turns stay as they are. */
export function scalePath(sequence: Sequence, factor: number): Sequence {
  const scaled = setTravel(sequence, { speed: sequence.speed * factor, sideways: sequence.sideways * factor });
  return mapPathTracks(scaled, (track, index) =>
    PATH_CHANNELS[index].field === 'heading' ? track : scaleTrack(track, factor),
  );
}
