import { distance, mean, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { type Roles, rolesOf } from '../../evaluate/kinematics/roles.ts';
import { endPoint, limbsOfKind } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, commonAncestor, lineage } from '../../model/rig/structure.ts';

/** What retargeting needs to know of a rig that has legs. */
export interface Figure extends Roles {
  readonly rig: Rig;
  readonly rest: Poser;
  readonly legs: readonly Limb[];
  /** The lowest bone that carries both the pelvis and the chest. */
  readonly hub: number;
  /** The bone that moves the hub about: itself, or the nearest above it with move channels. */
  readonly mover: number;
  /** The limbs at the trunk's upper or front end: arms, wings or front legs. */
  readonly forelimbs: readonly Limb[];
  /** The mean `standingLength` of the legs. */
  readonly legLength: number;
}

/** A leg of two bones that rests at less than this share of its reach is crouched by nature. */
const MIN_UPRIGHT_SPAN = 0.85;

export function canTurn(rig: Rig, bone: number): boolean {
  return channelsOfKind(rig, bone, 'rotate').length > 0;
}

/** Whether a bone can go anywhere. The classic figure's body only rises and falls. */
export function canMove(rig: Rig, bone: number): boolean {
  return channelsOfKind(rig, bone, 'move').length === 3;
}

function restSpan({ rest }: Pick<Figure, 'rest'>, leg: Limb): number {
  return distance(rest.origin(leg.bones[0]), rest.point(leg.tip));
}

/** Whether a leg stands straight under its hip, as a person's does, however it was modelled. Any other keeps its rest stance. */
export function isUpright(figure: Pick<Figure, 'rig' | 'rest' | 'legRows'>, leg: Limb): boolean {
  const { rig, legRows } = figure;
  const isStraight = restSpan(figure, leg) > MIN_UPRIGHT_SPAN * limbShape(rig, leg).reach;
  return legRows.length === 1 && leg.bones.length <= 2 && isStraight;
}

/** From hip to ankle when the figure stands, in metres. */
export function standingLength(figure: Pick<Figure, 'rig' | 'rest' | 'legRows'>, leg: Limb): number {
  return isUpright(figure, leg) ? limbShape(figure.rig, leg).reach : restSpan(figure, leg);
}

/** From the hip to the foot when the figure stands. */
export function stanceOf(figure: Figure, leg: Limb): Vec3 {
  if (isUpright(figure, leg)) {
    const [tip, end] = [leg.tip, endPoint(leg)].map((point) => figure.rest.point(point));
    return [0, end[1] - tip[1] - standingLength(figure, leg), 0];
  }
  const [hip, foot] = [figure.rest.origin(leg.bones[0]), figure.rest.point(endPoint(leg))];
  return [foot[0] - hip[0], foot[1] - hip[1], foot[2] - hip[2]];
}

/** The height of a row of legs' hips when the figure stands. */
export function standingHipHeight(figure: Figure, row: readonly Limb[]): number {
  const heights = row.map((leg) => figure.rest.point(endPoint(leg))[1] - stanceOf(figure, leg)[1]);
  return heights.reduce((sum, height) => sum + height, 0) / row.length;
}

/** Midway between some limbs' hips or shoulders. */
export function centreOf(poser: Poser, limbs: readonly Limb[]): Vec3 {
  return mean(limbs.map(({ bones }) => poser.origin(bones[0])));
}

export const figureOf = memoize((rig: Rig): Figure => {
  const roles = rolesOf(rig);
  const { pelvis, chest, legRows } = roles;
  const legs = legRows.flat();
  const posed = { ...roles, rig, rest: new Poser(rig) };
  const hub = Math.max(commonAncestor(rig, [pelvis, chest]), rig.body);
  const upper = [limbsOfKind(rig, 'arm'), limbsOfKind(rig, 'wing'), legRows.length > 1 ? legRows[0] : []];
  return {
    ...posed,
    legs,
    hub,
    mover: lineage(rig, hub).find((bone) => channelsOfKind(rig, bone, 'move').length > 0) ?? rig.body,
    forelimbs: upper.find((limbs) => limbs.length > 0) ?? [],
    legLength: legs.reduce((sum, leg) => sum + standingLength(posed, leg), 0) / legs.length,
  };
});

/** The two built-in figures have the same bones, of the same sizes. */
export function areMannequins(a: Rig, b: Rig): boolean {
  return a.look.kind === 'mannequin' && b.look.kind === 'mannequin';
}
