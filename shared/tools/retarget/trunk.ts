import {
  fromAxisAngle,
  IDENTITY,
  multiply,
  type Quat,
  rotate,
  shortestTurn,
  slerp,
} from '../../base/math/quaternion.ts';
import { clamp, smoothStep } from '../../base/math/scalar.ts';
import { add, cross, LEFT, length, normalize, scale, subtract, UP, type Vec3 } from '../../base/math/vector.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { canTurn, centreOf, type Figure, figureOf, standingHipHeight, standingLength } from './figure.ts';
import type { Match } from './match.ts';
import { followChain, levelled, setTurn, uprightness } from './turns.ts';

/** Hips that are wider than the source's by more than this, to scale, sway less. */
const MAX_HIP_RATIO = 2;

export function spineOf({ pelvis, spine }: Figure): number[] {
  return [pelvis, ...spine];
}

export function neckOf({ chest, neck, head }: Figure): number[] {
  return head < 0 ? [chest] : [chest, ...neck, head];
}

/** From between the hindmost hips to between the shoulders. */
export function trunkOf(poser: Poser): Vec3 {
  const { forelimbs, legRows, chest } = figureOf(poser.rig);
  const top = forelimbs.length > 0 ? centreOf(poser, forelimbs) : poser.origin(chest);
  return subtract(top, centreOf(poser, legRows[legRows.length - 1]));
}

/** The trunk as one rigid part: it faces between the hips and the chest, and leans as the line between them does. */
export function trunkTurn(poser: Poser): Quat {
  const { pelvis, chest, rest } = figureOf(poser.rig);
  const facing = slerp(turnFromRest(poser, pelvis), turnFromRest(poser, chest), 0.5);
  return multiply(shortestTurn(rotate(facing, trunkOf(rest)), trunkOf(poser)), facing);
}

function hipWidth({ rest, legRows }: Figure): number {
  const across = legRows[legRows.length - 1].map(({ bones }) => rest.origin(bones[0])[0]);
  return Math.max(...across) - Math.min(...across);
}

/** Wide hips on short legs roll and twist less, or each sway would lift a foot off the floor. */
function pelvisTurn({ from, to, size }: Match, source: Poser): Quat {
  const turn = turnFromRest(source, from.pelvis);
  const spared = 1 - (MAX_HIP_RATIO * size * hipWidth(from)) / hipWidth(to);
  if (!(spared > 0)) return turn;
  const squared = shortestTurn(rotate(turn, LEFT), rotate(levelled(trunkTurn(source)), LEFT));
  return multiply(slerp(IDENTITY, squared, spared * uprightness(turn)), turn);
}

function turnTrunk(match: Match, source: Poser, target: Poser): void {
  const { from, to } = match;
  const joints = to.spine.filter((bone) => canTurn(to.rig, bone));
  const pelvis = joints.length > 0 ? pelvisTurn(match, source) : trunkTurn(source);
  if (to.mover !== to.hub) setTurn(target, to.mover, canTurn(to.rig, to.hub) ? levelled(pelvis) : pelvis);
  setTurn(target, to.hub, pelvis);
  setTurn(target, to.pelvis, pelvis);
  // A back of one piece leans as the whole trunk does. The chest's own turn would be too much.
  if (joints.length === 1 && from.spine.length > 1) setTurn(target, joints[0], trunkTurn(source));
  else followChain(source, spineOf(from), target, spineOf(to), 1);
}

/** How high a row's hips belong: as far from their standing height as the source's are, to scale. */
function hipHeightOf({ from, to }: Match, source: Poser, row: number): number {
  const lengthOf = (figure: Figure, legs: readonly Limb[]): number =>
    legs.reduce((sum, leg) => sum + standingLength(figure, leg), 0);
  const [theirs, ours] = [from.legRows[row], to.legRows[row]];
  const rise = centreOf(source, theirs)[1] - standingHipHeight(from, theirs);
  return standingHipHeight(to, ours) + (rise * lengthOf(to, ours)) / lengthOf(from, theirs);
}

/** A longer or shorter back would lift the shoulders off their legs, so the trunk tips to put them at their own height. */
function tipToFrontLegs(match: Match, source: Poser, target: Poser): void {
  const { legRows, hub } = match.to;
  const last = legRows.length - 1;
  const back = subtract(centreOf(target, legRows[0]), centreOf(target, legRows[last]));
  const wanted = hipHeightOf(match, source, 0) - hipHeightOf(match, source, last);
  const [now, then] = [back[1], wanted].map((rise) => Math.asin(clamp(rise / (length(back) || 1), -1, 1)));
  // An animal that rears has its front feet off the floor.
  const share = smoothStep(2 - Math.abs(now) / 0.5);
  target.turn(hub, fromAxisAngle(normalize(cross(back, UP)), share * (then - now)));
}

/**
 * Poses and places the target's trunk, neck and head.
 * @param lift In metres, added to the hips' height.
 * @returns How far over the floor the hips are left from where they belong, in a body that cannot go there.
 */
export function followTrunk(match: Match, source: Poser, target: Poser, lift: number): Vec3 {
  const { from, to, size } = match;
  const hind = to.legRows.length - 1;
  turnTrunk(match, source, target);
  if (hind > 0) tipToFrontLegs(match, source, target);
  followChain(source, neckOf(from), target, neckOf(to), 1);

  const travel = subtract(centreOf(source, from.legs), centreOf(from.rest, from.legs));
  const wanted = add(centreOf(to.rest, to.legs), scale(travel, size));
  const gap = (): Vec3 => {
    const [x, , z] = subtract(wanted, centreOf(target, to.legs));
    return [x, 0, z];
  };
  const rise = hipHeightOf(match, source, hind) + lift - centreOf(target, to.legRows[hind])[1];
  target.move(to.mover, add(gap(), [0, rise, 0]));
  return gap();
}
