import {
  angleBetween,
  frameAlong,
  fromAxisAngle,
  headingOf,
  invert,
  multiply,
  type Quat,
  rotate,
  shortestTurn,
  slerp,
} from '../../base/math/quaternion.ts';
import { clamp, TURN } from '../../base/math/scalar.ts';
import {
  add,
  cross,
  dot,
  FORWARD,
  mix,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
  ZERO,
} from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { reachFor } from '../../evaluate/kinematics/inverse.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { chainFrom } from '../../evaluate/kinematics/paths.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { kneeOf } from '../../model/rig/limb.ts';
import type { ContactPoint, Limb, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, subtree } from '../../model/rig/structure.ts';
import { areMannequins, centreOf, type Humanoid, humanoidOf } from './humanoid.ts';

// Everything here is a turn in stage space from a bone's rest, so neither rig's own axes matter.

const FINGERS = [/thumb/i, /index/i, /middle|mid\d/i, /ring/i, /pinky|little/i];
/** In radians. A joint without a twist axis that is further than this from its twist has taken the wrong of its two ways. */
const TWISTED = 2;
/** As a share of the leg. A foot keeps to the floor up to this height, and is free of it at twice that. */
const NEAR_FLOOR = 0.1;

/** How far a bone has turned from rest. */
export function turnOf(poser: Poser, bone: number): Quat {
  return multiply(poser.rotation(bone), invert(humanoidOf(poser.rig).restRotations[bone]));
}

/** Gives a bone a turn from rest. With fewer than three axes, it points `lengthwise`, a direction at rest, that way. */
function setTurn(poser: Poser, bone: number, turn: Quat, lengthwise: Vec3 = UP): void {
  const channels = channelsOfKind(poser.rig, bone, 'rotate');
  if (channels.length === 0) return;
  const rest = humanoidOf(poser.rig).restRotations[bone];
  const wanted = multiply(turn, rest);
  const orient = (): void => poser.orient(bone, wanted, rotate(invert(rest), lengthwise));
  const wasAtPole =
    channels.length === 2 && Math.abs(Math.cos(poser.values[channels[1]] * poser.rig.channels[channels[1]].step)) < 0.3;
  orient();
  if (!wasAtPole || angleBetween(poser.rotation(bone), wanted) < TWISTED) return;
  // Both ways meet at the pole, so this is where the joint can change between them unseen.
  const before = channels.map((channel) => poser.values[channel]);
  for (const channel of channels) poser.values[channel] = 0;
  orient();
  for (const [index, channel] of channels.entries()) {
    poser.values[channel] += TURN * Math.round((before[index] - poser.values[channel]) / TURN);
  }
}

/** Shares a chain's turns out over a chain of another length. The first bones of the two are left to the caller. */
function followChain(source: Poser, from: readonly number[], target: Poser, to: readonly number[]): void {
  for (let index = 1; index < to.length; index++) {
    const place = (index * (from.length - 1)) / (to.length - 1);
    const [below, above] = [Math.floor(place), Math.ceil(place)].map((each) => turnOf(source, from[each]));
    setTurn(target, to[index], slerp(below, above, place % 1));
  }
}

export function trunkOf(poser: Poser, { arms, legs }: Humanoid): Vec3 {
  return subtract(centreOf(poser, arms), centreOf(poser, legs));
}

/** The trunk as one rigid part: it faces between the hips and the chest, and leans as the line between them does. */
export function trunkTurn(poser: Poser): Quat {
  const figure = humanoidOf(poser.rig);
  const facing = slerp(turnOf(poser, figure.pelvis), turnOf(poser, figure.neck[0]), 0.5);
  return multiply(shortestTurn(rotate(facing, trunkOf(figure.rest, figure)), trunkOf(poser, figure)), facing);
}

function followTrunk(source: Poser, target: Poser): void {
  const [from, to] = [humanoidOf(source.rig), humanoidOf(target.rig)];
  const pelvis = turnOf(source, from.pelvis);
  if (to.spine.length === 1) {
    setTurn(target, target.rig.body, trunkTurn(source));
  } else {
    const hasOwnPelvis = to.pelvis !== target.rig.body;
    setTurn(target, target.rig.body, hasOwnPelvis ? fromAxisAngle(UP, headingOf(pelvis)) : pelvis);
    setTurn(target, to.pelvis, pelvis);
    const above = ({ spine, pelvis: bone }: Humanoid): readonly number[] =>
      spine.slice(Math.max(spine.indexOf(bone), 0));
    followChain(source, above(from), target, above(to));
  }
  followChain(source, from.neck, target, to.neck);
}

