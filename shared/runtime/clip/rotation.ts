// Quaternion arithmetic in place on flat arrays, for the paths that must not allocate.

type Floats = Float32Array | Float64Array;

/** Writes a quaternion as a unit one. */
export function normalizeAt(values: Floats, at: number): void {
  let squares = 0;
  for (let index = at; index < at + 4; index++) squares += values[index] * values[index];
  const unit = 1 / Math.sqrt(squares);
  for (let index = at; index < at + 4; index++) values[index] *= unit;
}

/** Writes a × b, normalised. With `sign` −1 it is inverse(a) × b. The output may be either input. */
export function multiplyAt(
  a: Floats,
  aAt: number,
  sign: 1 | -1,
  b: Floats,
  bAt: number,
  out: Floats,
  at: number,
): void {
  const ax = a[aAt] * sign;
  const ay = a[aAt + 1] * sign;
  const az = a[aAt + 2] * sign;
  const aw = a[aAt + 3];
  const bx = b[bAt];
  const by = b[bAt + 1];
  const bz = b[bAt + 2];
  const bw = b[bAt + 3];
  out[at] = aw * bx + ax * bw + ay * bz - az * by;
  out[at + 1] = aw * by - ax * bz + ay * bw + az * bx;
  out[at + 2] = aw * bz + ax * by - ay * bx + az * bw;
  out[at + 3] = aw * bw - ax * bx - ay * by - az * bz;
  normalizeAt(out, at);
}
