import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { range } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { plural } from '../../base/text.ts';
import { isClassic } from '../../model/rig/classic.ts';
import { RAW_RIG } from '../../model/rig/raw.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import {
  framesForIntervals,
  frameToTime,
  intervalCount,
  steadyIntervalCount,
  timeToFrame,
} from '../../model/sequence/time.ts';
import { Curve } from '../../model/sequence/track.ts';
import { bakeFrame } from '../sample.ts';
import { channelOfColumn, type RotFile } from './rotFile.ts';

/** Whether sequences of this rig can be written as `.ROT` without retargeting. */
export function isRotRig(rig: Rig): boolean {
  return isClassic(rig) || rig.id === RAW_RIG.id;
}

function typeLetterOf(sequence: Sequence): string {
  if (!loops(sequence)) return 'I';
  if (!isClassic(sequence.rig)) return 'C';
  return sequence.type === 'split' ? 'S' : (sequence.legacy.typeLetter ?? 'C');
}

/** Even intervals for uneven frames: a grid that lands on them all if a small one does, else a finer steady one. */
function resampledIntervals(sequence: Sequence): number {
  const intervals = intervalCount(sequence);
  const most = Math.min(8 * intervals, LIMITS.frames - 2, Math.floor(sequence.duration));
  const multipleOf = sequence.type === 'split' ? 2 : 1;
  const times = range(intervals).map((frame) => frameToTime(sequence, frame));
  for (let count = intervals; count <= most; count++) {
    const step = sequence.duration / count;
    if (count % multipleOf === 0 && Number.isInteger(step) && times.every((time) => time % step === 0)) return count;
  }
  return steadyIntervalCount(sequence.duration, Math.min(3 * intervals, most - (most % multipleOf)), most, multipleOf);
}

/**
 * Bakes a sequence to rows, each when it is asked for.
 * @throws InputError for a rig other than the classic figure's or a raw file's.
 */
export const rotFromSequence: (sequence: Sequence) => RotFile = memoize((sequence: Sequence): RotFile => {
  if (!isRotRig(sequence.rig)) {
    throw new InputError(`"${sequence.name}" is not on the classic figure. Retarget it before saving it as .ROT.`);
  }
  const classic = isClassic(sequence.rig);
  const intervals = sequence.frameDurations ? resampledIntervals(sequence) : intervalCount(sequence);
  const sourceFrame = (frame: number): number =>
    sequence.frameDurations ? timeToFrame(sequence, (frame * sequence.duration) / intervals) : frame;
  return {
    dialect: classic ? 'H' : 'raw',
    typeLetter: typeLetterOf(sequence),
    frameCount: framesForIntervals(sequence, intervals),
    duration: Math.round(sequence.duration),
    speed: sequence.speed,
    rawHeader: sequence.legacy.rawHeader ?? [],
    row(frame: number): Int32Array {
      const values = bakeFrame(sequence, sourceFrame(frame));
      return classic ? values.map((_, column) => values[channelOfColumn(column)]) : values;
    },
  };
});

/** What a `.ROT` file cannot hold of a sequence, a sentence each. Empty when saving loses nothing. */
export function rotLosses(sequence: Sequence): string[] {
  const { rig, link, frameCount } = sequence;
  const marks = (kind: string): number => sequence.marks.filter((mark) => mark.kind === kind).length;
  const leftOut = (count: number, noun: string): string | false =>
    count > 0 && `${plural(count, noun)} will be left out.`;
  const hasCurves = sequence.tracks
    .slice(0, rig.channels.length)
    .some(
      ({ keyCount, chunks }) =>
        keyCount > 1 &&
        (keyCount < frameCount || chunks.some(({ curves }) => curves.some((curve) => curve !== Curve.linear))),
    );
  const losses = [
    sequence.frameDurations !== null &&
      `Frames with their own durations will be resampled to ${rotFromSequence(sequence).frameCount} even ones.`,
    !Number.isInteger(sequence.duration) && `The duration will be rounded to ${Math.round(sequence.duration)} ms.`,
    hasCurves && 'Curves will be baked to a linear key on every frame.',
    leftOut(marks('event'), 'event'),
    sequence.footsteps !== undefined && 'Footsteps will be left out.',
    leftOut(marks('marker'), 'marker'),
    leftOut(sequence.customChannels.length, 'custom track'),
    leftOut(sequence.contacts?.length ?? 0, 'edited contact'),
    marks('exit') + marks('entry') > 0 && 'Its transitions will be left out.',
    sequence.rootMotion !== null && 'Its root-motion settings will be left out.',
    (sequence.priority !== 0 || sequence.parts !== null) && 'Its priority and part list will be left out.',
    link !== null &&
      (link.arm || link.leg) &&
      link.offset * 2 !== frameCount &&
      'The limbs keep their phase, but not their link.',
    sequence.sideways !== 0 && 'Its sideways travel will be left out: a .ROT only goes forward or back.',
    sequence.turnRate !== 0 && 'Its turn rate will be left out: a .ROT only goes straight.',
    hasPathKeys(sequence) && 'The keys of its path will be left out: a .ROT has one steady speed.',
    !isClassic(rig) && sequence.speed !== 0 && 'Its speed will be left out.',
  ];
  return losses.filter((loss) => loss !== false);
}
