import { type Quat, rotate, slerp } from '../../base/math/quaternion.ts';
import { lerp, smoothStep } from '../../base/math/scalar.ts';
import { add, distance, FORWARD, length, mix, normalize, scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import { joinEnd, reachFor } from '../../evaluate/kinematics/inverse.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { limbRoles } from '../../evaluate/kinematics/roles.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { endPoint, hasEndBone } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { areMannequins, canMove, canTurn, type Figure, stanceOf } from './figure.ts';
import { lineOf, pointsAlike, shapeLeg } from './limbs.ts';
import type { LimbPair, Match } from './match.ts';
import { levelled, setTurn, uprightness } from './turns.ts';

// Heights here are shares of the leg's length.

/** A foot is planted up to the first height, and swings from the second. */
const PLANTED = [0.03, 0.12];
/** A sole keeps its leader's height up to the first, and from the second the leg keeps its leader's shape instead. */
const GROUNDED = [0.15, 0.5];
/** The share of its leader's height that a sole keeps in any case, so that a large foot does not drag. */
const MIN_CLEARANCE = 0.5;
/** A sole that is less deep in the floor than the first is put on it. From the second it is meant to be there, as a swimmer's is. */
const SUNK = [0.1, 0.3];
/** A foot that is longer than its leader's by more than this, to scale, tilts less. */
const MAX_FOOT_RATIO = 1.5;
/** The share of its leader's remaining reach that a knee may use up. Any more and it would snap straight. */
const MAX_STRAIGHTENING = 0.6;
/** The share of its reach to which a leg of another build extends. */
const MAX_EXTENSION = 0.985;
/** A foot that is left this far too low may be levelled wholly. */
const LEVELLING_DEPTH = 0.15;
const CLOSE_ENOUGH = 2e-4;
const MAX_PASSES = 5;

/** What one leg is to do on one frame, in the pose's own space. */
export interface Step {
  /** Where the foot goes. */
  readonly ankle: Vec3;
  readonly hip: Vec3;
  readonly footTurn: Quat;
  readonly toeTurn: Quat;
  /** Of the sole's lowest point, in metres. */
  readonly clearance: number;
  /** From 0 in the air to 1 on the floor. */
  readonly planted: number;
  /** The furthest that the foot may be from the hip, in metres. */
  readonly maxSpan: number;
}

/** 1 up to the first of two values, and 0 from the second. */
function fade(value: number, [full, none]: readonly number[]): number {
  return smoothStep((none - value) / (none - full));
}

export function soleOf(poser: Poser, leg: Limb): Vec3[] {
  return (leg.contacts.length > 0 ? leg.contacts : [endPoint(leg)]).map((point) => poser.point(point));
}

export function clearanceOf(poser: Poser, leg: Limb): number {
  return Math.min(...soleOf(poser, leg).map(([, y]) => y));
}

function footLength({ rest }: Figure, leg: Limb): number {
  const along = soleOf(rest, leg).map(([, , z]) => z);
  return Math.max(...along) - Math.min(...along);
}

function toeOf({ rig }: Figure, leg: Limb): number {
  const { toe } = limbRoles(rig, leg);
  return canTurn(rig, toe) ? toe : -1;
}

function footTurns(
  match: Match,
  { from, to }: LimbPair,
  source: Poser,
  grounded: number,
): Pick<Step, 'footTurn' | 'toeTurn'> {
  const own = turnFromRest(source, from.end);
  const flat = levelled(own);
  const ratio = footLength(match.to, to) / (match.size * footLength(match.from, from));
  // Rolling over a long foot would lift the ankle of a short leg up to its hip.
  const spared = !hasEndBone(from)
    ? 1
    : ratio > MAX_FOOT_RATIO && Number.isFinite(ratio)
      ? 1 - MAX_FOOT_RATIO / ratio
      : 0;
  const standing = smoothStep(-2 * normalize(lineOf(source, from))[1]);
  const eased = (turn: Quat): Quat => slerp(turn, flat, spared * standing);
  const toe = toeOf(match.from, from);
  if (toe >= 0) return { footTurn: eased(own), toeTurn: eased(turnFromRest(source, toe)) };
  // Toes with none to follow stay level while the heel is up.
  return { footTurn: eased(own), toeTurn: slerp(eased(own), flat, rotate(own, FORWARD)[1] < 0 ? grounded : 0) };
}

function maxSpanOf(match: Match, pair: LimbPair, source: Poser): number {
  const { from, to } = pair;
  const { reach } = limbShape(match.to.rig, to);
  if (to.bones.length === 1) return reach;
  if (!pointsAlike(match, pair)) return Math.max(MAX_EXTENSION * reach, length(lineOf(match.to.rest, to)));
  const extension = Math.min(length(lineOf(source, from)) / limbShape(source.rig, from).reach, 1);
  return reach * lerp(extension, 1, MAX_STRAIGHTENING);
}

function reach(match: Match, leg: Limb, target: Poser, position: Vec3, step: Pick<Step, 'footTurn' | 'toeTurn'>): void {
  const [top] = leg.bones;
  if (leg.bones.length === 1 && canMove(target.rig, top)) {
    // A leg of one piece keeps its swing and slides at the hip. Aiming a short one at its foot would lay it flat.
    target.move(top, subtract(position, target.point(leg.tip)));
    joinEnd(target, leg);
  } else reachFor(target, leg, { position, keepsBend: false });
  if (hasEndBone(leg)) setTurn(target, leg.end, step.footTurn, FORWARD);
  setTurn(target, toeOf(match.to, leg), step.toeTurn, FORWARD);
}

/**
 * Poses a leg as its leader is posed, from its own hip, and says where its foot belongs if this frame were the only one.
 * @param spacing In metres, outward.
 */
export function planStep(match: Match, pair: LimbPair, source: Poser, target: Poser, spacing: number): Step {
  const { from, to } = pair;
  const { size } = match;
  const height = clearanceOf(source, from) / match.from.legLength;
  const isLifted = height < 0 && !areMannequins(source.rig, target.rig);
  const level = isLifted ? height * (1 - fade(-height, SUNK)) : height;
  const grounded = fade(Math.abs(level), GROUNDED);
  const turns = footTurns(match, pair, source, grounded);

  shapeLeg(match, pair, source, target);
  const hip = target.origin(to.bones[0]);
  const ownStance = subtract(stanceOf(match.to, to), scale(stanceOf(match.from, from), size));
  const outward: Vec3 = [{ left: spacing, right: -spacing, centre: 0 }[to.side], 0, 0];
  const line = scale(subtract(source.point(endPoint(from)), source.origin(from.bones[0])), size);
  const trunk = turnFromRest(source, match.from.pelvis);
  const carried = slerp(trunk, levelled(trunk), uprightness(trunk));
  const [x, free, z] = add(add(hip, line), rotate(carried, add(ownStance, outward)));
  reach(match, to, target, [x, free, z], turns);

  const depth = target.point(endPoint(to))[1] - clearanceOf(target, to);
  const kept = lerp(free - depth, level * match.to.legLength, grounded);
  const clearance =
    level >= 0 ? Math.max(kept, MIN_CLEARANCE * Math.min(level, GROUNDED[1]) * match.to.legLength) : kept;
  const planted = fade(Math.abs(level), PLANTED);
  return {
    ...turns,
    ankle: [x, clearance + depth, z],
    hip,
    clearance,
    planted,
    maxSpan: maxSpanOf(match, pair, source),
  };
}

/** How far the hip must come down for a planted foot to be in reach, in metres. */
export function shortfallOf({ ankle, hip, maxSpan, planted }: Step): number {
  const [x, y, z] = subtract(hip, ankle);
  const highest = Math.sqrt(Math.max(maxSpan ** 2 - x * x - z * z, maxSpan ** 2 / 4));
  return planted * Math.max(y - highest, 0);
}

/** Reaches for a step, and gives how far the sole is left under its height, in metres. */
function settle(match: Match, leg: Limb, target: Poser, step: Step): number {
  const start = target.values.slice();
  const { hip } = step;
  const [x, , z] = step.ankle;
  let height = step.ankle[1];
  // A foot with no ankle, or one of two axes, tilts with the leg, and that changes the sole's height.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const ankle: Vec3 = [x, height, z];
    reach(match, leg, target.load(start), mix(hip, ankle, Math.min(step.maxSpan / distance(hip, ankle), 1)), step);
    height = step.clearance + target.point(endPoint(leg))[1] - clearanceOf(target, leg);
    if (Math.abs(height - ankle[1]) < CLOSE_ENOUGH * match.to.legLength) break;
  }
  return step.clearance - clearanceOf(target, leg);
}

/** Puts the foot at its step, or as near as the leg goes, with its sole at the step's height. */
export function takeStep(match: Match, leg: Limb, target: Poser, step: Step): void {
  const depthOf = (each: Step): number => settle(match, leg, target, each) / match.to.legLength - 10 * CLOSE_ENOUGH;
  const depth = depthOf(step);
  if (depth <= 0 || !hasEndBone(leg)) return;
  // The leg folds no further, so the foot is levelled until it clears. Where that is no help, it must not snap level.
  const most = Math.min(depth / LEVELLING_DEPTH, 1);
  const flat = levelled(step.footTurn);
  const eased = (share: number): Step => ({
    ...step,
    footTurn: slerp(step.footTurn, flat, share),
    toeTurn: slerp(step.toeTurn, flat, share),
  });
  let share = most / 2;
  for (let change = most / 4; change > 0.01; change /= 2) share += depthOf(eased(share)) > 0 ? change : -change;
}
