import type { Quat } from '../base/math/quaternion.ts';
import { fromAxisAngle, invert, multiply, rotate, shortestTurn, slerp } from '../base/math/quaternion.ts';
import { smoothStep } from '../base/math/scalar.ts';
import {
  across,
  add,
  cross,
  distance,
  dot,
  length,
  mean,
  mix,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
} from '../base/math/vector.ts';
import { memoize } from '../base/memoize.ts';
import { endPoint, jointPoints, kneeOf } from '../model/rig/limb.ts';
import type { Limb, Rig } from '../model/rig/rig.ts';
import { channelsOfKind, lineage } from '../model/rig/structure.ts';
import { type Anchor, type Hold, isFoothold, isInWorld, isMovedBy, POLE_PART } from '../model/sequence/hold.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { playbackTime } from '../model/sequence/time.ts';
import { footholdShift } from './footholds.ts';
import { hipDrop } from './hipDrop.ts';
import {
  type ActiveHold,
  frameOfTime,
  holdsAt,
  holdValue,
  holdWeight,
  isHeld,
  keyedAnchor,
  timeOfFrame,
} from './holdTimes.ts';
import { carrying, joinEnd, type LimbGoal, reachFor } from './kinematics/inverse.ts';
import { limbShape } from './kinematics/limbShape.ts';
import { Poser } from './kinematics/poser.ts';
import { rolesOf } from './kinematics/roles.ts';
import { turnedFromRest, turnFromRest } from './kinematics/turn.ts';
import { sampleLayers } from './layers.ts';
import { travelBetween } from './path.ts';
import { footPose } from './plantedFoot.ts';
import { carryPlace, propOffset, within } from './propCarry.ts';
import { heldProp } from './propHolds.ts';

/** The last share of a limb's reach over which it falls behind its goal: while it is held, and where its ease ends. */
const SOFTNESS = { held: 0.004, free: 0.02 };

/** The share of a held foot's turn that its knee follows. */
const KNEE_FOLLOW = 0.6;

/** As a share of a limb's length: a knee or elbow this far off its line clearly points somewhere. */
const CLEAR_BEND = 0.05;

/** Each halves what is left when two knees or elbows pull different ways. */
const KNEE_PASSES = 4;

/** The most times that a hand gives way to the other on its prop, and the miss in metres that is left alone. */
const GIVE_WAY = { passes: 6, slack: 0.001 };

/** What one limb's holds ask of it. */
interface Wanted extends Required<Pick<LimbGoal, 'position' | 'rotation' | 'point'>> {
  /** The knee's or elbow's swing about the limb, in radians. */
  readonly swivel: number;
  /** The greatest weight among its holds. */
  readonly weight: number;
}

/** The origin and the axes that a hold's anchor is measured from, in this pose's stage space. */
export function anchorSpace(sequence: Sequence, poser: Poser, { timed, time }: ActiveHold): Anchor {
  const { target } = timed.hold;
  if (target.kind === 'bone')
    return { position: poser.origin(target.bone), rotation: turnFromRest(poser, target.bone) };
  const held = heldProp(sequence, { timed, time });
  if (held) {
    const frame = frameOfTime(sequence, time);
    return within(carryPlace(sequence, poser, held, frame, heldPose), propOffset(sequence, held.index, frame));
  }
  const { x, z, heading } = travelBetween(sequence, time, timed.anchorTime);
  return { position: [x, 0, z], rotation: fromAxisAngle(UP, heading) };
}

/** Where a hold's target is in this pose, in stage space. */
export function holdTarget(sequence: Sequence, poser: Poser, active: ActiveHold): Anchor {
  return within(anchorSpace(sequence, poser, active), keyedAnchor(sequence, active));
}

/** Where the joint that a hold keeps is. */
export function heldPlace(poser: Poser, { limb, joint }: Pick<Hold, 'limb' | 'joint'>): Vec3 {
  const chain = poser.rig.limbs[limb];
  return joint === 'end' ? poser.point(endPoint(chain)) : poser.origin(kneeOf(chain));
}

