import { InputError } from '../../base/errors.ts';
import type { Quat } from '../../base/math/quaternion.ts';
import { mean, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { chainFrom, longestPaths } from '../../evaluate/kinematics/paths.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import type { Limb, LimbKind, Rig, Side } from '../../model/rig/rig.ts';
import { childrenOf, commonAncestor, limbOf, lineage } from '../../model/rig/structure.ts';

/** The parts by which two rigs are matched. Lists of two go right, left. */
export interface Humanoid {
  readonly rest: Poser;
  /** By bone, in stage space. */
  readonly restRotations: readonly Quat[];
  readonly arms: readonly Limb[];
  readonly legs: readonly Limb[];
  /** The bone that carries the legs. */
  readonly pelvis: number;
  /** From the body down to the bone that carries the arms. */
  readonly spine: readonly number[];
  /** From the bone that carries the arms down to the head. */
  readonly neck: readonly number[];
  /** Hip to ankle, in metres. */
  readonly legLength: number;
}

function limbsOf(rig: Rig, kind: LimbKind): Limb[] {
  return (['right', 'left'] as Side[]).flatMap(
    (side) => rig.limbs.find((limb) => limb.kind === kind && limb.side === side) ?? [],
  );
}

/** Two arms and two legs, and no more legs than that. */
export function isHumanoid(rig: Rig): boolean {
  const legCount = rig.limbs.filter(({ kind }) => kind === 'leg').length;
  return limbsOf(rig, 'arm').length === 2 && limbsOf(rig, 'leg').length === 2 && legCount === 2;
}

function neckOf(rig: Rig, chest: number): number[] {
  const named = rig.bones.findIndex(
    ({ name }, bone) => /head/i.test(name) && lineage(rig, bone).slice(1).includes(chest),
  );
  if (named >= 0) return pathDown(rig, chest, named);
  const paths = longestPaths(rig);
  const [first] = childrenOf(rig.bones)
    [chest].filter((bone) => !limbOf(rig, bone))
    .sort((a, b) => paths[b].length - paths[a].length);
  return [chest, ...(first === undefined ? [] : chainFrom(rig, first).slice(0, 2))];
}

/** From a bone to one below it, both included. Just the lower one, if the other is not above it. */
function pathDown(rig: Rig, from: number, to: number): number[] {
  const line = lineage(rig, to);
  return line.slice(0, Math.max(line.indexOf(from), 0) + 1).reverse();
}

/** @throws InputError for a rig that is not humanoid. */
export const humanoidOf = memoize((rig: Rig): Humanoid => {
  if (!isHumanoid(rig)) {
    throw new InputError(
      `Retargeting needs two arms and two legs, which "${rig.name}" does not have. Check its limbs in the rig set-up.`,
    );
  }
  const [arms, legs] = [limbsOf(rig, 'arm'), limbsOf(rig, 'leg')];
  const [chest, pelvis] = [arms, legs].map((limbs) =>
    Math.max(
      commonAncestor(
        rig,
        limbs.map(({ root }) => root),
      ),
      rig.body,
    ),
  );
  const rest = new Poser(rig);
  return {
    rest,
    restRotations: rig.bones.map((_, bone) => rest.rotation(bone)),
    arms,
    legs,
    pelvis,
    spine: pathDown(rig, rig.body, chest),
    neck: neckOf(rig, chest),
    legLength: (limbShape(rig, legs[0]).reach + limbShape(rig, legs[1]).reach) / 2,
  };
});

/** Midway between the hips, or between the shoulders. */
export function centreOf(poser: Poser, limbs: readonly Limb[]): Vec3 {
  return mean(limbs.map(({ bones }) => poser.origin(bones[0])));
}

/** The two built-in figures have the same bones, of the same sizes. */
export function areMannequins(a: Rig, b: Rig): boolean {
  return a.look.kind === 'mannequin' && b.look.kind === 'mannequin';
}