/** The upper and the lower half of a limb, as unit vectors. */
export function halvesOf(poser: Poser, limb: Limb): Vec3[] {
  const [hip, knee, ankle] = [poser.origin(limb.bones[0]), poser.origin(kneeOf(limb)), poser.point(limb.tip)];
  return [subtract(limb.bones.length > 1 ? knee : ankle, hip), subtract(ankle, knee)].map(normalize);
}

function hingeOf(poser: Poser, limb: Limb): Vec3 {
  return rotate(poser.rotation(limb.bones[0]), limbShape(poser.rig, limb).hinge);
}

function restFrames(rig: Rig, limb: Limb): Quat[] {
  const { rest } = humanoidOf(rig);
  return halvesOf(rest, limb).map((half) => frameAlong(half, hingeOf(rest, limb)));
}

/** Where each half of a limb points and how it is twisted. One that cannot twist shows its hinge by how it bends. */
function limbFrames(poser: Poser, limb: Limb, findsHinge: boolean): Quat[] {
  if (!findsHinge) {
    return restFrames(poser.rig, limb).map((frame, half) =>
      multiply(turnOf(poser, half === 0 ? limb.bones[0] : kneeOf(limb)), frame),
    );
  }
  const halves = halvesOf(poser, limb);
  const [bent, carried] = [cross(halves[0], halves[1]), hingeOf(poser, limb)];
  const trust = clamp(1 + 2 * dot(normalize(bent), carried), 0, 1);
  return halves.map((half) => frameAlong(half, add(scale(bent, trust), scale(carried, 0.15))));
}

/** For each finger, its bones from the knuckle on. None where names do not show it. */
const fingersOf = memoize((rig: Rig) =>
  memoize((arm: Limb): number[][] =>
    FINGERS.map((finger) =>
      subtree(rig, arm.end).filter(
        (bone) => finger.test(rig.bones[bone].name) && !/metacarp|palm/i.test(rig.bones[bone].name),
      ),
    ),
  ),
);

function followLimb(source: Poser, from: Limb, target: Poser, to: Limb): void {
  const canTwist = ({ rig }: Poser, { bones: [upper] }: Limb): boolean =>
    channelsOfKind(rig, upper, 'rotate').length === 3;
  const findsHinge = !canTwist(source, from) && canTwist(target, to);
  const [frames, sourceRest, targetRest] = [
    limbFrames(source, from, findsHinge),
    restFrames(source.rig, from),
    restFrames(target.rig, to),
  ];
  if (to.root !== to.bones[0]) {
    setTurn(
      target,
      to.root,
      from.root === from.bones[0] ? turnOf(target, target.rig.bones[to.root].parent) : turnOf(source, from.root),
    );
  }
  const turns = frames.map((frame, half) => multiply(frame, invert(targetRest[half])));
  const halves = halvesOf(humanoidOf(target.rig).rest, to);
  setTurn(target, to.bones[0], turns[0], halves[0]);
  setTurn(target, kneeOf(to), turns[1], halves[1]);
  if (to.kind === 'leg') return;

  // A hand rests as its forearm does, so it takes the same correction for the other rest pose.
  const correction = multiply(sourceRest[1], invert(targetRest[1]));
  setTurn(target, to.end, findsHinge ? turns[1] : multiply(turnOf(source, from.end), correction), halves[1]);
  for (const [finger, bones] of fingersOf(target.rig)(to).entries()) {
    const leaders = fingersOf(source.rig)(from)[finger];
    for (const [index, bone] of bones.slice(0, leaders.length).entries()) {
      setTurn(target, bone, multiply(turnOf(source, leaders[index]), correction));
    }
  }
}

/** The bone that bends at the ball of the foot. One that starts under the ankle is really the foot itself. */
function toeOf(rig: Rig, { end }: Limb): number | undefined {
  const [, toe] = chainFrom(rig, end);
  if (channelsOfKind(rig, toe, 'rotate').length === 0) return undefined;
  const { rest, legLength } = humanoidOf(rig);
  return rest.origin(toe)[2] - rest.origin(end)[2] > 0.08 * legLength ? toe : undefined;
}