/** A hold that eases both out and in at once, as in a loop, counts once. */
function strongest(active: readonly ActiveHold[]): ActiveHold[] {
  const byWeight = active.toSorted((a, b) => holdWeight(a) - holdWeight(b));
  const best = new Map(byWeight.map((each) => [each.timed, each]));
  return active.filter((each) => best.get(each.timed) === each);
}

/** Where a limb's end is, moved by its footholds if it has any. */
function footGoal(sequence: Sequence, poser: Poser, limb: Limb, footholds: readonly ActiveHold[]): Wanted {
  if (footholds.length === 0) {
    const point = endPoint(limb);
    return { position: poser.point(point), rotation: poser.rotation(limb.end), point, swivel: 0, weight: 0 };
  }
  const foot = footPose(poser, limb);
  const { offset, turn } = footholdShift(sequence, footholds, foot);
  const turning = fromAxisAngle(UP, turn);
  const held = footholds.findLast(isHeld);
  const poles = (held ? [held] : footholds).map(
    (active) => holdWeight(active) * holdValue(sequence, active, POLE_PART),
  );
  return {
    position: add(add(foot.ankle, offset), rotate(turning, foot.pivot)),
    rotation: multiply(turning, foot.rotation),
    // It is the sole that is placed, since it bends with the ankle, and an ankle with two axes cannot keep its tilt.
    point: foot.contact,
    swivel: poles.reduce((sum, pole) => sum + pole, KNEE_FOLLOW * turn),
    weight: Math.max(...footholds.map(holdWeight)),
  };
}

/** Blends a goal toward the targets of other holds, the later over the earlier. */
function drawnToTargets(
  sequence: Sequence,
  poser: Poser,
  limb: Limb,
  goal: Wanted,
  holds: readonly ActiveHold[],
): Wanted {
  return holds.reduce((wanted, active): Wanted => {
    const [weight, { position, rotation }] = [holdWeight(active), holdTarget(sequence, poser, active)];
    const turned = turnedFromRest(poser.rig, limb.end, rotation);
    const toPoint = rotate(
      invert(poser.rotation(limb.end)),
      subtract(poser.point(wanted.point), poser.point(endPoint(limb))),
    );
    return {
      position: mix(wanted.position, add(position, rotate(turned, toPoint)), weight),
      rotation: slerp(wanted.rotation, turned, weight),
      point: wanted.point,
      swivel: wanted.swivel + weight * holdValue(sequence, active, POLE_PART),
      weight: Math.max(wanted.weight, weight),
    };
  }, goal);
}

/** Turns a limb's chain about its top. A foot that hangs elsewhere goes with it. */
function swingChain(poser: Poser, limb: Limb, turn: Quat): void {
  const [top] = limb.bones;
  poser.turn(top, turn, subtract(poser.origin(kneeOf(limb)), poser.origin(top)));
  joinEnd(poser, limb);
}

/** The line that a knee or elbow swings about. */
function swivelAxis(poser: Poser, limb: Limb): Vec3 {
  return normalize(subtract(poser.origin(limb.bones[0]), poser.point(limb.tip)));
}

/** The swing, in radians, that brings a knee or elbow nearest to a place. It fades out as the limb straightens. */
function swivelTo(poser: Poser, limb: Limb, place: Vec3): number {
  const [axis, top] = [swivelAxis(poser, limb), poser.origin(limb.bones[0])];
  const [from, to] = [poser.origin(kneeOf(limb)), place].map((each) => across(subtract(each, top), axis));
  const bend = Math.min(length(from), length(to)) / (CLEAR_BEND * limbShape(poser.rig, limb).reach);
  return smoothStep(bend) * Math.atan2(dot(cross(from, to), axis), dot(from, to));
}

function reach(poser: Poser, limb: Limb, { position, rotation, point, swivel, weight }: Wanted): void {
  if (swivel !== 0 && limb.bones.length > 1) swingChain(poser, limb, fromAxisAngle(swivelAxis(poser, limb), swivel));
  const softness = SOFTNESS.free + weight * (SOFTNESS.held - SOFTNESS.free);
  reachFor(poser, limb, { position, rotation, point, softness, keepsBend: true });
}

