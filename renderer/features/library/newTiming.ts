import { range } from '@manikin/shared/base/math/scalar';
import { frameCountAtRate } from '@manikin/shared/edit/frameRate';
import { isClassic } from '@manikin/shared/model/rig/classic';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { SequenceType } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';

/** In ms: about one cycle of a walk. */
const USUAL_DURATION = 1200;
const CLASSIC_FRAME_COUNT = 8;

export interface NewTiming {
  readonly frameCount: number;
  /** In ms. */
  readonly duration: number;
}

/** Whole frames at the rate, near the usual duration. Where one is near enough, MANEDIT plays it steadily too. */
function classicDuration(intervals: number, frameRate: number): number {
  const distance = (ms: number): number => Math.abs(ms - USUAL_DURATION);
  const whole = range(2 * frameRate)
    .map((index) => (1000 * (index + 1)) / frameRate)
    .sort((a, b) => distance(a) - distance(b));
  return whole.find((ms) => distance(ms) <= USUAL_DURATION / 4 && ms % intervals === 0) ?? whole[0];
}

/**
 * Fills in what the user has not typed. A new sequence has one frame for each at the project's rate, except on the
 * classic figure, which is posed on a few frames as in MANEDIT.
 */
export function newTiming(rig: Rig, type: SequenceType, frameRate: number, typed: Partial<NewTiming>): NewTiming {
  const frameCount =
    typed.frameCount ??
    (isClassic(rig)
      ? CLASSIC_FRAME_COUNT
      : frameCountAtRate({ type, frameCount: 2, duration: typed.duration ?? USUAL_DURATION }, frameRate));
  const intervals = intervalCount({ type, frameCount });
  const usual = isClassic(rig) ? classicDuration(intervals, frameRate) : (1000 * Math.max(intervals, 1)) / frameRate;
  return { frameCount, duration: Math.max(typed.duration ?? usual, intervals) };
}
