import { InputError } from '../base/errors.ts';
import { storedValue } from '../base/limits.ts';
import type { Sequence, SequenceType } from '../model/sequence/sequence.ts';
import { intervalCount, timingOfIntervals } from '../model/sequence/time.ts';
import { withLinksThatHold } from './link.ts';
import { checkTiming, retime } from './retime.ts';

/** Stretches every frame alike. */
export function setDuration(sequence: Sequence, duration: number): Sequence {
  if (duration === sequence.duration) return sequence;
  const frameDurations = sequence.frameDurations?.map((each) => (each * duration) / sequence.duration) ?? null;
  const stretched = { ...sequence, duration, frameDurations };
  checkTiming(stretched);
  return stretched;
}

/** In mm/s. */
export function setSpeed(sequence: Sequence, speed: number): Sequence {
  const whole = storedValue(speed);
  return whole === sequence.speed ? sequence : { ...sequence, speed: whole };
}

export function checkSplittable(frameCount: number): void {
  if (frameCount % 2 === 0) return;
  throw new InputError(
    `A split cycle needs an even number of frames. Subdivide these ${frameCount} to ${2 * frameCount}.`,
  );
}

/** Changes no key. A new split cycle is linked where its limbs match already. */
export function setType(sequence: Sequence, type: SequenceType): Sequence {
  if (type === sequence.type) return sequence;
  const { frameCount, frameDurations } = sequence;
  if (type === 'split') checkSplittable(frameCount);
  const intervals = intervalCount({ type, frameCount });
  const timing = frameDurations
    ? timingOfIntervals([...frameDurations, ...frameDurations.slice(-1)].slice(0, intervals))
    : { duration: Math.max(sequence.duration, intervals) };
  const { typeLetter: _, ...legacy } = sequence.legacy;
  return withLinksThatHold({ ...retime(sequence, { type, ...timing, destination: (frame) => frame }), legacy });
}
