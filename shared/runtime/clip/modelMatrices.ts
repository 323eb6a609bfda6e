import type { MATRIX_SIZE } from '../../base/math/matrix.ts';
import type { IndexMask, TRANSFORM_SIZE } from './channel.ts';

const INDEX_MASK: IndexMask = 0xfffffff;
const STRIDE: typeof TRANSFORM_SIZE = 10;
const MATRIX: typeof MATRIX_SIZE = 16;

/** Room for each bone's matrix, after an identity that serves as the parent of roots. */
export function allocateModelMatrices(boneCount: number): Float32Array {
  const model = new Float32Array((boneCount + 1) * MATRIX);
  for (let at = 0; at < MATRIX; at += 5) model[at] = 1;
  for (let at = MATRIX - 1; at < model.length; at += MATRIX) model[at] = 1;
  return model;
}

/** With `only`, just those bones, parents first. */
export function composeModelMatrices(
  locals: Float32Array,
  parents: Int32Array,
  model: Float32Array,
  only?: Int32Array,
): void {
  const count = (only ?? parents).length;
  for (let next = 0; next < count; next++) {
    const bone = only ? only[next] : next;
    const from = (bone * STRIDE) & INDEX_MASK;
    const tx = locals[from];
    const ty = locals[from + 1];
    const tz = locals[from + 2];
    const x = locals[from + 3];
    const y = locals[from + 4];
    const z = locals[from + 5];
    const w = locals[from + 6];
    const sx = locals[from + 7];
    const sy = locals[from + 8];
    const sz = locals[from + 9];
    const x2 = x + x;
    const y2 = y + y;
    const z2 = z + z;
    const xx = (1 - y * y2 - z * z2) * sx;
    const xy = (x * y2 + w * z2) * sx;
    const xz = (x * z2 - w * y2) * sx;
    const yx = (x * y2 - w * z2) * sy;
    const yy = (1 - x * x2 - z * z2) * sy;
    const yz = (y * z2 + w * x2) * sy;
    const zx = (x * z2 + w * y2) * sz;
    const zy = (y * z2 - w * x2) * sz;
    const zz = (1 - x * x2 - y * y2) * sz;
    const parent = ((parents[bone] + 1) * MATRIX) & INDEX_MASK;
    const at = ((bone + 1) * MATRIX) & INDEX_MASK;
    // The three rows are written out, since a loop over them costs a quarter more.
    let px = model[parent];
    let py = model[parent + 4];
    let pz = model[parent + 8];
    model[at] = px * xx + py * xy + pz * xz;
    model[at + 4] = px * yx + py * yy + pz * yz;
    model[at + 8] = px * zx + py * zy + pz * zz;
    model[at + 12] = px * tx + py * ty + pz * tz + model[parent + 12];
    px = model[parent + 1];
    py = model[parent + 5];
    pz = model[parent + 9];
    model[at + 1] = px * xx + py * xy + pz * xz;
    model[at + 5] = px * yx + py * yy + pz * yz;
    model[at + 9] = px * zx + py * zy + pz * zz;
    model[at + 13] = px * tx + py * ty + pz * tz + model[parent + 13];
    px = model[parent + 2];
    py = model[parent + 6];
    pz = model[parent + 10];
    model[at + 2] = px * xx + py * xy + pz * xz;
    model[at + 6] = px * yx + py * yy + pz * yz;
    model[at + 10] = px * zx + py * zy + pz * zz;
    model[at + 14] = px * tx + py * ty + pz * tz + model[parent + 14];
  }
}
