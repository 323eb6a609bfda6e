// Model matrices, for two bones at a time of which neither hangs from the other.

import { STEP_SIZE, STEP_TRANSLATIONS } from '../shared/runtime/kernels/layout';
import { gather, interleave, minus, plus, ROTATION, SCALE, times } from './lanes';

@inline function combine(px: v128, py: v128, pz: v128, x: v128, y: v128, z: v128): v128 {
  return plus(plus(times(px, x), times(py, y)), times(pz, z));
}

/** Stores a column of each bone's matrix. Its bottom row is the third f32 of `bottom`. */
@inline function storeColumns(a: usize, b: usize, x: v128, y: v128, z: v128, bottom: v128): void {
  const xy = interleave(x, y);
  const zw = v128.or(f32x4.demote_f64x2_zero(z), bottom);
  v128.store(a, v128.shuffle<f32>(xy, zw, 0, 1, 4, 6));
  v128.store(b, v128.shuffle<f32>(xy, zw, 2, 3, 5, 6));
}

@inline function scaled(value: v128, scale: v128, isPlain: bool): v128 {
  return isPlain ? value : times(value, scale);
}

/** Plain bones have their translations at rest, and no scale. */
@inline function composePair(a: usize, b: usize, steps: usize, isPlain: bool): void {
  const zero = f32x4.splat(0);
  const one = f64x2.splat(1);
  const x = gather(a + ROTATION, b + ROTATION);
  const y = gather(a + ROTATION + 4, b + ROTATION + 4);
  const z = gather(a + ROTATION + 8, b + ROTATION + 8);
  const w = gather(a + ROTATION + 12, b + ROTATION + 12);
  const x2 = plus(x, x);
  const y2 = plus(y, y);
  const z2 = plus(z, z);
  const sx = isPlain ? one : gather(a + SCALE, b + SCALE);
  const xx = scaled(minus(minus(one, times(y, y2)), times(z, z2)), sx, isPlain);
  const xy = scaled(plus(times(x, y2), times(w, z2)), sx, isPlain);
  const xz = scaled(minus(times(x, z2), times(w, y2)), sx, isPlain);
  const sy = isPlain ? one : gather(a + SCALE + 4, b + SCALE + 4);
  const yx = scaled(minus(times(x, y2), times(w, z2)), sy, isPlain);
  const yy = scaled(minus(minus(one, times(x, x2)), times(z, z2)), sy, isPlain);
  const yz = scaled(plus(times(y, z2), times(w, x2)), sy, isPlain);
  const sz = isPlain ? one : gather(a + SCALE + 8, b + SCALE + 8);
  const zx = scaled(plus(times(x, z2), times(w, y2)), sz, isPlain);
  const zy = scaled(minus(times(y, z2), times(w, x2)), sz, isPlain);
  const zz = scaled(minus(minus(one, times(x, x2)), times(y, y2)), sz, isPlain);

  // The parents' axes.
  const p = load<usize>(steps + 4);
  const q = load<usize>(steps + 16);
  const pxx = gather(p, q);
  const pxy = gather(p + 4, q + 4);
  const pxz = gather(p + 8, q + 8);
  const pyx = gather(p + 16, q + 16);
  const pyy = gather(p + 20, q + 20);
  const pyz = gather(p + 24, q + 24);
  const pzx = gather(p + 32, q + 32);
  const pzy = gather(p + 36, q + 36);
  const pzz = gather(p + 40, q + 40);

  const toA = load<usize>(steps + 8);
  const toB = load<usize>(steps + 20);
  storeColumns(
    toA,
    toB,
    combine(pxx, pyx, pzx, xx, xy, xz),
    combine(pxy, pyy, pzy, xx, xy, xz),
    combine(pxz, pyz, pzz, xx, xy, xz),
    zero,
  );
  storeColumns(
    toA + 16,
    toB + 16,
    combine(pxx, pyx, pzx, yx, yy, yz),
    combine(pxy, pyy, pzy, yx, yy, yz),
    combine(pxz, pyz, pzz, yx, yy, yz),
    zero,
  );
  storeColumns(
    toA + 32,
    toB + 32,
    combine(pxx, pyx, pzx, zx, zy, zz),
    combine(pxy, pyy, pzy, zx, zy, zz),
    combine(pxz, pyz, pzz, zx, zy, zz),
    zero,
  );
  const tx = isPlain ? v128.load(steps + STEP_TRANSLATIONS) : gather(a, b);
  const ty = isPlain ? v128.load(steps + STEP_TRANSLATIONS + 16) : gather(a + 4, b + 4);
  const tz = isPlain ? v128.load(steps + STEP_TRANSLATIONS + 32) : gather(a + 8, b + 8);
  storeColumns(
    toA + 48,
    toB + 48,
    plus(combine(pxx, pyx, pzx, tx, ty, tz), gather(p + 48, q + 48)),
    plus(combine(pxy, pyy, pzy, tx, ty, tz), gather(p + 52, q + 52)),
    plus(combine(pxz, pyz, pzz, tx, ty, tz), gather(p + 56, q + 56)),
    f32x4(0, 0, 1, 0),
  );
}

/** The bones whose transforms are `plainFrom` bytes or more into the pose are plain. */
export function composeModel(pose: usize, steps: usize, pairCount: usize, plainFrom: usize): void {
  for (const end = steps + STEP_SIZE * pairCount; steps < end; steps += STEP_SIZE) {
    const a = load<usize>(steps);
    const b = load<usize>(steps + 12);
    if (min(a, b) >= plainFrom) composePair(pose + a, pose + b, steps, true);
    else composePair(pose + a, pose + b, steps, false);
  }
}
