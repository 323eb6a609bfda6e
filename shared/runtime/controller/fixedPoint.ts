/** Three angles in 1/65536 turn, then a signed 16-bit offset: rx, ry, rz, x, y, z. A movement has the same form. */
export type FixedPose = readonly number[];

export interface FixedTransform {
  /** 3×3 by rows, acting on column vectors. 16384 is 1. */
  readonly matrix: readonly number[];
  /** x, y, z, in 32 bits. */
  readonly offset: readonly number[];
}

const ONE = 16384;
export const IDENTITY_TRANSFORM: FixedTransform = { matrix: [ONE, 0, 0, 0, ONE, 0, 0, 0, ONE], offset: [0, 0, 0] };

export function s16(value: number): number {
  return (value << 16) >> 16;
}

export function u16(value: number): number {
  return value & 0xffff;
}

/** A Q14 product, rounded. It can pass 32 bits, so this is no shift. */
export function q14(value: number): number {
  return Math.floor((value + ONE / 2) / ONE);
}

/** The entries that the original's table rounds up. */
const RAISED_COSINES = [477, 656, 886, 906];
const QUARTER_COSINES = Int16Array.from(
  { length: 1025 },
  (_, index) => Math.round(ONE * Math.cos((index * Math.PI) / 2048)) + (RAISED_COSINES.includes(index) ? 1 : 0),
);

function cos(angle: number): number {
  const index = Math.abs((s16(angle) + 8) >> 4);
  return index < 1024 ? QUARTER_COSINES[index] : -QUARTER_COSINES[2048 - index];
}

function sin(angle: number): number {
  return cos(angle - 16384);
}

/** About Rz(c) Rx(a) Ry(b). Where each minus sign stands decides the rounding, so none may be moved. */
function rotationMatrix(a: number, b: number, c: number): number[] {
  if (a === 0 && b === 0) return [cos(c), -sin(c), 0, sin(c), cos(c), 0, 0, 0, ONE];
  const cc = (cos(b - c) + cos(b + c)) >> 1;
  const ss = (cos(b - c) - cos(b + c)) >> 1;
  const cs = (sin(b + c) + sin(c - b)) >> 1;
  const sc = (sin(b + c) - sin(c - b)) >> 1;
  return [
    [cc - q14(sin(a) * ss), -((sin(c - a) + sin(c + a)) >> 1), sc + q14(sin(a) * cs)],
    [cs + q14(sin(a) * sc), (cos(a - c) + cos(a + c)) >> 1, ss - q14(sin(a) * cc)],
    [-(sin(b - a) + sin(b + a)) >> 1, sin(a), (cos(a - b) + cos(a + b)) >> 1],
  ].flat();
}

export function transformOf([rx, ry, rz, ...offset]: FixedPose): FixedTransform {
  return { matrix: rotationMatrix(u16(rx), u16(ry), rz).map(s16), offset: offset.map(s16) };
}

function rowTimes(matrix: readonly number[], row: number, x: number, y: number, z: number): number {
  return q14(matrix[3 * row] * x + matrix[3 * row + 1] * y + matrix[3 * row + 2] * z);
}

export function compose(outer: FixedTransform, { matrix, offset: [x, y, z] }: FixedTransform): FixedTransform {
  return {
    matrix: matrix.map((_, index) => {
      const column = index % 3;
      return s16(rowTimes(outer.matrix, (index - column) / 3, matrix[column], matrix[column + 3], matrix[column + 6]));
    }),
    offset: outer.offset.map((start, row) => (rowTimes(outer.matrix, row, x, y, z) + start) | 0),
  };
}

export function invert({ matrix, offset }: FixedTransform): FixedTransform {
  const transposed = matrix.map((_, index) => matrix[(index % 3) * 3 + Math.floor(index / 3)]);
  const [x, y, z] = offset;
  return { matrix: transposed, offset: offset.map((_, row) => rowTimes(transposed, row, -x, -y, -z) | 0) };
}
