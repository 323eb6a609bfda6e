import { MATRIX_SIZE, type Transform } from '../../base/math/matrix.ts';
import { fromBasis } from '../../base/math/quaternion.ts';
import { AXES, cross, dot, length, normalize, scale, UNIT_VECTORS, type Vec3 } from '../../base/math/vector.ts';

/** The first direction that is not zero, as a unit vector. */
function firstDirection(candidates: readonly Vec3[]): Vec3 {
  return candidates.map((vector) => (length(vector) > 1e-6 ? normalize(vector) : null)).find(Boolean) as Vec3;
}

/**
 * Splits one of a run of column-major 4×4 matrices into translation, rotation and scale. Shear is dropped, a mirror
 * shows as a negative X scale, and axes that are scaled to nothing still get a rotation.
 */
export function decomposeMatrix(matrices: ArrayLike<number>, index = 0): Transform {
  const column = (number: number): Vec3 => {
    const at = index * MATRIX_SIZE + number * 4;
    return [matrices[at], matrices[at + 1], matrices[at + 2]];
  };
  const columns = AXES.map(column);
  const sign = dot(columns[0], cross(columns[1], columns[2])) < 0 ? -1 : 1;
  const [alongX, alongY, alongZ] = [scale(columns[0], sign), columns[1], columns[2]].map(normalize);
  const acrossX = [alongZ, ...UNIT_VECTORS].map((other) => cross(alongY, other));
  const x = firstDirection([alongX, ...acrossX, ...UNIT_VECTORS.map((unit) => cross(unit, alongZ)), UNIT_VECTORS[0]]);
  const z = firstDirection([alongY, cross(alongZ, x), UNIT_VECTORS[1], UNIT_VECTORS[2]].map((y) => cross(x, y)));
  return {
    translation: column(3),
    rotation: fromBasis(x, cross(z, x), z),
    scale: [sign * length(columns[0]), length(columns[1]), length(columns[2])],
  };
}
