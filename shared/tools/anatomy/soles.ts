import { createMatrices, pointInside, premultiply, writeTransform } from '../../base/math/matrix.ts';
import { fromAxisAngle, rotate } from '../../base/math/quaternion.ts';
import { range, spreadFrames } from '../../base/math/scalar.ts';
import { distance, dot, LEFT, mean, ONE, subtract, type Vec3 } from '../../base/math/vector.ts';
import { restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import { chainFrom } from '../../evaluate/kinematics/longestBranches.ts';
import { type Chain, hasEndBone, jointPoints } from '../../model/rig/limb.ts';
import type { ContactPoint, Rig } from '../../model/rig/rig.ts';
import { contactOfVertex, contactPlace, ownerOf, type Skin, skinPoint } from '../../model/rig/skin.ts';
import { childrenOf, subtree } from '../../model/rig/structure.ts';
import { best, pathLength } from './survey.ts';

const MAX_POINTS = 20;
/** The vertices of one foot that are tried. */
const MAX_VERTICES = 1500;
/** As a share of the leg's length: a sole this close to the skin needs no more points. */
const CLOSE_ENOUGH = 5e-4;
/** In degrees: the foot's tilt toward its toes and to its side, and the bend of the toes, at which it is fitted. */
const PITCHES = [-50, -30, -15, -5, 0, 5, 15, 30, 45, 60, 80, 100];
const ROLLS = [-55, -30, -12, 0, 12, 30, 55];
const TOE_BENDS = [0, 25, 50, -20];
const DEGREE = Math.PI / 180;

export function restReach(rig: Rig, chain: Chain): number {
  return pathLength(jointPoints(chain).map((joint) => contactPlace(restMatrices(rig), joint)));
}

/** Heel, ball and toe tip on the floor, for a foot with no skin. One with no toe bones is given a usual length. */
export function guessedSole(rig: Rig, chain: Chain, isPaw: boolean): ContactPoint[] {
  const at = restOrigins(rig);
  const leg = restReach(rig, chain);
  const foot = hasEndBone(chain) ? chainFrom(rig, chain.end) : [chain.end];
  const under = (bone: number, [x, , z]: Vec3, ahead: number): ContactPoint => ({
    bone,
    point: pointInside(restMatrices(rig), bone, [x, 0, z + ahead]),
  });
  const ankle = hasEndBone(chain) ? at[chain.end] : contactPlace(restMatrices(rig), chain.tip);
  const last = foot.length > 1 ? at[foot[foot.length - 1]] : ankle;
  const toe = foot.length > 2 || rig.look.kind === 'model' ? (foot[1] ?? chain.end) : chain.end;
  if (isPaw) return [under(toe, last, -0.03 * leg), under(toe, last, 0.08 * leg)];
  const heel = under(chain.end, ankle, -0.07 * leg);
  const tip = under(toe, last, Math.max(0.22 * leg - (last[2] - ankle[2]), 0));
  return toe === chain.end ? [heel, tip] : [heel, under(chain.end, at[toe], 0), tip];
}

/** The vertices of the foot, and those of the bone above it that are as low. */
export function footVertices(rig: Rig, skin: Skin, chain: Chain): number[] {
  const rest = restMatrices(rig);
  const foot = new Set(hasEndBone(chain) ? subtree(rig, chain.end) : []);
  const shin = new Set(subtree(rig, chain.bones[chain.bones.length - 1]));
  const all = range(skin.count).filter((vertex) => foot.has(ownerOf(skin, vertex)) || shin.has(ownerOf(skin, vertex)));
  const heights = all.map((vertex) => skinPoint(skin, vertex, rest)[1]);
  const lowest = heights.reduce((a, b) => Math.min(a, b), Infinity);
  const hasOwn = all.some((vertex) => foot.has(ownerOf(skin, vertex)));
  const low = lowest + (hasOwn ? 0.08 : 0.15) * restReach(rig, chain);
  return all.filter((vertex, index) => foot.has(ownerOf(skin, vertex)) || heights[index] <= low);
}

/** The vertices' places at rest, and with the toes bent by each of some angles. */
function bentFeet(rig: Rig, skin: Skin, chain: Chain, vertices: readonly number[]): Vec3[][] {
  const toes = hasEndBone(chain) ? childrenOf(rig.bones)[chain.end] : [];
  const turn = createMatrices(1);
  return TOE_BENDS.slice(0, toes.length > 0 ? undefined : 1).map((degrees) => {
    const matrices = restMatrices(rig).slice();
    const rotation = fromAxisAngle(LEFT, -degrees * DEGREE);
    for (const toe of toes) {
      const pivot = restOrigins(rig)[toe];
      writeTransform(turn, 0, { translation: subtract(pivot, rotate(rotation, pivot)), rotation, scale: ONE });
      for (const bone of subtree(rig, toe)) premultiply(matrices, bone, turn, 0);
    }
    return vertices.map((vertex) => skinPoint(skin, vertex, matrices));
  });
}

/** The way to the floor, as a foot sees it that is tilted toward its toes and to its side. */
function downFor(pitch: number, roll: number): Vec3 {
  const [along, sideways] = [pitch * DEGREE, roll * DEGREE];
  return [Math.sin(sideways), -Math.cos(along) * Math.cos(sideways), Math.sin(along) * Math.cos(sideways)];
}

/**
 * The few vertices of a foot that are lowest however it tilts and its toes bend, heel first and toe tip last. None if the
 * foot has no skin.
 */
export function fittedSole(rig: Rig, skin: Skin, chain: Chain): ContactPoint[] {
  const all = footVertices(rig, skin, chain);
  if (all.length === 0) return [];
  const vertices = spreadFrames(all.length - 1, MAX_VERTICES).map((index) => all[index]);
  const feet = bentFeet(rig, skin, chain, vertices);
  const [places] = feet;
  const reach = restReach(rig, chain);
  const trials = feet.flatMap((foot) =>
    PITCHES.flatMap((pitch) =>
      ROLLS.map((roll) => {
        const down = downFor(pitch, roll);
        const depths = foot.map((place) => dot(place, down));
        const lowest = depths.indexOf(Math.max(...depths));
        // A foot is seldom on its edge, so an error there counts for less.
        return { depths, lowest, weight: 1 / (1 + (roll / 20) ** 2 + (pitch / 70) ** 2) };
      }),
    ),
  );
  // The heel and the toe tip give the foot its direction, so of equals the one nearest to its middle is taken.
  const middle = mean(places)[0];
  const endToward = (pitch: number): number =>
    best(
      range(places.length),
      (index) => dot(places[index], downFor(pitch, 0)) - 0.1 * Math.abs(places[index][0] - middle),
    ) ?? 0;
  const [heel, tip] = [endToward(-20), endToward(25)];
  const chosen = new Set([heel, tip, trials[PITCHES.indexOf(0) * ROLLS.length + ROLLS.indexOf(0)].lowest]);
  const errorOf = ({ depths, lowest, weight }: (typeof trials)[number]): number =>
    weight * (depths[lowest] - Math.max(...[...chosen].map((index) => depths[index])));
  while (chosen.size < MAX_POINTS) {
    const worst = best(trials, errorOf);
    if (!worst || errorOf(worst) < CLOSE_ENOUGH * reach) break;
    chosen.add(worst.lowest);
  }
  const between = [...chosen]
    .filter((index) => index !== heel && index !== tip)
    .sort((a, b) => places[a][2] - places[b][2]);
  return [...new Set([heel, ...between, tip])].map((index) => contactOfVertex(skin, vertices[index]));
}

/** From the skin where the foot has one. */
export function soleOf(rig: Rig, skin: Skin, chain: Chain, isPaw: boolean): ContactPoint[] {
  const fitted = fittedSole(rig, skin, chain);
  return fitted.length > 0 ? fitted : guessedSole(rig, chain, isPaw);
}

/** Whether a sole is still the one that `guessedSole` gives, which nobody has corrected. */
export function isGuessed(rig: Rig, leg: Chain & { readonly contacts: readonly ContactPoint[] }): boolean {
  const places = (sole: readonly ContactPoint[]): Vec3[] =>
    sole.map((contact) => contactPlace(restMatrices(rig), contact));
  const given = places(leg.contacts);
  return [false, true].some((isPaw) => {
    const guess = places(guessedSole(rig, leg, isPaw));
    return (
      guess.length === given.length &&
      guess.every((place, index) => distance(place, given[index]) < 1e-3 * restReach(rig, leg))
    );
  });
}
