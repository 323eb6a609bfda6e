// Skinning matrices, in f32.

import { MATRIX } from './lanes';

@inline function transform(x: v128, y: v128, z: v128, column: usize): v128 {
  const partial = f32x4.add(f32x4.mul(x, v128.load32_splat(column)), f32x4.mul(y, v128.load32_splat(column + 4)));
  return f32x4.add(partial, f32x4.mul(z, v128.load32_splat(column + 8)));
}

/** Multiplies the model matrix at each of `joints`' offsets from `models` by that joint's inverse bind matrix, which is affine. */
export function skin(models: usize, joints: usize, inverseBinds: usize, out: usize, jointCount: usize): void {
  for (const end = joints + 4 * jointCount; joints < end; joints += 4, inverseBinds += MATRIX, out += MATRIX) {
    const model = models + load<usize>(joints);
    const x = v128.load(model);
    const y = v128.load(model + 16);
    const z = v128.load(model + 32);
    v128.store(out, transform(x, y, z, inverseBinds));
    v128.store(out + 16, transform(x, y, z, inverseBinds + 16));
    v128.store(out + 32, transform(x, y, z, inverseBinds + 32));
    v128.store(out + 48, f32x4.add(transform(x, y, z, inverseBinds + 48), v128.load(model + 48)));
  }
}
