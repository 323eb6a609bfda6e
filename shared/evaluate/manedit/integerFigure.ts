import { range } from '../../base/math/scalar.ts';
import type { Axis, Vec3 } from '../../base/math/vector.ts';
import { CLASSIC_RIG, JOINT_PAIRS } from '../../model/rig/classic.ts';
import { PAIR_COUNT, ROOT_VALUES } from './rotFile.ts';

/** 3×3, row by row, scaled by 1024, acting on column vectors. */
export type IntegerMatrix = readonly number[];

export const MATRIX_ONE = 1024;
const IDENTITY: IntegerMatrix = [MATRIX_ONE, 0, 0, 0, MATRIX_ONE, 0, 0, 0, MATRIX_ONE];

/** `angle` is in radians × 1024. */
function rotation(axis: Axis, angle: number): IntegerMatrix {
  const cosine = Math.trunc(Math.cos(angle / 1024) * MATRIX_ONE);
  const sine = Math.trunc(Math.sin(angle / 1024) * MATRIX_ONE);
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const matrix = [...IDENTITY];
  matrix[u * 3 + u] = cosine;
  matrix[u * 3 + v] = -sine;
  matrix[v * 3 + u] = sine;
  matrix[v * 3 + v] = cosine;
  return matrix;
}

function rowTimes(matrix: IntegerMatrix, row: number, x: number, y: number, z: number): number {
  return (matrix[row * 3] * x + matrix[row * 3 + 1] * y + matrix[row * 3 + 2] * z) >> 10;
}

function product(a: IntegerMatrix, b: IntegerMatrix): IntegerMatrix {
  return range(9).map((at) => rowTimes(a, Math.floor(at / 3), b[at % 3], b[3 + (at % 3)], b[6 + (at % 3)]));
}

/** The twelve joint matrices, by pair number, of a pose in evaluator order. */
export function jointMatrices(pose: readonly number[]): IntegerMatrix[] {
  return JOINT_PAIRS.map(([, secondAxis], pair) => {
    const second = rotation(secondAxis, pose[ROOT_VALUES + PAIR_COUNT + pair]);
    return product(rotation(0, pose[ROOT_VALUES + pair]), pair === 0 ? product(second, rotation(2, pose[2])) : second);
  });
}

export interface PlacedPart {
  readonly matrix: IntegerMatrix;
  /** In 1/1024 m. */
  readonly origin: Vec3;
}

const PAIR_OF_BONE = CLASSIC_RIG.bones.map(({ name }) => JOINT_PAIRS.findIndex(([part]) => part === name));

/** Each bone of the classic rig, the body frame first, where MANEDIT puts it. */
export function placeParts(joints: readonly IntegerMatrix[], height: number): PlacedPart[] {
  const parts: PlacedPart[] = [{ matrix: joints[0], origin: [0, 0, height] }];
  for (const { parent, translation } of CLASSIC_RIG.bones.slice(1)) {
    const { matrix, origin } = parts[parent];
    const along = (row: Axis): number => origin[row] + rowTimes(matrix, row, ...translation);
    parts.push({
      matrix: product(matrix, joints[PAIR_OF_BONE[parts.length]] ?? IDENTITY),
      origin: [along(0), along(1), along(2)],
    });
  }
  return parts;
}
