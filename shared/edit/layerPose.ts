import { InputError } from '../base/errors.ts';
import { range, roundHalfAway } from '../base/math/scalar.ts';
import { isSilent, layerChannels, layerValue, layerWeight, sampleBelow, trackValue } from '../evaluate/layers.ts';
import type { ChannelValues } from '../model/rig/rig.ts';
import { allChannels, boneLabel, channelsOfBones } from '../model/rig/structure.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { keyAfter } from '../model/sequence/track.ts';
import { firstPoseChannel } from '../model/sequence/trackLayout.ts';
import { setValues } from './pose.ts';

// A pose is in the values of `sampleLayers`: what all the layers give together. "Own" values are one layer's keys.

/** Where posing sets its keys. */
export interface PoseTarget {
  /** Null for the base keys. */
  readonly layer: number | null;
  /** The whole frame whose pose is changed. */
  readonly frame: number;
  /** For a layer that is one pose: its keys are changed where they are, so that it stays one. */
  readonly whole?: boolean;
}

/** A key that shows less than this share of its value would have to be huge to change the pose. */
const MIN_SHARE = 0.05;

/** Whether a layer's keys are the same on every frame. One with none counts. */
export function isOnePose(sequence: Sequence, layer: number): boolean {
  const first = firstPoseChannel(sequence, layer);
  return sequence.rig.channels.every((_, channel) => sequence.tracks[first + channel].keyCount <= 1);
}

/** Why nothing that is posed at a target would show, or null. */
export function targetFault(sequence: Sequence, { layer, frame }: PoseTarget): string | null {
  if (layer === null) return null;
  const { name, muted } = sequence.layers[layer];
  if (muted) return `"${name}" is muted. Unmute it to pose on it.`;
  if (isSilent(sequence, layer)) return `Another layer is solo. Switch that off to pose on "${name}".`;
  return Math.abs(layerWeight(sequence, layer, frame)) < MIN_SHARE
    ? `"${name}" has next to no weight at frame ${frame}. Raise it to pose there.`
    : null;
}

/** What a target's own tracks hold for some of the rig's channels, rounded as keys would be. */
export function ownValues(sequence: Sequence, target: PoseTarget, channels: readonly number[]): ChannelValues {
  const first = firstPoseChannel(sequence, target.layer);
  return new Map(channels.map((each) => [each, roundHalfAway(trackValue(sequence, first + each, target.frame))]));
}

/** How a channel of the pose follows from the target's own value: `offset + share × own`. */
interface Response {
  readonly offset: number;
  readonly share: number;
  /** Why the target cannot move the channel, or null. */
  readonly fault: string | null;
}

function responses(sequence: Sequence, target: PoseTarget, channels: readonly number[]): Map<number, Response> {
  const { layer, frame } = target;
  const { rig, layers } = sequence;
  const below = layer === null ? null : sampleBelow(sequence, layer, frame, channels);
  const above = [...layers.keys()]
    .slice((layer ?? -1) + 1)
    .map((index) => ({ index, moved: new Set(layerChannels(sequence)[index]) }));
  const silence = targetFault(sequence, target);
  const responseOf = (channel: number): Response => {
    let [offset, share, fault] = [0, 1, silence];
    const { bone, name } = rig.channels[channel];
    const label = (): string => (bone < 0 ? name : boneLabel(rig, bone));
    if (layer !== null && below) {
      const { mode, mask } = layers[layer];
      share = layerWeight(sequence, layer, frame);
      offset = below[channel] * (mode === 'add' ? 1 : 1 - share);
      if (mask && !mask.includes(bone)) fault ??= `${label()} is outside the mask of "${layers[layer].name}".`;
    }
    for (const { index, moved } of above) {
      if (!moved.has(channel)) continue;
      const weight = layerWeight(sequence, index, frame);
      const kept = layers[index].mode === 'add' ? 1 : 1 - weight;
      offset = kept * offset + weight * layerValue(sequence, index, channel, frame);
      share *= kept;
      if (Math.abs(share) < MIN_SHARE)
        fault ??= `"${layers[index].name}" overrides ${label()} here. Pose on that layer, or mute it.`;
    }
    return { offset, share, fault };
  };
  return new Map(channels.map((channel) => [channel, responseOf(channel)]));
}