/** A thigh or an upper arm cannot stretch, so the body moves until each held knee or elbow is its length from the target. */
function bringKneesInReach(poser: Poser, knees: readonly (readonly [Limb, Vec3])[], mover: number): void {
  for (let pass = 0; pass < KNEE_PASSES && knees.length > 0; pass++) {
    const misses = knees.map(([limb, target]) => {
      const top = poser.origin(limb.bones[0]);
      const excess = distance(top, target) - distance(top, poser.origin(kneeOf(limb)));
      return scale(normalize(subtract(target, top)), excess);
    });
    poser.move(mover, mean(misses));
  }
}

/** Puts a knee or elbow on its target. What is below it keeps its direction. */
function aimKnee(poser: Poser, limb: Limb, target: Vec3): void {
  const [top, knee] = [poser.origin(limb.bones[0]), kneeOf(limb)];
  const lower = poser.rotation(knee);
  const shin = rotate(invert(lower), subtract(poser.point(jointPoints(limb)[2]), poser.origin(knee)));
  carrying(poser, limb.end, limb.followers, () => {
    swingChain(
      poser,
      limb,
      shortestTurn(normalize(subtract(poser.origin(knee), top)), normalize(subtract(target, top))),
    );
    poser.orient(knee, lower, shin);
    joinEnd(poser, limb);
  });
}

/** The lowest bone that can move the hips. Feet that hang elsewhere then stay where they are. */
export const moverOf = memoize(
  (rig: Rig): number =>
    lineage(rig, rolesOf(rig).pelvis).find((bone) => channelsOfKind(rig, bone, 'move').length > 0) ?? rig.body,
);

/** One limb's holds at an instant. */
interface HeldLimb {
  readonly limb: Limb;
  readonly footholds: readonly ActiveHold[];
  /** The others, by their joint. */
  readonly knees: readonly ActiveHold[];
  readonly ends: readonly ActiveHold[];
}

function heldLimbs(rig: Rig, active: readonly ActiveHold[]): HeldLimb[] {
  return rig.limbs.map((limb, index) => {
    const own = active.filter(({ timed }) => timed.hold.limb === index);
    const footholds = own.filter(({ timed }) => isFoothold(rig, timed.hold));
    const others = strongest(own.filter((each) => !footholds.includes(each)));
    const knees = others.filter(({ timed }) => timed.hold.joint === 'middle' && limb.bones.length > 1);
    return { limb, footholds, knees, ends: others.filter(({ timed }) => timed.hold.joint === 'end') };
  });
}

/** The limbs that move a hold's target. */
function leadersOf(sequence: Sequence, limbs: readonly HeldLimb[], active: ActiveHold): HeldLimb[] {
  const [{ target }, held] = [active.timed.hold, heldProp(sequence, active)];
  const bone = target.kind === 'bone' ? target.bone : (held?.bone ?? null);
  // A hand that has given a prop away and still holds it follows the taker.
  const follows = ({ ends }: HeldLimb): boolean =>
    held?.isTaken === true && ends.some((each) => heldProp(sequence, each)?.index === held.index);
  return bone === null ? [] : limbs.filter((each) => isMovedBy(sequence.rig, each.limb, bone) && !follows(each));
}

/** A limb comes after the limb that moves what it is held to. Of two that hold each other, one leads. */
function inSolvingOrder(sequence: Sequence, limbs: readonly HeldLimb[]): HeldLimb[] {
  const seen = new Set<HeldLimb>();
  const withLeaders = (held: HeldLimb): HeldLimb[] => {
    if (seen.has(held)) return [];
    seen.add(held);
    const leaders = [...held.knees, ...held.ends].flatMap((active) => leadersOf(sequence, limbs, active));
    return [...leaders.flatMap(withLeaders), held];
  };
  return limbs.flatMap(withLeaders);
}

/** Blends a knee or elbow toward its holds' targets, the later over the earlier. */
function kneeGoal(sequence: Sequence, poser: Poser, from: Vec3, holds: readonly ActiveHold[]): Vec3 {
  return holds.reduce((place, each) => mix(place, holdTarget(sequence, poser, each).position, holdWeight(each)), from);
}

/**
 * Puts a limb's end on its targets. Where a prop is beyond its reach, the hand that carries the prop comes nearer, so
 * that both stay on their grips. Gives what the limb last reached for.
 */
