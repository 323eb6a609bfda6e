import { nearestEuler } from '../../base/math/euler.ts';
import { clamp, nearestTurn, range, smoothStep, wrap } from '../../base/math/scalar.ts';
import { vectorAt } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { limbsOfKind, outward } from '../../model/rig/limb.ts';
import type { Limb, PoseValues, Rig } from '../../model/rig/rig.ts';
import { channelsOfBones, channelsOfKind, limbChannels } from '../../model/rig/structure.ts';
import type { GaitSettings } from '../../model/sequence/gait.ts';
import type { Flesh } from '../weight/flesh.ts';
import { ArmRoom, roomOver } from './armRoom.ts';
import { poseArm, poseHands } from './arms.ts';
import { fitLegs } from './fitLegs.ts';
import type { Physique } from './physique.ts';
import type { Plan } from './plan.ts';
import { poseTrunk } from './trunk.ts';

/** Who performs a plan, and how. */
export interface Performer {
  readonly body: Physique;
  readonly flesh: readonly Flesh[];
  readonly settings: GaitSettings;
  /** The pose that the upper body stays in. */
  readonly keptPose: PoseValues | null;
}

/** The whole pose on a beat: any of a loop's, and a few past either end of another clip. */
export type Poses = (beat: number) => Float64Array;

/** The beats before and after a clip that are worked out with it, so that it starts and ends in motion. */
const MARGIN = 6;
/** In seconds: how long before and after a tight spot an arm makes room, and how long a join takes to fade. */
const [ROOM_TIME, JOIN_TIME] = [0.25, 0.24];
/** The share of its foot's turn that a knee follows. The rest is the hips'. */
const KNEE_FOLLOW = 0.75;
/** The share of the chest's own motion that is left under a kept pose. */
const KEPT_TWIST = 0.45;

const turningChannels = memoize((rig: Rig) =>
  rig.bones.map((_, bone) => channelsOfKind(rig, bone, 'rotate')).filter(({ length }) => length > 0),
);

/** The same pose, in the angles that are nearest to those of another. */
function unwound(rig: Rig, pose: Float64Array, near: PoseValues): Float64Array {
  const result = pose.slice();
  for (const channels of turningChannels(rig)) {
    const angles = (values: PoseValues): number[] => channels.map((each) => values[each] * rig.channels[each].step);
    const [own, other] = [angles(pose), angles(near)];
    if (own.every((angle, at) => Math.abs(angle - other[at]) < 1)) continue;
    const nearest =
      channels.length === 3
        ? nearestEuler(vectorAt(own, 0), vectorAt(other, 0))
        : own.map((angle, at) => nearestTurn(angle, other[at]));
    for (const [at, channel] of channels.entries()) result[channel] = nearest[at] / rig.channels[channel].step;
  }
  return result;
}

function keepUpperBody(poser: Poser, kept: PoseValues): void {
  const { rig } = poser;
  const { spine, neck, head } = rolesOf(rig);
  for (const channel of channelsOfBones(rig, [...spine, ...neck, head]))
    poser.set(channel, poser.values[channel] + kept[channel]);
  for (const channel of limbsOfKind(rig, 'arm').flatMap((arm) => limbChannels(rig, arm)))
    poser.set(channel, kept[channel]);
}

/** The one body model: the trunk follows the plan, the legs are fitted under it, and the arms swing clear of both. */
export function perform({ body, flesh, settings, keptPose }: Performer, plan: Plan): Poses {
  const { rig } = body;
  const margin = plan.loops ? 0 : MARGIN;
  const moments = range(plan.loops ? plan.beats : plan.beats + 2 * margin + 1).map((index) => {
    const [beat, poser] = [index - margin, new Poser(rig)];
    const usual = plan.manner(beat);
    const manner = keptPose ? { ...usual, chestYaw: KEPT_TWIST * usual.chestYaw, hipYaw: 0.7 * usual.hipYaw } : usual;
    poseTrunk(body, plan, beat, manner, poser);
    if (keptPose) keepUpperBody(poser, keptPose);
    return { beat, manner, poser, hips: body.legs.map(({ limb }) => poser.origin(limb.bones[0])) };
  });

  for (const [at, { rise, feet }] of fitLegs(body, plan, moments).entries()) {
    const { poser, manner } = moments[at];
    poser.move(body.mover, [0, rise, 0]);
    for (const [index, { foot, hasKnee, limb, splay }] of body.legs.entries()) {
      const { yaw } = feet[index];
      const kneeYaw = KNEE_FOLLOW * (yaw + outward(limb) * splay) + (1 - KNEE_FOLLOW) * manner.hipTurn;
      foot.place(poser, hasKnee ? { ...feet[index], kneeYaw } : feet[index]);
    }
  }

  const arms = keptPose ? [] : limbsOfKind(rig, 'arm');
  if (body.kind === 'person') for (const { poser, manner } of moments) poseHands(poser, arms, settings.hands, manner);
  const ends = (plan.loops ? [moments[0]] : [moments[0], moments[moments.length - 1]]).map(({ poser }) => poser);
  const holdOut = ({ beat, manner, poser }: (typeof moments)[number], arm: Limb, room: number): void =>
    poseArm(body, plan, beat, manner, poser, arm, room);
  const needs = arms.map((arm) => {
    const finder = new ArmRoom(body, body.kind === 'person' ? flesh : [], arm, ends);
    // At a walk, every other beat is enough.
    let need = 0;
    return moments.map((moment, at) => {
      if (at % 2 === 0 || moment.manner.vigour > 1)
        need = finder.needed(moment.poser, (room) => holdOut(moment, arm, room));
      return need;
    });
  });
  for (const [index, arm] of arms.entries()) {
    // In a loop both arms keep one distance, so that neither is seen to dodge.
    const rooms = plan.loops
      ? moments.map(() => Math.max(...needs.flat()))
      : roomOver(needs[index], ROOM_TIME * body.tempo * plan.clock.rate);
    for (const [at, moment] of moments.entries()) holdOut(moment, arm, rooms[at] + settings.armClearance);
  }

  const poses: Float64Array[] = [];
  for (const { poser } of moments) poses.push(unwound(rig, poser.values, poses.at(-1) ?? new Poser(rig).values));
  return (beat) => poses[plan.loops ? wrap(beat, poses.length) : clamp(beat + margin, 0, poses.length - 1)];
}

/** Makes a clip's pose on one beat that of its neighbour. They differ little, and that fades out on either side. */
export function joined({ body }: Performer, plan: Plan, poses: Poses, at: number, neighbour: Float64Array): Poses {
  const own = poses(at);
  const gap = unwound(body.rig, neighbour, own).map((value, channel) => value - own[channel]);
  const fade = Math.min(JOIN_TIME * body.tempo * plan.clock.rate, plan.beats / 2);
  return (beat) => {
    const share = 1 - smoothStep(Math.abs(beat - at) / fade);
    return share === 0 ? poses(beat) : poses(beat).map((value, channel) => value + share * gap[channel]);
  };
}
