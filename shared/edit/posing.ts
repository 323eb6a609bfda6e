import { invert, multiply } from '../base/math/quaternion.ts';
import { lerp, roundHalfAway, TURN } from '../base/math/scalar.ts';
import { carrying, presentGoal, solveLimb } from '../evaluate/kinematics/inverse.ts';
import { Poser } from '../evaluate/kinematics/poser.ts';
import { sampleLayers } from '../evaluate/layers.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import { hasEndBone, isDetached } from '../model/rig/limb.ts';
import type { ChannelValues, Rig } from '../model/rig/rig.ts';
import { channelsOfBones, channelsOfKind, lineage, mirrorImages, pickValues } from '../model/rig/structure.ts';
import { segmentAt } from '../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { firstPoseChannel } from '../model/sequence/trackLayout.ts';
import { rulingHold } from './holds.ts';
import { turnTarget } from './holdTargets.ts';
import { type PoseTarget, posableChannels, poseOfOwnValues, setChangedPose, setPose } from './layerPose.ts';

/** Sides swap, and positions reflect in X. */
export function mirrorValues(rig: Rig, values: ChannelValues): ChannelValues {
  const images = mirrorImages(rig);
  return new Map([...values].map(([channel, value]) => [images[channel].channel, value * images[channel].sign + 0]));
}

/** Keys a frame part of the way from its pose to another, as copied or kept with its holds solved. `amount` is 0..1. */
export function blendToward(sequence: Sequence, target: PoseTarget, values: ChannelValues, amount: number): Sequence {
  const [keyed, shown] = [sampleLayers(sequence, target.frame), sampleFrame(sequence, target.frame)];
  const blended = [...values].map(([channel, value]): [number, number] => {
    // What a hold does already is not put into the keys as well.
    if (roundHalfAway(shown[channel]) === value) return [channel, keyed[channel]];
    // A layer that fades in must not spin a joint through the whole turns that a capture's angles may have.
    const isTurning = target.layer !== null && sequence.rig.channels[channel].kind === 'rotate';
    const turns = isTurning ? Math.round((value - keyed[channel]) / TURN) : 0;
    return [channel, lerp(keyed[channel], value - turns * TURN, amount)];
  });
  return setPose(sequence, target, new Map(blended));
}

/** The base keys and an override layer go back to rest. An additive layer then adds nothing. */
export function resetChannels(sequence: Sequence, target: PoseTarget, channels: readonly number[]): Sequence {
  const zeros = new Map(channels.map((channel) => [channel, 0]));
  return setChangedPose(sequence, target, poseOfOwnValues(sequence, target, zeros));
}

/** Keys a frame between each channel's previous key (at `amount` 0) and its next (at 1). Beyond those, it overshoots. */
export function setInBetween(
  sequence: Sequence,
  target: PoseTarget,
  channels: readonly number[],
  amount: number,
): Sequence {
  const [first, period] = [firstPoseChannel(sequence, target.layer), periodOf(sequence)];
  const own = channels.flatMap((channel): [number, number][] => {
    const track = sequence.tracks[first + channel];
    const { from } = segmentAt(track, target.frame - 1, period);
    const { to } = segmentAt(track, target.frame, period);
    return from && to && track.keyCount > 1 ? [[channel, lerp(from.value, to.value, amount)]] : [];
  });
  return setPose(sequence, target, poseOfOwnValues(sequence, target, new Map(own)));
}

/** Turns the targets of those held hands and feet that are among `bones`, as far as an edit turned their keys. */
function withTargetsTurned(before: Sequence, after: Sequence, frame: number, bones: ReadonlySet<number>): Sequence {
  const { rig } = before;
  return rig.limbs.reduce((sequence, limb, at) => {
    const index = bones.has(limb.end) && hasEndBone(limb) ? rulingHold(before, { limb: at, joint: 'end' }, frame) : -1;
    if (index < 0) return sequence;
    const [from, to] = [before, after].map((each) => sampleLayers(each, frame));
    const poser = new Poser(rig, sampleFrame(before, frame));
    const unturned = poser.rotation(limb.end);
    for (const channel of channelsOfKind(rig, limb.end, 'rotate'))
      poser.set(channel, poser.values[channel] + to[channel] - from[channel]);
    return turnTarget(sequence, { index, frame }, multiply(poser.rotation(limb.end), invert(unturned)));
  }, after);
}

/**
 * Like `setPose`, but limbs stay whole. An IK foot goes along with its leg, and the leg with a foot that is moved. A held
 * hand or foot that is turned turns its target, which would otherwise turn it back.
 */
export function poseLimbs(sequence: Sequence, target: PoseTarget, values: ChannelValues): Sequence {
  const { rig } = sequence;
  const before = sampleLayers(sequence, target.frame);
  const after = before.map((value, channel) => values.get(channel) ?? value);
  const moved = new Set([...values.keys()].map((channel) => rig.channels[channel]?.bone));
  const moves = (bone: number): boolean => lineage(rig, bone).some((each) => moved.has(each));
  const bends = rig.limbs.flatMap((limb) => {
    if (isDetached(limb) && moved.has(limb.end)) {
      const isShifted = channelsOfKind(rig, limb.end, 'move').some((channel) => values.has(channel));
      return isShifted && !limb.bones.some((bone) => moved.has(bone))
        ? [...solveLimb(rig, limb, after, presentGoal(rig, limb, after))]
        : [];
    }
    const loose = [...(isDetached(limb) ? [limb.end] : []), ...limb.followers].filter((bone) => !moved.has(bone));
    if (loose.length === 0 || !moves(limb.tip.bone)) return [];
    const poser = new Poser(rig, before);
    carrying(poser, limb.tip.bone, loose, () => poser.load(after));
    return [...pickValues(poser.values, channelsOfBones(rig, loose))];
  });
  const posed = withTargetsTurned(sequence, setPose(sequence, target, values), target.frame, moved);
  if (bends.length === 0) return posed;
  const posable = new Set(posableChannels(posed, target));
  return setChangedPose(posed, target, new Map(bends.filter(([channel]) => posable.has(channel))));
}
