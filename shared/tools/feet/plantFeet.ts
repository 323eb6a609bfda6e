import { placedPoint } from '../../base/math/placement.ts';
import { fromAxisAngle, rotate } from '../../base/math/quaternion.ts';
import { clamp, range, roundHalfAway, wrap } from '../../base/math/scalar.ts';
import { add, cross, distance, length, normalize, subtract, type Vec3, ZERO } from '../../base/math/vector.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { movePerCount, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { type LimbGoal, reachChannels, reachFor } from '../../evaluate/kinematics/inverse.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { roundHolding } from '../../evaluate/kinematics/rounding.ts';
import { placementAtFrame } from '../../evaluate/path.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { ContactPoint, Limb } from '../../model/rig/rig.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { Curve } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { bodyMoveChannels } from './dropToFloor.ts';
import { footCorrections, SOLE_HEIGHT } from './footCorrections.ts';
import { carryingFrames, findFootholds, isStanding, type Reaches } from './footholds.ts';
import { legsOf, sizeOf } from './legs.ts';
import { SolePath } from './solePaths.ts';

/** The share of its length to which a walking leg is stretched. Nearer to straight, the knee snaps. */
const MOST_STRETCH = 0.995;
/** How far a person's body is lowered at most, in metres, so that the legs reach. */
const MOST_CROUCH = 0.1;
/** The ms over which it goes down and comes up. */
const CROUCH_TIME = 120;

/** In radians, too little to see. A perfectly flat foot that turns has no one lowest point to turn about. */
const HEEL_LIFT = 0.003;

/** Only then does lowering the body bring the foot within reach. */
function isUpright(hip: Vec3, ankle: Vec3, reach: number): boolean {
  return hip[1] - ankle[1] > reach / 2;
}

/** How much nearer in height a hip and an ankle must be for a leg of this length to join them. Negative if it has slack. */
export function shortfall(hip: Vec3, ankle: Vec3, legLength: number): number {
  const [x, y, z] = subtract(hip, ankle);
  return y - Math.sqrt(Math.max(legLength ** 2 - x * x - z * z, 0));
}

/** A smooth curve that is nowhere below `values`. */
function envelope(values: readonly number[], radius: number, isLoop: boolean): number[] {
  const offsets = range(2 * radius + 1).map((index) => index - radius);
  const near = (list: readonly number[], frame: number): number[] =>
    offsets.map(
      (offset) => list[isLoop ? wrap(frame + offset, list.length) : clamp(frame + offset, 0, list.length - 1)],
    );
  const highest = values.map((_, frame) => Math.max(...near(values, frame)));
  const weights = offsets.map((offset) => (1 + Math.cos((Math.PI * offset) / (radius + 1))) / (2 * radius + 2));
  return values.map((_, frame) => near(highest, frame).reduce((sum, value, index) => sum + value * weights[index], 0));
}

/** The figure's mean speed over the ground in m/s, whether that is in its path or in its body's channels. */
function paceOf(sequence: Sequence, hips: readonly Vec3[]): number {
  const stride = Math.max(1, Math.round((500 * sequence.frameCount) / sequence.duration));
  // A loop's body only sways.
  const placeAt = (frame: number): Vec3 =>
    placedPoint(placementAtFrame(sequence, frame), loops(sequence) ? ZERO : hips[frame]);
  let travel = 0;
  for (let frame = 0; frame < hips.length - 1; frame += stride) {
    const [x, , z] = subtract(placeAt(Math.min(frame + stride, hips.length - 1)), placeAt(frame));
    travel += Math.hypot(x, z);
  }
  return (1000 * travel) / (sequence.duration || 1);
}

/** Puts a sole's lowest point at its goal. If the ankle cannot keep the foot's tilt, what is lowest then stays as high. */
function placeSole(poser: Poser, leg: Limb, goal: LimbGoal & { point: ContactPoint }, isHeld: boolean): void {
  const before = poser.values.slice();
  reachFor(poser, leg, { ...goal, keepsBend: true });
  const dip = goal.position[1] - Math.min(...leg.contacts.map((contact) => poser.point(contact)[1]));
  if (dip > SOLE_HEIGHT) {
    reachFor(poser.load(before), leg, {
      ...goal,
      position: add(goal.position, [0, dip - SOLE_HEIGHT, 0]),
      keepsBend: true,
    });
  }
  if (isHeld) roundHolding(poser, reachChannels(poser.rig, leg), goal.point);
}

