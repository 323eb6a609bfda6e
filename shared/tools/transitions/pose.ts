import { nlerp } from '../../base/math/quaternion.ts';
import { lerp, TURN } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { writeChannelValues } from '../../evaluate/kinematics/channelValues.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { PoseValues, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { timeToFrame } from '../../model/sequence/time.ts';
import { winnerOf } from '../../runtime/controller/priority.ts';
import type { DriverSample } from '../../runtime/controller/span.ts';

/** For each bone, its rotation channels. */
const turningChannels = memoize((rig: Rig): readonly (readonly number[])[] =>
  rig.bones.map((_, bone) => channelsOfKind(rig, bone, 'rotate')),
);

/** The same pose, in the angles nearest to those of another, so that the way between the two is the short one. */
export function nearestEquivalent(rig: Rig, values: PoseValues, near: PoseValues): Float64Array {
  const out = Float64Array.from(values);
  for (const [bone, channels] of turningChannels(rig).entries()) {
    for (const channel of channels) out[channel] += TURN * Math.round((near[channel] - values[channel]) / TURN);
    // Three axes have a second set of angles for each rotation, which may be nearer.
    if (channels.length === 3 && channels.some((channel) => Math.abs(near[channel] - out[channel]) > TURN / 4)) {
      for (const channel of channels) out[channel] = near[channel];
      writeChannelValues(rig, bone, localTransform(rig, bone, values), out);
    }
  }
  return out;
}

/** Joints with three axes blend as built clips do, by normalised quaternions. The rest blend channel by channel. */
function blendValues(rig: Rig, from: PoseValues, target: PoseValues, weight: number): Float64Array {
  const to = nearestEquivalent(rig, target, from);
  const out = to.map((value, channel) => lerp(from[channel], value, weight));
  for (const [bone, channels] of turningChannels(rig).entries()) {
    if (channels.length !== 3) continue;
    const [a, b, between] = [from, to, out].map((values) => localTransform(rig, bone, values));

    writeChannelValues(rig, bone, { ...between, rotation: nlerp(a.rotation, b.rotation, weight) }, out);
  }
  return out;
}

/** What one driver shows, from the smooth evaluator. `sequences` are those of its graph. */
export function sampledValues(sequences: readonly Sequence[], samples: readonly DriverSample[]): Float64Array {
  const [low, high] = samples.map(({ sequence, time }) =>
    sampleFrame(sequences[sequence], timeToFrame(sequences[sequence], 1000 * time)),
  );
  return high ? blendValues(sequences[samples[0].sequence].rig, low, high, samples[1].weight) : low;
}

/** Which of the sequences that several drivers are in, the earliest driver's first, has a bone. −1 if none does. */
export function layerOfBone(playing: readonly Sequence[], bone: number): number {
  return winnerOf(playing, ({ parts, priority }) => (!parts || parts.includes(bone) ? priority : null));
}

/** What several drivers show together, given each one's samples. A bone that none of them drives is at rest. */
export function layeredValues(
  sequences: readonly Sequence[],
  layers: readonly (readonly DriverSample[])[],
): Float64Array {
  const playing = layers.map(([low]) => sequences[low.sequence]);
  const poses = layers.map((samples) => sampledValues(sequences, samples));
  return Float64Array.from(playing[0].rig.channels, ({ bone }, channel) => {
    const layer = bone < 0 ? 0 : layerOfBone(playing, bone);
    return layer < 0 ? 0 : poses[layer][channel];
  });
}
