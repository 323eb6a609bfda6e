// Arithmetic on two f64 lanes, which hold two bones or two channels. Each kernel does the operations of its reference in
// testing/plainRuntime in the same order, and rounds to f32 where that does, so that both give the same bits.

import { NUMBERS } from '../shared/runtime/kernels/layout';

/** Bytes in a bone's transform, and where its parts start. */
export const TRANSFORM: usize = 40;
export const ROTATION: usize = 12;
export const SCALE: usize = 28;
export const MATRIX: usize = 64;

@inline export function plus(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

@inline export function minus(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

@inline export function times(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

/** One of the caller's f64 arguments, in both lanes. */
@inline export function argument(index: usize): v128 {
  return v128.load64_splat(NUMBERS + 8 * index);
}

/** Summed from the left. */
@inline export function dot(ax: v128, ay: v128, az: v128, aw: v128, bx: v128, by: v128, bz: v128, bw: v128): v128 {
  return plus(plus(plus(times(ax, bx), times(ay, by)), times(az, bz)), times(aw, bw));
}

/** `value`, negated in the lanes where `test` is below zero. */
@inline export function signedBy(value: v128, test: v128): v128 {
  return v128.xor(value, i64x2.shl(f64x2.lt(test, f64x2.splat(0)), 63));
}

@inline export function roundToF32(value: v128): v128 {
  return f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(value));
}

/** The f32 at each of two addresses. */
@inline export function gather(a: usize, b: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load32_lane(b, v128.load32_zero(a), 1));
}

/** Stores each lane as an f32. */
@inline export function scatter(a: usize, b: usize, value: v128): void {
  const rounded = f32x4.demote_f64x2_zero(value);
  v128.store32_lane(a, rounded, 0);
  v128.store32_lane(b, rounded, 1);
}

/** Two components of two lanes, as f32: both of the first lane, then both of the second. */
@inline export function interleave(first: v128, second: v128): v128 {
  return v128.shuffle<f32>(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second), 0, 4, 1, 5);
}

/** Normalises two quaternions, and stores them as f32. */
@inline export function scatterUnit(a: usize, b: usize, x: v128, y: v128, z: v128, w: v128): void {
  const unit = f64x2.div(f64x2.splat(1), f64x2.sqrt(dot(x, y, z, w, x, y, z, w)));
  const xy = interleave(times(x, unit), times(y, unit));
  const zw = interleave(times(z, unit), times(w, unit));
  v128.store(a, v128.shuffle<f64>(xy, zw, 0, 2));
  v128.store(b, v128.shuffle<f64>(xy, zw, 1, 3));
}

/** Two bones' weights: the first argument, times their f64 in `mask` unless that is 0. */
@inline export function layerWeights(mask: usize, first: usize, second: usize): v128 {
  if (mask === 0) return argument(0);
  return times(argument(0), v128.load64_lane(mask + 8 * second, v128.load64_zero(mask + 8 * first), 1));
}
