import { transformPoint } from '../../base/math/matrix.ts';
import { fromBasis, invert } from '../../base/math/quaternion.ts';
import { cross, mean, type Vec3, ZERO } from '../../base/math/vector.ts';
import { restOrigins, stageMatrix } from '../../evaluate/kinematics/forward.ts';
import { chainFrom } from '../../evaluate/kinematics/paths.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { commonAncestor } from '../../model/rig/structure.ts';
import type { Anatomy } from './anatomy.ts';
import { classifyLimbs, limbLength } from './limbs.ts';

/** The CMU motion capture database stores inches times 0.45. */
export const METRES_PER_UNIT = {
  mm: 0.001,
  cm: 0.01,
  in: 0.0254,
  cmu: 0.0254 / 0.45,
  dm: 0.1,
  ft: 0.3048,
  m: 1,
} as const;
export type LengthUnit = keyof typeof METRES_PER_UNIT;

export interface Placing {
  /** A unit vector in the file's space. */
  readonly up: Vec3;
  readonly metresPerUnit: number;
  /** The corners of the boxes around its meshes at rest, in the file's space. */
  readonly bounds: readonly Vec3[];
  /** The body, if no limbs show a better one. */
  readonly mainBone: number;
}

/** The height of the soles. Meshes show it if they end near the feet; bones end a little above it. */
function floorHeight(rig: Rig, [legs]: Anatomy['limbs'], bounds: readonly Vec3[]): number {
  const at = restOrigins(rig);
  const lowest = (points: readonly Vec3[]): number => points.reduce((low, [, y]) => Math.min(low, y), Infinity);
  if (!legs) return lowest([...at, ...bounds]);
  const leg = limbLength(rig, legs[0]);
  const feet = legs.map(({ end }) => chainFrom(rig, end));
  const bones = lowest(feet.flat().map((bone) => at[bone]));
  const isSole = (height: number): boolean => height < bones + 0.03 * leg && height > bones - 0.3 * leg;
  if (isSole(lowest(bounds))) return lowest(bounds);
  return feet[0].length === 1 ? bones - 0.09 * leg : bones;
}

/** Stands a bare rig on the stage, facing forward, and gives it limbs and a body. */
export function placeOnStage(bare: Rig, anatomy: Anatomy, { up, metresPerUnit, bounds, mainBone }: Placing): Rig {
  const rotation = invert(fromBasis(anatomy.left, up, cross(anatomy.left, up)));
  const turned = { ...bare, stage: { rotation, metresPerUnit, offset: ZERO } };
  const floor = floorHeight(
    turned,
    anatomy.limbs,
    bounds.map((corner) => transformPoint(stageMatrix(turned), 0, corner)),
  );
  const [legs] = anatomy.limbs;
  const roots = anatomy.limbs.slice(0, 2).flatMap((pair) => pair.map(({ upper }) => restOrigins(turned)[upper]));
  const [x, , z] = mean(roots);
  // A figure that its author stood near the origin keeps its place along its length.
  const isNear = !legs || Math.abs(z) < 0.25 * limbLength(turned, legs[0]);
  const rig: Rig = { ...turned, stage: { ...turned.stage, offset: [0 - x, 0 - floor, isNear ? 0 : -z] } };
  const limbs = classifyLimbs(rig, anatomy.limbs);
  const body = commonAncestor(
    rig,
    limbs.map(({ root }) => root),
  );
  return { ...rig, limbs, body: body < 0 ? mainBone : body };
}

/** The unit that makes a length nearest to `usual` metres. */
export function likeliestUnit(length: number, usual: number): LengthUnit {
  const miss = (unit: LengthUnit): number => Math.abs(Math.log((length * METRES_PER_UNIT[unit]) / usual));
  return (Object.keys(METRES_PER_UNIT) as LengthUnit[]).reduce((best, unit) => (miss(unit) < miss(best) ? unit : best));
}
