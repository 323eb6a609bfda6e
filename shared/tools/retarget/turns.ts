import {
  angleBetween,
  fromAxisAngle,
  headingOf,
  invert,
  multiply,
  type Quat,
  rotate,
  slerp,
} from '../../base/math/quaternion.ts';
import { clamp, lastAtMost, smoothStep, TURN } from '../../base/math/scalar.ts';
import { distance, UP, type Vec3 } from '../../base/math/vector.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { figureOf } from './figure.ts';

// A turn is a rotation in stage space from a bone's rest, so neither rig's own axes matter.

/** In radians. A joint without a twist axis that is further than this from its twist has taken the wrong of its two ways. */
const TWISTED = 2;

/** The part of a turn that is about the vertical. */
export function levelled(turn: Quat): Quat {
  return fromAxisAngle(UP, headingOf(turn));
}

/** From 1 for a turn that leaves a figure standing to 0 for one that lays it down. */
export function uprightness(turn: Quat): number {
  return smoothStep(2 * rotate(turn, UP)[1] - 0.5);
}

/** Gives a bone a turn. With fewer than three axes, it points `lengthwise`, a direction at rest, that way. */
export function setTurn(poser: Poser, bone: number, turn: Quat, lengthwise: Vec3 = UP): void {
  const channels = channelsOfKind(poser.rig, bone, 'rotate');
  if (channels.length === 0) return;
  const rest = figureOf(poser.rig).rest.rotation(bone);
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

/** How far along a chain each bone starts, from 0 to 1. */
function sharesAlong(rig: Rig, chain: readonly number[]): number[] {
  const at = restOrigins(rig);
  let sum = 0;
  // The small step keeps bones that start at one point in their order.
  const sums = chain.map((bone, index) => (sum += index === 0 ? 0 : distance(at[bone], at[chain[index - 1]]) + 1e-6));
  return sums.map((each) => (sum === 0 ? 0 : each / sum));
}

/** For each bone of one chain, its place in another: an index, with a fraction between two bones. The ends meet. */
export function placesInChain(source: Rig, from: readonly number[], target: Rig, to: readonly number[]): number[] {
  if (from.length === to.length) return [...to.keys()];
  const leaders = sharesAlong(source, from);
  return sharesAlong(target, to).map((share) => {
    const below = lastAtMost(leaders, share);
    return below + clamp((share - leaders[below]) / ((leaders[below + 1] ?? Infinity) - leaders[below]), 0, 1);
  });
}

/** The turn at a place in a chain, which may be between two bones. */
export function turnAt(poser: Poser, chain: readonly number[], place: number): Quat {
  const [below, above] = [Math.floor(place), Math.ceil(place)].map((each) => turnFromRest(poser, chain[each]));
  return slerp(below, above, place % 1);
}

/** Shares a chain's turns out over a chain of any other length, from its bone `first` on. */
export function followChain(
  source: Poser,
  from: readonly number[],
  target: Poser,
  to: readonly number[],
  first = 0,
): void {
  for (const [index, place] of placesInChain(source.rig, from, target.rig, to).entries()) {
    if (index >= first) setTurn(target, to[index], turnAt(source, from, place));
  }
}