function reachTargets(sequence: Sequence, poser: Poser, { limb, ends }: HeldLimb, start: Wanted): Wanted {
  const grip = ends.findLast((active) => heldProp(sequence, active));
  const held = grip && heldProp(sequence, grip);
  const carrier = held && !held.isTaken ? poser.rig.limbs.find(({ end }) => end === held.bone) : undefined;
  if (!grip || !carrier || carrier.contacts.length > 0) {
    const wanted = drawnToTargets(sequence, poser, limb, start, ends);
    reach(poser, limb, wanted);
    return wanted;
  }
  const keyed = poser.values.slice();
  let nearer = footGoal(sequence, poser, carrier, []);
  for (let pass = 0; ; pass++) {
    const wanted = drawnToTargets(sequence, poser, limb, start, ends);
    reach(poser, limb, wanted);
    const miss = subtract(poser.point(wanted.point), wanted.position);
    const excess = holdWeight(grip) * (length(miss) - GIVE_WAY.slack);
    if (excess <= 0 || pass === GIVE_WAY.passes) return wanted;
    nearer = { ...nearer, position: add(nearer.position, scale(normalize(miss), excess)) };
    reachFor(poser.load(keyed), carrier, { ...nearer, keepsBend: true });
  }
}

const hasFootholds = memoize(({ rig, holds }: Sequence) => holds.some((hold) => isFoothold(rig, hold)));

/** Changes a pose, which the keys and layers gave for a time in 0..duration, to meet the holds that act then. */
function solveHolds(sequence: Sequence, time: number, poser: Poser): void {
  const { rig } = sequence;
  const active = holdsAt(sequence, time).filter((each) => !heldProp(sequence, each)?.isIdle);
  const drop = hasFootholds(sequence) ? hipDrop(sequence, time) : 0;
  if (active.length === 0 && drop === 0) return;
  const limbs = heldLimbs(rig, active);

  // Only a place in the world can draw the body: a bone would move away with it.
  const drawing = new Map<Limb, Vec3>();
  for (const { limb, knees } of limbs) {
    const inWorld = knees.filter(({ timed }) => isInWorld(timed.hold));
    if (inWorld.length > 0) drawing.set(limb, kneeGoal(sequence, poser, poser.origin(kneeOf(limb)), inWorld));
  }
  // A foot keeps its place as the body is moved, whether or not it is held, unless its own knee leads it.
  const feet = new Map<Limb, Wanted>();
  for (const { limb, footholds, knees } of limbs) {
    const isLeftBehind = (drop > 0 || drawing.size > 0) && limb.contacts.length > 0 && knees.length === 0;
    if (footholds.length > 0 || isLeftBehind) feet.set(limb, footGoal(sequence, poser, limb, footholds));
  }
  const mover = moverOf(rig);
  if (drop > 0) poser.move(mover, [0, -drop, 0]);
  bringKneesInReach(poser, [...drawing], mover);

  for (const held of inSolvingOrder(sequence, limbs)) {
    const { limb, knees, ends } = held;
    const onBones = knees.filter(({ timed }) => !isInWorld(timed.hold));
    const knee =
      knees.length > 0 && kneeGoal(sequence, poser, drawing.get(limb) ?? poser.origin(kneeOf(limb)), onBones);
    if (knee) aimKnee(poser, limb, knee);
    const foot = feet.get(limb);
    if (!foot && ends.length === 0) continue;
    const wanted = reachTargets(sequence, poser, held, foot ?? footGoal(sequence, poser, limb, []));
    // Reaching has moved the knee. It can still swing back toward its target.
    if (knee)
      reach(poser, limb, { ...wanted, swivel: Math.max(...knees.map(holdWeight)) * swivelTo(poser, limb, knee) });
  }
}

/** The finished pose at any frame: keys, layers, then holds. */
export function heldPose(sequence: Sequence, frame: number, scratch?: Float64Array): Poser {
  const poser = new Poser(sequence.rig, sampleLayers(sequence, frame, scratch));
  if (sequence.holds.length > 0) solveHolds(sequence, playbackTime(sequence, timeOfFrame(sequence, frame)), poser);
  return poser;
}
