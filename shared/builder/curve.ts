import { normalizeQuat, type Quat, slerp } from '../base/math/quaternion.ts';
import { lastAtMost } from '../base/math/scalar.ts';
import { dotAt } from '../runtime/clip/channel.ts';
import { normalizeAt } from '../runtime/clip/rotation.ts';
import { BuildError } from './refusal.ts';
import type { Keys } from './source.ts';

/** Checked keys. A curve of width 4 is a rotation. */
export interface CheckedKeys {
  /** How refusals name it. */
  readonly item: string;
  readonly width: number;
  readonly times: Float32Array;
  readonly values: Float32Array;
  readonly interpolation: NonNullable<Keys['interpolation']>;
}

export function quatAt(values: ArrayLike<number>, at: number): Quat {
  return [values[at], values[at + 1], values[at + 2], values[at + 3]];
}

/** Key times as f32. There must be at least one. */
export function checkTimes(source: ArrayLike<number>, item: string): Float32Array {
  const times = new Float32Array(source);
  if (times.length === 0) throw new BuildError('keys', item, 'it has no keys.');
  const bad = times.findIndex((time, key) => !(time < Infinity && (key === 0 ? time >= 0 : time > times[key - 1])));
  if (bad >= 0) {
    const rule = bad === 0 ? '0 or more' : `after the key before it, at ${source[bad - 1]} s`;
    throw new BuildError(
      'time',
      `${item}, key ${bad}`,
      `its time is ${source[bad]} s, and must be finite and ${rule}.`,
    );
  }
  return times;
}

export function checkCurve(keys: Keys, width: number, item: string): CheckedKeys {
  const { interpolation = 'linear' } = keys;
  if (!['step', 'linear', 'cubic'].includes(interpolation)) {
    throw new BuildError('keys', item, `its interpolation is "${interpolation}", and must be step, linear or cubic.`);
  }
  const times = checkTimes(keys.times, item);
  const values = new Float32Array(keys.values);
  const cubic = interpolation === 'cubic';
  const keySize = cubic ? 3 * width : width;
  if (cubic && times.length < 2) throw new BuildError('keys', item, 'a cubic curve needs at least 2 keys.');
  if (values.length !== times.length * keySize) {
    throw new BuildError('keys', item, `it has ${values.length} values, and its keys need ${times.length * keySize}.`);
  }
  for (let key = 0; key < times.length; key++) {
    for (let at = key * keySize; at < (key + 1) * keySize; at++) {
      if (!Number.isFinite(values[at])) throw new BuildError('value', `${item}, key ${key}`, 'a value is not finite.');
    }
    const value = key * keySize + (cubic ? width : 0);
    if (width === 4 && dotAt(values, value, value) === 0) {
      throw new BuildError('rotation', `${item}, key ${key}`, 'the rotation has no length.');
    }
  }
  return { item, width, times, values, interpolation };
}

/** A curve's value at a time, by glTF's rules and in f64. Rotations come out normalised. */
export function evaluateCurve(curve: CheckedKeys, time: number, out: Float64Array): void {
  const { width, times, values, interpolation } = curve;
  const key = Math.max(lastAtMost(times, time), 0);
  const cubic = interpolation === 'cubic';
  const from = cubic ? (key * 3 + 1) * width : key * width;
  const gap = times[key + 1] - times[key];
  const u = (time - times[key]) / gap;
  if (interpolation === 'step' || key === times.length - 1 || u <= 0) {
    for (let at = 0; at < width; at++) out[at] = values[from + at];
  } else if (cubic) {
    const [u2, u3] = [u * u, u * u * u];
    for (let at = 0; at < width; at++) {
      out[at] =
        (2 * u3 - 3 * u2 + 1) * values[from + at] +
        (u3 - 2 * u2 + u) * gap * values[from + width + at] +
        (3 * u2 - 2 * u3) * values[from + 3 * width + at] +
        (u3 - u2) * gap * values[from + 2 * width + at];
    }
  } else if (width === 4) {
    out.set(slerp(normalizeQuat(quatAt(values, from)), normalizeQuat(quatAt(values, from + 4)), u));
  } else {
    for (let at = 0; at < width; at++)
      out[at] = values[from + at] + (values[from + width + at] - values[from + at]) * u;
  }
  if (width < 4) return;
  if (dotAt(out, 0, 0) === 0) {
    throw new BuildError('rotation', `${curve.item}, key ${key}`, `the rotation has no length at ${time} s.`);
  }
  normalizeAt(out, 0);
}
