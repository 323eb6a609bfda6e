import { winnerOf } from '../controller/priority.ts';
import type { DriverSample } from '../controller/span.ts';
import { toEuler } from '../math/euler.ts';
import { fromAxisAngle, IDENTITY, multiply, normalizeQuat, type Quat, quatDot } from '../math/quaternion.ts';
import { lerp, TURN } from '../math/scalar.ts';
import { UNIT_VECTORS } from '../math/vector.ts';
import { memoize } from '../memoize.ts';
import type { PoseValues, Rig } from '../rig/rig.ts';
import { channelsByBone } from '../rig/structure.ts';
import { sampleFrame } from '../sequence/sample.ts';
import type { Sequence } from '../sequence/sequence.ts';
import { timeToFrame } from '../sequence/time.ts';

/** For each bone, its rotation channels. */
const turningChannels = memoize((rig: Rig): readonly (readonly number[])[] =>
  channelsByBone(rig).map((channels) => channels.filter((channel) => rig.channels[channel].kind === 'rotate')),
);

function rotationOfChannels(rig: Rig, channels: readonly number[], values: PoseValues): Quat {
  return channels.reduce((rotation, channel) => {
    const { axis, step } = rig.channels[channel];
    return multiply(rotation, fromAxisAngle(UNIT_VECTORS[axis], values[channel] * step));
  }, IDENTITY);
}

/** Gives three channels a rotation, in the angles nearest to those of `near`. */
function writeRotation(
  rig: Rig,
  channels: readonly number[],
  rotation: Quat,
  near: PoseValues,
  out: Float64Array,
): void {
  const [x, y, z] = channels.map((channel) => rig.channels[channel]);
  const [a, b, c] = channels.map((channel) => near[channel] * rig.channels[channel].step);
  const angles = toEuler(rotation, [x.axis, y.axis, z.axis], [a, b, c]);
  for (const [index, channel] of channels.entries()) out[channel] = angles[index] / rig.channels[channel].step;
}

/** The same pose, in the angles nearest to those of another, so that the way between the two is the short one. */
export function nearestEquivalent(rig: Rig, values: PoseValues, near: PoseValues): Float64Array {
  const out = Float64Array.from(values);
  for (const channels of turningChannels(rig)) {
    for (const channel of channels) out[channel] += TURN * Math.round((near[channel] - values[channel]) / TURN);
    if (channels.length === 3 && channels.some((channel) => Math.abs(near[channel] - out[channel]) > TURN / 4)) {
      writeRotation(rig, channels, rotationOfChannels(rig, channels, values), near, out);
    }
  }
  return out;
}

/** Joints with three axes blend as built clips do, by normalised quaternions. The rest blend channel by channel. */
function blendValues(rig: Rig, from: PoseValues, target: PoseValues, weight: number): Float64Array {
  const to = nearestEquivalent(rig, target, from);
  const out = to.map((value, channel) => lerp(from[channel], value, weight));
  for (const channels of turningChannels(rig)) {
    if (channels.length !== 3) continue;
    const [a, b] = [from, to].map((values) => rotationOfChannels(rig, channels, values));
    const sign = quatDot(a, b) < 0 ? -1 : 1;
    const [x, y, z, w] = a.map((component, index) => lerp(component, sign * b[index], weight));
    writeRotation(rig, channels, normalizeQuat([x, y, z, w]), out, out);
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
