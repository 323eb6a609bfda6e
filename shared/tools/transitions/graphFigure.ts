import { rounded } from '../../base/math/scalar.ts';
import { type Vec3, vectorOf } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { moverOf } from '../../evaluate/holds.ts';
import { stageMatrix } from '../../evaluate/kinematics/forward.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import type { GraphFigure } from '../../runtime/controller/figure.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';

/** A rig's legs as a graph lists them: from the hind pair forward, left before right. */
export const graphLegs = memoize((rig: Rig): Limb[] =>
  legsOf(rig).length === 0
    ? []
    : rolesOf(rig)
        .legRows.flat()
        .filter((leg) => legsOf(rig).includes(leg))
        .reverse(),
);

/** For a skeleton in the rig's own space, whose bones go by `nameOf`. Null for a rig with no legs. */
export function graphFigure(rig: Rig, nameOf: (bone: number) => string): GraphFigure | null {
  if (graphLegs(rig).length === 0) return null;
  const rest = new Poser(rig);
  const tidied = (point: Vec3): Vec3 => vectorOf((axis) => rounded(point[axis], 6));
  return {
    stage: Array.from(stageMatrix(rig), (value) => rounded(value, 12)),
    size: rounded(sizeOf(rig), 6),
    hips: nameOf(moverOf(rig)),
    legs: graphLegs(rig).map(({ bones, end, tip, bend, contacts }) => ({
      bones: bones.map(nameOf),
      foot: nameOf(end),
      ankle: tidied(rest.point(tip)),
      bend: tidied(bend),
      sole: contacts.map((contact) => ({ bone: nameOf(contact.bone), point: tidied(rest.point(contact)) })),
    })),
  };
}

/** For the editor's skeleton, whose bones go by their numbers. */
export const editorFigure = memoize((rig: Rig) => graphFigure(rig, String));
