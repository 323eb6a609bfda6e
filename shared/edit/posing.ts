import { lerp } from '../base/math/scalar.ts';
import { carrying, presentGoal, solveLimb } from '../evaluate/kinematics/inverse.ts';
import { Poser } from '../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import { isDetached } from '../model/rig/limb.ts';
import type { ChannelValues, Limb, Rig } from '../model/rig/rig.ts';
import { channelsOfBones, channelsOfKind, lineage, mirrorImages, pickValues } from '../model/rig/structure.ts';
import { segmentAt } from '../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { setChangedValues, setValues, valuesAt } from './pose.ts';

/** Sides swap, and positions reflect in X. */
export function mirrorValues(rig: Rig, values: ChannelValues): ChannelValues {
  const images = mirrorImages(rig);
  return new Map([...values].map(([channel, value]) => [images[channel].channel, value * images[channel].sign + 0]));
}

/** Keys a frame part of the way from what it shows to `values`. `amount` is 0..1. */
export function blendToward(sequence: Sequence, frame: number, values: ChannelValues, amount: number): Sequence {
  const present = valuesAt(sequence, frame, [...values.keys()]);
  const blended = [...present].map(
    ([channel, value]) => [channel, lerp(value, values.get(channel) ?? value, amount)] as const,
  );
  return setValues(sequence, frame, new Map(blended));
}

export function resetChannels(sequence: Sequence, frame: number, channels: readonly number[]): Sequence {
  return setChangedValues(sequence, frame, new Map(channels.map((channel) => [channel, 0])));
}

/** Keys a frame between each channel's previous key (at `amount` 0) and its next (at 1). Beyond those, it overshoots. */
export function setInBetween(sequence: Sequence, frame: number, channels: readonly number[], amount: number): Sequence {
  const period = periodOf(sequence);
  const values = channels.flatMap((channel): [number, number][] => {
    const track = sequence.tracks[channel];
    const { from } = segmentAt(track, frame - 1, period);
    const { to } = segmentAt(track, frame, period);
    return from && to && track.keyCount > 1 ? [[channel, lerp(from.value, to.value, amount)]] : [];
  });
  return setValues(sequence, frame, new Map(values));
}

/**
 * Like `setValues`, but limbs stay whole. A pinned limb that hangs from a changed joint bends to leave its foot where it
 * was. An IK foot goes along with its leg, and the leg with a foot that is moved.
 */
export function setValuesWithPins(
  sequence: Sequence,
  frame: number,
  values: ChannelValues,
  pinned: readonly Limb[],
): Sequence {
  const { rig } = sequence;
  const before = sampleFrame(sequence, frame);
  const after = before.map((value, channel) => values.get(channel) ?? value);
  const moved = new Set([...values.keys()].map((channel) => rig.channels[channel]?.bone));
  const moves = (bone: number): boolean => lineage(rig, bone).some((each) => moved.has(each));
  const bends = rig.limbs.flatMap((limb) => {
    if (pinned.includes(limb) && moves(rig.bones[limb.bones[0]].parent)) {
      return [...solveLimb(rig, limb, after, presentGoal(rig, limb, before))];
    }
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
  return setChangedValues(setValues(sequence, frame, values), frame, new Map(bends));
}
