import { InputError } from '../base/errors.ts';
import { range } from '../base/math/scalar.ts';
import { isRotRig } from '../evaluate/manedit/fromSequence.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { intervalCount, intervalDurations, type Timing, timingOfIntervals } from '../model/sequence/time.ts';
import { isLinked } from './link.ts';
import { insertKeys, setValues, valuesAt } from './pose.ts';
import { retime } from './retime.ts';

/** In ms, for the first interval of a sequence that had none. */
const FIRST_INTERVAL = 100;

/** A linked cycle gains and loses frames in pairs, half a cycle apart. Ascending. */
function withPartners(sequence: Sequence, frames: readonly number[]): number[] {
  const partners = isLinked(sequence)
    ? frames.map((frame) => (frame + sequence.frameCount / 2) % sequence.frameCount)
    : [];
  return [...new Set([...frames, ...partners])].sort((a, b) => a - b);
}

/** Frames keep their lengths, so the duration follows their number. On MANEDIT's figure, whole ms stay whole. */
function timingWith(sequence: Sequence, durations: readonly number[]): Pick<Timing, 'duration' | 'frameDurations'> {
  if (durations.length === 0) return { duration: sequence.duration, frameDurations: null };
  const timing = timingOfIntervals(durations);
  const staysWhole = isRotRig(sequence.rig) && Number.isInteger(sequence.duration) && timing.frameDurations === null;
  return staysWhole ? { ...timing, duration: Math.round(timing.duration) } : timing;
}

/** Where each old frame is once one has been inserted after `frame`, and after its partner in a linked cycle. */
export function framesAfterInsertion(sequence: Sequence, frame: number): (old: number) => number {
  const places = withPartners(sequence, [frame]);
  return (old) => old + places.filter((place) => place < old).length;
}

/** Adds a frame with no keys after `frame`. */
export function insertFrame(sequence: Sequence, frame: number): Sequence {
  const places = withPartners(sequence, [frame]);
  const durations = [...intervalDurations(sequence)];
  for (const place of places.toReversed()) {
    durations.splice(place, 0, durations[place] ?? durations.at(-1) ?? (sequence.duration || FIRST_INTERVAL));
  }
  return retime(sequence, {
    frameCount: sequence.frameCount + places.length,
    ...timingWith(sequence, durations),
    destination: framesAfterInsertion(sequence, frame),
  });
}

/** Adds a frame after `frame` that holds the same pose. */
export function duplicateFrame(sequence: Sequence, frame: number): Sequence {
  const animated = range(sequence.tracks.length).filter((channel) => sequence.tracks[channel].keyCount > 1);
  const places = withPartners(sequence, [frame]);
  const keyed = places.reduce((result, place) => insertKeys(result, place, animated), sequence);
  return places.reduce(
    (result, place, inserted) => setValues(result, place + inserted + 1, valuesAt(keyed, place, animated)),
    insertFrame(keyed, frame),
  );
}

function canDeleteFrames(sequence: Sequence, frames: readonly number[]): boolean {
  return withPartners(sequence, frames).length < sequence.frameCount;
}

/** Where each old frame is once `frames` are deleted. A deleted one goes to the next that is left, or else the last. */
export function framesAfterDeletion(sequence: Sequence, frames: readonly number[]): (old: number) => number {
  const removed = new Set(withPartners(sequence, frames));
  const destinations = [0];
  for (const frame of range(sequence.frameCount)) destinations.push(destinations[frame] + (removed.has(frame) ? 0 : 1));
  return (old) => Math.min(destinations[old], sequence.frameCount - removed.size - 1);
}

export function deleteFrames(sequence: Sequence, frames: readonly number[]): Sequence {
  if (!canDeleteFrames(sequence, frames)) {
    throw new InputError(
      isLinked(sequence) ? 'A linked cycle needs at least two frames.' : 'The last frame cannot be deleted.',
    );
  }
  const removed = new Set(withPartners(sequence, frames));
  const frameCount = sequence.frameCount - removed.size;
  const durations = intervalDurations(sequence).filter((_, frame) => !removed.has(frame));
  return retime(sequence, {
    frameCount,
    ...timingWith(sequence, durations.slice(0, intervalCount({ ...sequence, frameCount }))),
    destination: framesAfterDeletion(sequence, frames),
    removes: (frame) => removed.has(frame),
  });
}
