import { axisOf, type Matrices, orientationOf, pointInside, type Transform, transformPoint } from './matrix.ts';
import { type Placement, placedPoint } from './placement.ts';
import { fromAxisAngle, invert, multiply, normalizeQuat } from './quaternion.ts';
import { length, scale, UP } from './vector.ts';

/** The space that a bone moves in, as the matrix from there to the stage. */
type Space = readonly [matrices: Matrices, index: number];

/** A bone's transform in the space `from`, moved over the floor of the stage, as a transform in the space `to`. */
export function movedLocal(local: Transform, move: Placement, from: Space, to: Space): Transform {
  const turn = [invert(orientationOf(...to)), fromAxisAngle(UP, move.heading), orientationOf(...from)].reduce(multiply);
  const rotation = normalizeQuat(multiply(turn, local.rotation));
  const growth = length(axisOf(...from, 0)) / length(axisOf(...to, 0));
  return {
    translation: pointInside(...to, placedPoint(move, transformPoint(...from, local.translation))),
    // A space that is scaled to nothing has no directions.
    rotation: Number.isNaN(rotation[3]) ? local.rotation : rotation,
    scale: Number.isFinite(growth) ? scale(local.scale, growth) : local.scale,
  };
}
