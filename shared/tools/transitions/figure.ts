import { originOf, rotationOf, transformPoint } from '../../base/math/matrix.ts';
import { moveBetween, moved, ORIGIN, type Placement } from '../../base/math/placement.ts';
import { headingOf, invert, multiply } from '../../base/math/quaternion.ts';
import { subtract, type Vec3 } from '../../base/math/vector.ts';
import { poseMatrices, restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { PoseValues, Rig } from '../../model/rig/rig.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';

/** A body that has turned or moved less than this is only swaying: radians, and metres for a person. */
const SWAY = { heading: Math.PI / 6, distance: 0.4 };

/** The points of a pose by which transitions are judged, in stage space. */
export interface Figure {
  readonly joints: readonly Vec3[];
  /** For each leg, heel to toe. */
  readonly soles: readonly (readonly Vec3[])[];
  /** Where the pose itself has carried the body, as a turn or a take with travel does. */
  readonly footing: Placement;
}

export function figureOf(rig: Rig, values: PoseValues): Figure {
  const matrices = poseMatrices(rig, values);
  const joints = rig.bones.map((_, bone) => originOf(matrices, bone));
  const soles = legsOf(rig).map(({ contacts }) =>
    contacts.map(({ bone, point }) => transformPoint(matrices, bone, point)),
  );
  if (rig.body < 0) return { joints, soles, footing: ORIGIN };
  const [x, , z] = subtract(joints[rig.body], originOf(restMatrices(rig), rig.body));
  const heading = headingOf(multiply(rotationOf(matrices, rig.body), invert(rotationOf(restMatrices(rig), rig.body))));
  const sways = Math.abs(heading) < SWAY.heading && Math.hypot(x, z) < SWAY.distance * sizeOf(rig);
  return { joints, soles, footing: sways ? ORIGIN : { x, z, heading } };
}

/** The figure as it stands after a move over the floor. */
export function movedFigure(figure: Figure, move: Placement): Figure {
  const place = ([x, y, z]: Vec3): Vec3 => {
    const point = moved(move, { x, z, heading: 0 });
    return [point.x, y, point.z];
  };
  return {
    joints: figure.joints.map(place),
    soles: figure.soles.map((sole) => sole.map(place)),
    footing: moved(move, figure.footing),
  };
}

export function undone(move: Placement): Placement {
  return moveBetween(move, ORIGIN);
}
