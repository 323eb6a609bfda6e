import { range } from '../base/math/scalar.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { framesForIntervals, frameToTime, intervalCount, timeToFrame } from '../model/sequence/time.ts';
import { Curve, type Track } from '../model/sequence/track.ts';
import { denseTrack } from '../model/sequence/trackEdits.ts';
import { retime } from './retime.ts';
import { mapTracks } from './tracks.ts';

/** Splits each interval into `parts`. The motion and the duration do not change, and no key is added. */
export function subdivide(sequence: Sequence, parts: number): Sequence {
  if (parts === 1 || intervalCount(sequence) === 0) return sequence;
  const subdivided = retime(sequence, {
    frameCount: framesForIntervals(sequence, intervalCount(sequence) * parts),
    destination: (frame) => frame * parts,
  });
  const frameDurations = sequence.frameDurations?.flatMap((duration) => range(parts).map(() => duration / parts));
  return { ...subdivided, frameDurations: frameDurations ?? null };
}

function hasOnly(track: Track, curve: Curve): boolean {
  return track.chunks.every(({ curves }) => curves.every((each) => each === curve));
}

/**
 * The same motion and duration on `frameCount` evenly spaced frames. A track whose keys all land on the new frames keeps
 * them, as does one of steps; any other gets a key on every frame.
 */
export function resample(sequence: Sequence, frameCount: number): Sequence {
  if (frameCount === sequence.frameCount && !sequence.frameDurations) return sequence;
  const timing = { type: sequence.type, frameCount, duration: sequence.duration, frameDurations: null };
  const destination = (frame: number): number => timeToFrame(timing, frameToTime(sequence, frame));
  const moved = retime(sequence, { ...timing, destination });
  const landsOnFrames = (track: Track): boolean =>
    !sequence.frameDurations &&
    frameCount > 1 &&
    track.chunks.every(({ frames }) => frames.every((frame) => Number.isInteger(destination(frame))));
  return mapTracks(moved, (movedTrack, channel) => {
    const track = sequence.tracks[channel];
    if (track.keyCount <= 1 || hasOnly(track, Curve.step) || landsOnFrames(track)) return movedTrack;
    return denseTrack(
      frameCount,
      (frame) => valueAt(track, timeToFrame(sequence, frameToTime(timing, frame)), periodOf(sequence)),
      hasOnly(track, Curve.linear) ? Curve.linear : Curve.smooth,
    );
  });
}
