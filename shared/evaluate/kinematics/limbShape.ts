import { invert, rotate } from '../../base/math/quaternion.ts';
import {
  cross,
  distance,
  dot,
  length,
  normalize,
  scale,
  subtract,
  UNIT_VECTORS,
  type Vec3,
} from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { jointPoints } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { Poser } from './poser.ts';

/** What a limb's rest pose says about how it moves. Directions are unit vectors. */
export interface LimbShape {
  /** The knee's or elbow's axis in the first bone's space: the way it points × the way the limb runs. */
  readonly hinge: Vec3;
  /** For each joint below the first, the axis about which it folds, in the space of the bone above it. */
  readonly folds: readonly Vec3[];
  /** The middle of the limb's range of directions, in the space of the first bone's parent. */
  readonly neutral: Vec3;
  /** Heel to toe, or wrist to fingers, in the end bone's space. */
  readonly lengthwise: Vec3;
  /** From hip to ankle when every joint is straight, in metres. */
  readonly reach: number;
}

/** The sine of the least angle, 10°, at which a joint at rest shows the way that it folds. */
const CLEARLY_BENT = 0.17;

/** From each point to the next. */
export function segmentsOf(points: readonly Vec3[]): Vec3[] {
  return points.slice(1).map((point, index) => subtract(point, points[index]));
}

const shapes = memoize((rig: Rig) => {
  const rest = new Poser(rig);
  const inSpaceOf = (bone: number, direction: Vec3): Vec3 => rotate(invert(rest.rotation(bone)), normalize(direction));
  return memoize((limb: Limb): LimbShape => {
    const { bones, bend, kind } = limb;
    const joints = jointPoints(limb).map((joint) => rest.point(joint));
    const segments = segmentsOf(joints).map(normalize);
    const direction = normalize(subtract(joints[bones.length], joints[0]));
    const pointing = [bend, ...UNIT_VECTORS].find((way) => Math.abs(dot(way, direction)) < 0.99) ?? bend;
    const hinge = cross(pointing, direction);
    const sole = limb.contacts.map((contact) => rest.point(contact));
    return {
      hinge: inSpaceOf(bones[0], hinge),
      folds: bones.slice(1).map((_, above) => {
        const bent = cross(segments[above], segments[above + 1]);
        // A straight leg folds in a zigzag, and anything else in an arc.
        const usual = scale(hinge, kind === 'leg' && above % 2 === 1 ? -1 : 1);
        return inSpaceOf(bones[above], length(bent) > CLEARLY_BENT ? bent : usual);
      }),
      neutral: inSpaceOf(rig.bones[bones[0]].parent, kind === 'arm' ? subtract(direction, bend) : direction),
      lengthwise: inSpaceOf(limb.end, sole.length > 1 ? subtract(sole[sole.length - 1], sole[0]) : direction),
      reach: joints.slice(1).reduce((sum, joint, index) => sum + distance(joint, joints[index]), 0),
    };
  });
});

export function limbShape(rig: Rig, limb: Limb): LimbShape {
  return shapes(rig)(limb);
}
