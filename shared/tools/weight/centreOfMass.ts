import { type Matrices, pointInside, transformPoint } from '../../base/math/matrix.ts';
import { placedPoint } from '../../base/math/placement.ts';
import { add, distance, mix, scale, UP, type Vec3, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { standingHeight } from '../../evaluate/boneShapes.ts';
import { poseMatrices, restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { placementAt } from '../../evaluate/path.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import type { BonePoint, Rig } from '../../model/rig/rig.ts';
import type { Skin } from '../../model/rig/skin.ts';
import { limbOf } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { ballCentre, type Flesh, fleshOf } from './flesh.ts';
import { cellsOf, depthIn } from './hull.ts';

/** The centre of what one bone carries, and its share of the whole mass. */
export interface Mass extends BonePoint {
  readonly share: number;
}

/** In cubic metres, and in stage space at rest. */
interface Lump {
  readonly bone: number;
  readonly volume: number;
  readonly centre: Vec3;
}

/** The radii of a bare skeleton's parts, in heights of the figure. They give a person's usual shares of mass. */
const RADII = { trunk: 0.072, neck: 0.03, head: 0.06, leg: [0.044, 0.029, 0.024], other: [0.025, 0.021, 0.014] };

/** Where the flesh of several bones overlaps, they share it. */
function fleshLumps(rig: Rig, body: readonly Flesh[]): Lump[] {
  const centres = body.map((flesh) => ballCentre(flesh, restMatrices(rig)));
  return body.map(({ bone, hull, radius }, index) => {
    const near = body.filter(
      (other, at) => at !== index && distance(centres[at], centres[index]) < radius + other.radius,
    );
    const { cells, cellVolume } = cellsOf(hull);
    let [owned, moment] = [0, ZERO];
    for (const cell of cells) {
      const share = 1 / near.reduce((owners, other) => owners + Number(depthIn(other.hull, cell) >= 0), 1);
      owned += share;
      moment = add(moment, scale(cell, share));
    }
    return { bone, volume: owned * cellVolume, centre: scale(moment, 1 / (owned || 1)) };
  });
}

/** Rods along the trunk and the limbs, and a ball for the head. */
function skeletonLumps(rig: Rig): Lump[] {
  const [at, height] = [restOrigins(rig), standingHeight(rig)];
  const { pelvis, spine, neck, head } = rolesOf(rig);
  const rod = (bone: number, end: Vec3, radius: number): Lump => ({
    bone,
    volume: Math.PI * (radius * height) ** 2 * distance(at[bone], end),
    centre: mix(at[bone], end, 0.45),
  });
  const line = [pelvis, ...spine, ...neck, head].filter((bone) => bone >= 0);
  const trunk = line
    .slice(0, -1)
    .map((bone, index) => rod(bone, at[line[index + 1]], neck.includes(bone) ? RADII.neck : RADII.trunk));
  const skull = head < 0 ? [] : [rod(head, add(at[head], scale(UP, (4 / 3) * RADII.head * height)), RADII.head)];
  const limbs = rig.limbs.flatMap(({ kind, bones, tip }) => {
    const ends = [...bones.slice(1).map((bone) => at[bone]), transformPoint(restMatrices(rig), tip.bone, tip.point)];
    const radii = RADII[kind === 'leg' ? 'leg' : 'other'];
    return bones.map((bone, index) => rod(bone, ends[index], radii[Math.min(index, radii.length - 1)]));
  });
  const lumps = [...trunk, ...skull, ...limbs];
  if (lumps.some(({ volume }) => volume > 0)) return lumps;
  return at.flatMap((centre, bone) => (limbOf(rig, bone) ? [] : [{ bone, volume: 1, centre }]));
}

const massesBySkin = memoize((rig: Rig) =>
  memoize((skin: Skin): readonly Mass[] => {
    const solid = fleshLumps(rig, fleshOf(rig, skin));
    const lumps = (solid.some(({ volume }) => volume > 0) ? solid : skeletonLumps(rig)).filter(
      ({ volume }) => volume > 0,
    );
    const total = lumps.reduce((sum, { volume }) => sum + volume, 0);
    return lumps.map(({ bone, volume, centre }) => ({
      bone,
      point: pointInside(restMatrices(rig), bone, centre),
      share: volume / total,
    }));
  }),
);

/** How a figure of even density is spread over its bones: by the volume inside its skin, or else by its skeleton. */
export function massesOf(rig: Rig, skin: Skin): readonly Mass[] {
  return massesBySkin(rig)(skin);
}

/** In stage space. */
export function centreOfMass(masses: readonly Mass[], matrices: Matrices): Vec3 {
  return masses.reduce(
    (sum, { bone, point, share }) => add(sum, scale(transformPoint(matrices, bone, point), share)),
    ZERO,
  );
}

/** Where the centre of mass is in the world after `elapsed` ms of playback. */
export function centreAt(sequence: Sequence, skin: Skin, elapsed: number): Vec3 {
  const { rig } = sequence;
  const centre = centreOfMass(massesOf(rig, skin), poseMatrices(rig, sampleTime(sequence, elapsed)));
  return placedPoint(placementAt(sequence, elapsed), centre);
}