/** What a foot rolls over: its heel, or else its ball if its toes bend and its tip if not. */
function pivotOf(rig: Rig, leg: Limb, isOnToes: boolean): ContactPoint {
  const index = !isOnToes ? 0 : toeOf(rig, leg) === undefined ? -1 : 1;
  return leg.contacts.at(index) ?? { bone: leg.end, point: ZERO };
}

/** Puts the foot where the source's is, to scale, whatever the width of the hips and the lengths of thigh and foot. */
function followFoot(source: Poser, target: Poser, side: number, sway: Vec3): void {
  const [theirs, ours] = [humanoidOf(source.rig), humanoidOf(target.rig)];
  const [from, to] = [theirs.legs[side], ours.legs[side]];
  const size = ours.legLength / theirs.legLength;
  const turn = turnOf(source, from.end);
  const flat = fromAxisAngle(UP, headingOf(turn));
  const isOnToes = rotate(turn, FORWARD)[1] < 0;
  const clearance = Math.min(...[true, false].map((toes) => source.point(pivotOf(source.rig, from, toes))[1]));
  const grounded = clamp(2 - clearance / (NEAR_FLOOR * theirs.legLength), 0, 1);
  /** How much more of something the target has at rest than the source, to scale. */
  const excess = (measure: (figure: Humanoid, leg: Limb) => Vec3): Vec3 =>
    areMannequins(source.rig, target.rig) ? ZERO : subtract(measure(ours, to), scale(measure(theirs, from), size));

  // Rolling over a pivot that is further from the ankle moves the ankle more.
  const longer = excess(({ rest }, leg) =>
    subtract(rest.point(pivotOf(rest.rig, leg, isOnToes)), rest.origin(leg.end)),
  );
  const roll = subtract(rotate(flat, longer), rotate(turn, longer));
  const wider = excess(({ rest, legs }, leg) => subtract(rest.origin(leg.bones[0]), centreOf(rest, legs)));
  const planted = add(add(rotate(flat, wider), roll), sway);
  const offset = mix(rotate(turnOf(source, theirs.pelvis), wider), planted, grounded);
  const reach = scale(subtract(source.origin(from.end), centreOf(source, theirs.legs)), size);
  reachFor(target, to, { position: add(centreOf(target, ours.legs), add(reach, offset)) });
  setTurn(target, to.end, turn, FORWARD);

  const [toe, leader] = [toeOf(target.rig, to), toeOf(source.rig, from)];
  if (toe === undefined) return;
  // Toes with none to follow stay level near the floor.
  setTurn(
    target,
    toe,
    leader === undefined ? slerp(turn, flat, isOnToes ? grounded : 0) : turnOf(source, leader),
    FORWARD,
  );
}

function soleHeight(poser: Poser, { legs }: Humanoid): number {
  const points = legs.flatMap(({ contacts, end }) =>
    contacts.length > 0 ? contacts.map((each) => poser.point(each)) : [poser.origin(end)],
  );
  return Math.min(...points.map(([, y]) => y));
}

/** Turns the target's trunk as the source's, and gives how far over the floor its hips then are from where they belong. */
export function transferTrunk(source: Poser, target: Poser): Vec3 {
  const [from, to] = [humanoidOf(source.rig), humanoidOf(target.rig)];
  followTrunk(source, target);
  const travel = subtract(centreOf(source, from.legs), centreOf(from.rest, from.legs));
  const wanted = add(centreOf(to.rest, to.legs), scale(travel, to.legLength / from.legLength));
  const [x, , z] = subtract(wanted, centreOf(target, to.legs));
  return [x, 0, z];
}

/**
 * Poses `target` as `source` is posed. Of the angles that would do, it takes those nearest to the ones it has.
 * @param sway What the feet make up for, in a figure whose hips cannot follow over the floor.
 */
export function transferPose(source: Poser, target: Poser, sway: Vec3 = ZERO): void {
  const [from, to] = [humanoidOf(source.rig), humanoidOf(target.rig)];
  const size = to.legLength / from.legLength;
  const [x, , z] = transferTrunk(source, target);
  for (const side of [0, 1]) {
    followLimb(source, from.arms[side], target, to.arms[side]);
    followLimb(source, from.legs[side], target, to.legs[side]);
    followFoot(source, target, side, sway);
  }
  target.move(target.rig.body, [x, size * soleHeight(source, from) - soleHeight(target, to), z]);
}
