import { type Matrices, originOf } from '../../base/math/matrix.ts';
import { type Placement, placedPoint } from '../../base/math/placement.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { contactPlace } from '../../model/rig/skin.ts';
import { legsOf } from '../feet/legs.ts';

/** The points of a pose by which transitions are judged, in metres. */
export interface Figure {
  readonly joints: readonly Vec3[];
  /** For each leg, heel to toe. */
  readonly soles: readonly (readonly Vec3[])[];
}

/** A pose, given by its stage matrices, as it stands at a place on the floor. */
export function figureAt(rig: Rig, matrices: Matrices, place: Placement): Figure {
  return {
    joints: rig.bones.map((_, bone) => placedPoint(place, originOf(matrices, bone))),
    soles: legsOf(rig).map(({ contacts }) =>
      contacts.map((contact) => placedPoint(place, contactPlace(matrices, contact))),
    ),
  };
}
