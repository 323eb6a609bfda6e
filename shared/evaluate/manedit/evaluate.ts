import { InputError } from '../../base/errors.ts';
import { range } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { type IntegerMatrix, jointMatrices, placeParts } from './integerFigure.ts';
import { loadedRootValue, PAIR_COUNT, ROOT_VALUES, type RotFile, rotIntervalCount } from './rotFile.ts';

/** MANEDIT's state at one moment, exact to the last bit. */
export interface RotSample {
  readonly elapsed: number;
  readonly time: number;
  readonly current: number;
  readonly next: number;
  /** 0, the height in 1/1024 m, then in radians × 1024: the yaw, the twelve first angles, the twelve second angles. */
  readonly pose: readonly number[];
  /** By pair number. */
  readonly joints: readonly IntegerMatrix[];
  /** Of the 19 parts, in 1/1024 m: +X right, +Y forward, +Z up. */
  readonly origins: readonly Vec3[];
}

/** MANEDIT's literal. */
// biome-ignore lint/suspicious/noApproximativeNumericConstant: the original's rounding is the point
const ORIGINAL_PI = 3.1416;

function loadFrame(file: RotFile, frame: number): number[] {
  const row = file.row(frame);
  const angles = (which: number): number[] => range(PAIR_COUNT).map((pair) => row[ROOT_VALUES + 2 * pair + which]);
  return [loadedRootValue(row[0]), loadedRootValue(row[1]), row[2], ...angles(0), ...angles(1)];
}

function interpolate(
  file: RotFile,
  elapsed: number,
): { time: number; current: number; next: number; values: number[] } {
  const { frameCount, duration } = file;
  const once = file.typeLetter === 'I';
  if (once && elapsed >= duration) {
    return { time: duration, current: frameCount - 1, next: 0, values: loadFrame(file, frameCount - 1) };
  }
  const time = elapsed % duration;
  if (frameCount === 1 || (once && time === 0))
    return { time, current: 0, next: 1 % frameCount, values: loadFrame(file, 0) };

  const intervals = rotIntervalCount(file);
  const current = Math.floor((time * intervals) / duration);
  const next = (current + 1) % frameCount;
  const wrapped = (weight: number): number => (weight < 0 ? weight + duration : weight);
  const currentWeight = wrapped(Math.floor((next * duration) / intervals) - time);
  const nextWeight = wrapped(time - Math.floor((current * duration) / intervals));
  // The weights need not add up to the divisor. That is the original's quirk, and it stays.
  const divisor = Math.floor(duration / intervals);
  const nextValues = loadFrame(file, next);
  const values = loadFrame(file, current).map((value, index) =>
    Math.trunc((value * currentWeight + nextValues[index] * nextWeight) / divisor),
  );
  return { time, current, next, values };
}

/**
 * MANEDIT's integer evaluator, after a whole number of ms.
 * @throws InputError for a raw file, which has no figure.
 */
export function evaluateRot(file: RotFile, elapsed: number): RotSample {
  if (file.dialect === 'raw') throw new InputError('An II or IC file holds raw channels, with no figure to evaluate.');
  if (!Number.isSafeInteger(elapsed) || elapsed < 0)
    throw new RangeError(`${elapsed} is not a whole number of ms from 0.`);
  const { values, ...state } = interpolate(file, elapsed);
  // Adding 0 turns negative zero into zero.
  const pose = [
    0,
    values[1] + 0,
    ...values.slice(2).map((angle) => Math.trunc((angle * 1024 * ORIGINAL_PI) / 32768) + 0),
  ];
  const joints = jointMatrices(pose);
  const [, ...parts] = placeParts(joints, pose[1]);
  return { elapsed, ...state, pose, joints, origins: parts.map(({ origin }) => origin) };
}
