// Samples an uncompressed clip, in f32 as the format defines.

import { LANES, NUMBERS, ROW_GROUP } from '../shared/runtime/kernels/layout';

@inline function lerp(from: usize, rowSize: usize, factor: v128): v128 {
  const start = v128.load(from);
  return f32x4.add(start, f32x4.mul(f32x4.sub(v128.load(from + rowSize), start), factor));
}

/** Four of a group's eight rotations. */
@inline function nlerp(from: usize, rowSize: usize, factor: v128, targets: usize): void {
  let x = lerp(from, rowSize, factor);
  let y = lerp(from + 4 * LANES, rowSize, factor);
  let z = lerp(from + 8 * LANES, rowSize, factor);
  let w = lerp(from + 12 * LANES, rowSize, factor);
  const squares = f32x4.add(f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z)), f32x4.mul(w, w));
  const unit = f32x4.div(f32x4.splat(1), f32x4.sqrt(squares));
  x = f32x4.mul(x, unit);
  y = f32x4.mul(y, unit);
  z = f32x4.mul(z, unit);
  w = f32x4.mul(w, unit);
  const lowXy = v128.shuffle<f32>(x, y, 0, 4, 1, 5);
  const lowZw = v128.shuffle<f32>(z, w, 0, 4, 1, 5);
  const highXy = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
  const highZw = v128.shuffle<f32>(z, w, 2, 6, 3, 7);
  v128.store(load<usize>(targets), v128.shuffle<f64>(lowXy, lowZw, 0, 2));
  v128.store(load<usize>(targets + 4), v128.shuffle<f64>(lowXy, lowZw, 1, 3));
  v128.store(load<usize>(targets + 8), v128.shuffle<f64>(highXy, highZw, 0, 2));
  v128.store(load<usize>(targets + 12), v128.shuffle<f64>(highXy, highZw, 1, 3));
}

/**
 * Blends a row with the next, by the first argument. A row is `rotationSize` bytes of groups of rotations, and then plain
 * floats. `targets` has the address that each rotation and each float is written to.
 */
export function sampleRows(row: usize, rowSize: usize, rotationSize: usize, targets: usize): void {
  const factor = f32x4.splat(<f32>load<f64>(NUMBERS));
  let from = row;
  for (const end = row + rotationSize; from < end; from += ROW_GROUP, targets += 4 * LANES) {
    nlerp(from, rowSize, factor, targets);
    nlerp(from + 16, rowSize, factor, targets + 16);
  }
  for (const end = row + rowSize; from < end; from += 16, targets += 16) {
    const values = lerp(from, rowSize, factor);
    v128.store32_lane(load<usize>(targets), values, 0);
    v128.store32_lane(load<usize>(targets + 4), values, 1);
    v128.store32_lane(load<usize>(targets + 8), values, 2);
    v128.store32_lane(load<usize>(targets + 12), values, 3);
  }
}
