import { InputError } from '../base/errors.ts';
import { moveBetween, moved } from '../base/math/placement.ts';
import { isRotRig } from '../evaluate/manedit/fromSequence.ts';
import { keyedPlacement } from '../evaluate/path.ts';
import { hasPlainPath } from '../model/sequence/path.ts';
import type { Sequence, SequenceType } from '../model/sequence/sequence.ts';
import { loops } from '../model/sequence/sequence.ts';
import { intervalCount, timingOfIntervals } from '../model/sequence/time.ts';
import { withLinksThatHold } from './link.ts';
import { placementsOf, setTravel, withPath } from './path.ts';
import { checkTiming, retime } from './retime.ts';

/** Stretches every frame alike, and the travel with them, so that the path keeps its shape and the feet their stride. */
export function stretch(sequence: Sequence, duration: number): Sequence {
  if (duration === sequence.duration) return sequence;
  const frameDurations = sequence.frameDurations?.map((each) => (each * duration) / sequence.duration) ?? null;
  const stretched = { ...sequence, duration, frameDurations };
  checkTiming(stretched);
  const pace = intervalCount(sequence) === 0 ? 1 : sequence.duration / duration;
  const { speed, sideways, turnRate } = sequence;
  return setTravel(stretched, { speed: speed * pace, sideways: sideways * pace, turnRate: turnRate * pace });
}

/** As `stretch`, but MANEDIT's figure keeps a plain speed: a `.ROT` has a number for each, and only one was touched. */
export function setDuration(sequence: Sequence, duration: number): Sequence {
  const stretched = stretch(sequence, duration);
  return isRotRig(sequence.rig) && hasPlainPath(sequence) ? setSpeed(stretched, sequence.speed) : stretched;
}

/** In mm/s. */
export function setSpeed(sequence: Sequence, speed: number): Sequence {
  return setTravel(sequence, { speed });
}

export function checkSplittable(frameCount: number): void {
  if (frameCount % 2 === 0) return;
  throw new InputError(
    `A split cycle needs an even number of frames. Subdivide these ${frameCount} to ${2 * frameCount}.`,
  );
}

/** A loop's path keys repeat, so how far they get, and one more step like their last, becomes the lap's travel. */
function withPathAsLap(loop: Sequence, once: Sequence): Sequence {
  const placements = placementsOf(once);
  const [before, last] = placements.slice(-2);
  return withPath(loop, [...placements, moved(last, moveBetween(before, last))]);
}

/** Changes none of the body's keys. A new split cycle is linked where its limbs match already. */
export function setType(sequence: Sequence, type: SequenceType): Sequence {
  if (type === sequence.type) return sequence;
  const { frameCount, frameDurations } = sequence;
  if (type === 'split') checkSplittable(frameCount);
  const intervals = intervalCount({ type, frameCount });
  const timing = frameDurations
    ? timingOfIntervals([...frameDurations, ...frameDurations.slice(-1)].slice(0, intervals))
    : { duration: Math.max(sequence.duration, intervals) };
  const { typeLetter: _, ...legacy } = sequence.legacy;
  const retyped = { ...retime(sequence, { type, ...timing, destination: (frame) => frame }), legacy };
  const [first, last] = [0, frameCount - 1].map((frame) => keyedPlacement(sequence, frame));
  const endsElsewhere = first.x !== last.x || first.z !== last.z || first.heading !== last.heading;
  return withLinksThatHold(!loops(sequence) && endsElsewhere ? withPathAsLap(retyped, sequence) : retyped);
}