/** Keys the legs on every frame so that feet that are down stay put, and lowers the body where they would not reach. */
export function plantFeet(sequence: Sequence): Sequence {
  const { rig, frameCount } = sequence;
  const legs = legsOf(rig);
  const poser = new Poser(rig);
  const frames = range(frameCount);
  const paths = legs.map(({ contacts }) => new SolePath(sequence, contacts, 1));
  const poses = range(paths[0].steps + 1).map((frame) => {
    poser.load(sampleFrame(sequence, frame));
    return legs.map((leg, index) => {
      const lengthwise = rotate(poser.rotation(leg.end), limbShape(rig, leg).lengthwise);
      poser.turn(leg.end, fromAxisAngle(normalize(cross([0, 1, 0], lengthwise)), HEEL_LIFT), lengthwise);
      paths[index].record(frame, (contact) => poser.point(contact));
      return { hip: poser.origin(leg.bones[0]), ankle: poser.origin(leg.end), foot: poser.rotation(leg.end) };
    });
  });
  const pace = paceOf(
    sequence,
    poses.map(([{ hip }]) => hip),
  );
  const standing = isStanding(paths[0], pace);
  const carrying = carryingFrames(paths, pace);
  const corrections = legs.map((leg, index) => {
    const { reach } = limbShape(rig, leg);
    const reaches: Reaches = (frame, [x, , z]) => {
      const { hip, ankle } = poses[wrap(frame, frameCount)][index];
      const target = add(ankle, [x, -paths[index].height(frame), z]);
      if (isUpright(hip, ankle, reach)) return shortfall(hip, target, MOST_STRETCH * reach) < MOST_CROUCH * sizeOf(rig);
      return distance(hip, target) <= Math.max(MOST_STRETCH * reach, distance(hip, ankle));
    };
    return footCorrections(paths[index], findFootholds(paths[index], carrying[index], pace, reaches));
  });

  const shortfallAt = (frame: number, index: number): number => {
    const { hip, ankle } = poses[frame][index];
    const { reach } = limbShape(rig, legs[index]);
    const { held, offsets } = corrections[index];
    if (!isUpright(hip, ankle, reach)) return 0;
    const legLength = Math.max(MOST_STRETCH * reach, held[frame] && !standing ? 0 : distance(hip, ankle));
    return clamp(shortfall(hip, add(ankle, offsets[frame]), legLength), 0, MOST_CROUCH * sizeOf(rig));
  };
  const crouch = envelope(
    frames.map((frame) =>
      Math.max(...corrections.map(({ held }, index) => (held[frame] ? shortfallAt(frame, index) : 0))),
    ),
    Math.ceil((CROUCH_TIME * frameCount) / sequence.duration),
    loops(sequence),
  );

  // The body's sway keeps its own keys, so it is not rounded to whole counts below.
  const lowering = bodyMoveChannels(rig).filter((channel) => {
    const step = movePerCount(rig, channel, restMatrices(rig));
    return Math.abs(step[1]) > 0.01 * length(step);
  });
  const channels = [...lowering, ...legs.flatMap((leg) => reachChannels(rig, leg))];
  const columns = new Map(channels.map((channel) => [channel, new Float64Array(frameCount)]));
  const changed = new Set<number>();
  for (const frame of frames) {
    const before = sampleFrame(sequence, frame);
    poser.load(before).move(rig.body, [0, -crouch[frame], 0]);
    // The height is stored in coarser steps than the angles, so the legs make up for its rounding.
    for (const channel of lowering) poser.set(channel, roundHalfAway(poser.values[channel]));
    for (const [index, leg] of legs.entries()) {
      const { held, offsets } = corrections[index];
      const lowest = paths[index].lowestAt(frame);
      const lift = held[frame] ? 0 : Math.max(0, shortfallAt(frame, index) - crouch[frame]);
      const position = add(add(paths[index].point(frame, lowest), offsets[frame]), [0, lift, 0]);
      placeSole(
        poser,
        leg,
        { position, rotation: poses[frame][index].foot, point: leg.contacts[lowest] },
        held[frame] === 1,
      );
    }
    for (const [channel, column] of columns) {
      column[frame] = poser.values[channel];
      if (Math.abs(column[frame] - before[channel]) > 0.5) changed.add(channel);
    }
  }
  return mapTracks(sequence, (track, channel) => {
    const column = columns.get(channel);
    return column && changed.has(channel)
      ? denseTrack(frameCount, (frame) => column[frame], Curve.linear, track)
      : track;
  });
}
