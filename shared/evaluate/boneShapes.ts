import { axisOf, originOf, transformPoint } from '../base/math/matrix.ts';
import { clamp, range } from '../base/math/scalar.ts';
import { add, cross, length, mix, normalize, scale, subtract, type Vec3, ZERO } from '../base/math/vector.ts';
import { memoize } from '../base/memoize.ts';
import { figureBone } from '../model/rig/figure.ts';
import type { Rig, Side } from '../model/rig/rig.ts';
import { lineage } from '../model/rig/structure.ts';
import { restMatrices } from './kinematics/forward.ts';

/** A bone as a rod, for drawing and picking it. */
export interface BoneShape {
  readonly bone: number;
  /** In the bone's space. */
  readonly from: Vec3;
  readonly to: Vec3;
  /** In metres. */
  readonly radius: number;
}

function rod(part: string, from: Vec3, to: Vec3, radius: number): BoneShape {
  return { bone: figureBone(part), from, to, radius };
}

function mannequinLimbs(side: Side): BoneShape[] {
  return [
    rod(`${side}UpperArm`, ZERO, [0, 0, -327], 0.045),
    rod(`${side}Forearm`, ZERO, [0, 0, -245], 0.038),
    rod(`${side}Hand`, ZERO, [0, 0, -110], 0.033),
    rod(`${side}Thigh`, ZERO, [0, 0, -471], 0.068),
    rod(`${side}Shin`, ZERO, [0, 0, -440], 0.05),
    rod(`${side}Foot`, [0, -45, -105], [0, 185, -108], 0.036),
  ];
}

const MANNEQUIN_SHAPES: readonly BoneShape[] = [
  rod('pelvis', [0, 0, 20], [0, 0, 92], 0.1),
  rod('torso', [0, 0, 40], [0, 0, 260], 0.115),
  rod('head', [0, 10, 30], [0, 10, 60], 0.09),
  ...mannequinLimbs('right'),
  ...mannequinLimbs('left'),
];

/** The greatest reach of the rest pose above the floor or along it, in metres: what views and handles are sized by. */
export const standingHeight = memoize((rig: Rig): number => {
  const rest = restMatrices(rig);
  const points =
    rig.look.kind === 'mannequin'
      ? [transformPoint(rest, figureBone('head'), [0, 0, 146])]
      : range(rig.bones.length).map((bone) => scale(originOf(rest, bone), 1.08));
  const spread = (axis: number): number =>
    Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis]));
  const height = Math.max(...points.map((point) => point[1]), 0.8 * spread(0), 0.8 * spread(2));
  return height > 1e-6 ? height : 1;
});

/** A rod from each bone to each of its children, and a stub for a bone with none. */
export const boneShapes = memoize((rig: Rig): readonly BoneShape[] => {
  if (rig.look.kind === 'mannequin') return MANNEQUIN_SHAPES;
  const height = standingHeight(rig);
  // A root on the floor only carries the body, and a rod up from it would look like a third leg.
  const carriers = new Set(lineage(rig, rig.body).slice(1));
  return range(rig.bones.length).flatMap((bone): BoneShape[] => {
    const metresPerUnit = length(axisOf(restMatrices(rig), bone, 1)) || 1;
    const tips = rig.bones.filter(({ parent, translation }) => parent === bone && length(translation) > 0);
    if (tips.length === 0 || carriers.has(bone))
      return [{ bone, from: ZERO, to: [0, (0.012 * height) / metresPerUnit, 0], radius: 0.004 * height }];
    return tips.map(({ translation }) => ({
      bone,
      from: ZERO,
      to: translation,
      radius: clamp(0.1 * length(translation) * metresPerUnit, 0.003 * height, 0.02 * height),
    }));
  });
});

/** Two four-sided pyramids base to base, widest at `waist` of the way along. */
export function spindle(start: Vec3, end: Vec3, waist: number, radius: number): Vec3[] {
  const along = normalize(subtract(end, start));
  const across = normalize(cross(along, Math.abs(along[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
  const through = cross(along, across);
  const ring = [across, through, scale(across, -1), scale(through, -1)].map((outward) =>
    add(mix(start, end, waist), scale(outward, radius)),
  );
  return ring.flatMap((corner, index) => {
    const next = ring[(index + 1) % ring.length];
    return [start, next, corner, end, corner, next];
  });
}
