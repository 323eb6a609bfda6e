import { lerp } from '../base/math/scalar.ts';
import { presentGoal, solveLimb } from '../evaluate/kinematics/inverse.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import type { ChannelValues, Limb, Rig } from '../model/rig/rig.ts';
import { mirrorImages, subtree } from '../model/rig/structure.ts';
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

/** Like `setValues`, but pinned limbs that hang from a changed joint bend to leave their feet where they were. */
export function setValuesWithPins(
  sequence: Sequence,
  frame: number,
  values: ChannelValues,
  pinned: readonly Limb[],
): Sequence {
  const { rig } = sequence;
  const before = sampleFrame(sequence, frame);
  const after = before.map((value, channel) => values.get(channel) ?? value);
  const movedBones = [...values.keys()].map((channel) => rig.channels[channel]?.bone ?? -1).filter((bone) => bone >= 0);
  const carried = pinned.filter(({ bones: [upper] }) =>
    movedBones.some((bone) => bone !== upper && subtree(rig, bone).includes(upper)),
  );
  const bends = carried.flatMap((limb) => [...solveLimb(rig, limb, after, presentGoal(rig, limb, before))]);
  return setChangedValues(setValues(sequence, frame, values), frame, new Map(bends));
}