/** The pose that these own values would give. */
export function poseOfOwnValues(sequence: Sequence, target: PoseTarget, own: ChannelValues): ChannelValues {
  const all = [...responses(sequence, target, [...own.keys()])];
  return new Map(all.map(([channel, { offset, share }]) => [channel, offset + share * (own.get(channel) ?? 0)]));
}

/** The own values that give a pose, for those of its channels that the target can move. Refused if there are none. */
export function ownValuesOfPose(sequence: Sequence, target: PoseTarget, pose: ChannelValues): ChannelValues {
  const all = [...responses(sequence, target, [...pose.keys()])];
  const free = all.filter(([, { fault }]) => fault === null);
  if (all.length > 0 && free.length === 0) throw new InputError(all[0][1].fault ?? '');
  return new Map(free.map(([channel, { offset, share }]) => [channel, ((pose.get(channel) ?? 0) - offset) / share]));
}

/** Those of the rig's channels that posing at a target can move. */
export function posableChannels(sequence: Sequence, target: PoseTarget): number[] {
  const all = [...responses(sequence, target, allChannels(sequence.rig))];
  return all.flatMap(([channel, { fault }]) => (fault === null ? [channel] : []));
}

/** Keys a target's own tracks. */
export function setOwnValues(sequence: Sequence, target: PoseTarget, own: ChannelValues): Sequence {
  const first = firstPoseChannel(sequence, target.layer);
  const byFrame = new Map<number, Map<number, number>>();
  for (const [channel, value] of own) {
    const frame = target.whole ? (keyAfter(sequence.tracks[first + channel], -1)?.frame ?? 0) : target.frame;
    byFrame.set(frame, (byFrame.get(frame) ?? new Map()).set(first + channel, value));
  }
  return [...byFrame].reduce((keyed, [frame, values]) => setValues(keyed, frame, values), sequence);
}

/** Keys just those own values that differ from what the tracks already hold. */
export function setChangedOwnValues(sequence: Sequence, target: PoseTarget, own: ChannelValues): Sequence {
  const present = ownValues(sequence, target, [...own.keys()]);
  const changed = [...own].filter(([channel, value]) => roundHalfAway(value) !== present.get(channel));
  return setOwnValues(sequence, target, new Map(changed));
}

/** Keys a target so that its frame has this pose, whatever lies below and above it. */
export function setPose(sequence: Sequence, target: PoseTarget, pose: ChannelValues): Sequence {
  return setOwnValues(sequence, target, ownValuesOfPose(sequence, target, pose));
}

/** As `setPose`, but channels that are right already get no key. */
export function setChangedPose(sequence: Sequence, target: PoseTarget, pose: ChannelValues): Sequence {
  return setChangedOwnValues(sequence, target, ownValuesOfPose(sequence, target, pose));
}

/**
 * The tracks that keying a whole layer keys: those in its mask, or on an override layer that has keys just those, since
 * more would freeze the rest of the figure. The base keys bring the path and the custom tracks along.
 */
export function tracksToKey(sequence: Sequence, layer: number | null): number[] {
  if (layer === null) return range(firstPoseChannel(sequence, 0));
  const { rig, layers, tracks } = sequence;
  const { mask, mode } = layers[layer];
  const masked = (mask ? channelsOfBones(rig, mask) : allChannels(rig)).map(
    (channel) => firstPoseChannel(sequence, layer) + channel,
  );
  const keyed = masked.filter((track) => tracks[track].keyCount > 0);
  return mode === 'override' && keyed.length > 0 ? keyed : masked;
}
