import { fileError } from '../../base/errors.ts';
import { slerp } from '../../base/math/quaternion.ts';
import { lastAtMost, lerp, range } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { frameToTime, intervalCount, type Timing, timeToFrame } from '../../model/sequence/time.ts';
import type { BoneMotion, Motion, Take } from '../../tools/rigging/take.ts';
import { withoutExtension } from '../fileRules.ts';
import type { Decoded } from './accessors.ts';
import { timeSlack } from './frameGrid.ts';
import type { GltfAnimation, GltfJson } from './schema.ts';
import { movesNode, type TRANSFORM_PATHS, unitQuat } from './skeleton.ts';

/** One channel of a glTF animation. */
interface Sampler {
  readonly bone: number;
  readonly path: (typeof TRANSFORM_PATHS)[number];
  readonly interpolation: NonNullable<GltfAnimation['samplers'][number]['interpolation']>;
  /** In ms from the clip's first key. */
  readonly times: Float64Array;
  readonly values: Float32Array;
}

export interface GltfClip {
  readonly name: string;
  /** Of its first and last keys, in seconds, morph keys included. */
  readonly start: number;
  readonly end: number;
  readonly samplers: readonly Sampler[];
}

/** @throws InputError if a sampler's times go backwards, or its values do not match them. */
export function readClip(
  json: GltfJson,
  index: number,
  nodes: readonly number[],
  decoded: Decoded,
  fileName: string,
): GltfClip {
  const { name, channels, samplers } = json.animations[index];
  const data = (accessor: number): Float32Array => decoded.get(accessor) ?? new Float32Array();
  const broken = (sampler: number, cause: string): Error =>
    fileError(fileName, `animation ${index}, sampler ${sampler}`, cause);
  let [start, end] = [Infinity, -Infinity];
  for (const { sampler } of channels) {
    const times = data(samplers[sampler].input);
    if (times.length === 0) throw broken(sampler, 'it has no keys.');
    if (times.some((time, key) => time < times[key - 1])) throw broken(sampler, 'its key times go backwards.');
    [start, end] = [Math.min(start, times[0]), Math.max(end, times[times.length - 1])];
  }
  if (channels.length === 0) [start, end] = [0, 0];
  const shifted = new Map<number, Float64Array>();
  const read = channels.filter(movesNode).map(({ sampler, target }): Sampler => {
    const { input, output, interpolation = 'LINEAR' } = samplers[sampler];
    const times = shifted.get(input) ?? Float64Array.from(data(input), (time) => 1000 * (time - start));
    shifted.set(input, times);
    const needed = times.length * (target.path === 'rotation' ? 4 : 3) * (interpolation === 'CUBICSPLINE' ? 3 : 1);
    if (data(output).length < needed)
      throw broken(sampler, `its keys need ${needed} numbers, but it has ${data(output).length}.`);
    return {
      bone: nodes.indexOf(target.node ?? -1),
      path: target.path as Sampler['path'],
      interpolation,
      times,
      values: data(output),
    };
  });
  return {
    name: name?.trim() || withoutExtension(fileName) + (json.animations.length > 1 ? ` ${index + 1}` : ''),
    start,
    end,
    samplers: read,
  };
}

/** In ms. */
export function keyTimes({ start, end, samplers }: GltfClip): number[] {
  const lists = new Set(samplers.map(({ times }) => times));
  return [...new Set([0, 1000 * (end - start), ...[...lists].flatMap((times) => [...times])])];
}

/** A sampler's value at a time in ms, as glTF defines it. */
function valueAt({ path, interpolation, times, values }: Sampler, time: number): ArrayLike<number> {
  const size = path === 'rotation' ? 4 : 3;
  const isCubic = interpolation === 'CUBICSPLINE';
  /** A cubic key has its in tangent before its value, and its out tangent after. */
  const element = (key: number, part = 0): Float32Array => {
    const at = (isCubic ? 3 * key + 1 + part : key) * size;
    return values.subarray(at, at + size);
  };
  const key = Math.max(lastAtMost(times, time + (interpolation === 'STEP' ? timeSlack(time) : 0)), 0);
  if (interpolation === 'STEP' || key === times.length - 1 || time <= times[key]) return element(key);
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  const [from, to] = [element(key), element(key + 1)];
  if (!isCubic)
    return size === 4 ? slerp(unitQuat(from), unitQuat(to), t) : range(3).map((axis) => lerp(from[axis], to[axis], t));
  const [leaving, arriving] = [element(key, 1), element(key + 1, -1)];
  return range(size).map(
    (part) =>
      lerp(from[part], to[part], t * t * (3 - 2 * t)) +
      (span / 1000) * t * (1 - t) * ((1 - t) * leaving[part] - t * arriving[part]),
  );
}

/** A clip on the given frames. A sampler whose keys miss them gets a key on every one. */
export function takeOfClip(clip: GltfClip, timing: Timing): Take {
  const last = intervalCount(timing);
  const bones: BoneMotion[] = [];
  for (const sampler of clip.samplers) {
    const own = Array.from(sampler.times, (time) => Math.round(timeToFrame(timing, time)));
    const onFrames = own.every((frame, key) => Math.abs(frameToTime(timing, frame) - sampler.times[key]) < 1);
    const frames = onFrames ? [...new Set([0, ...own, last])] : range(last + 1);
    const straight = onFrames && sampler.interpolation === 'LINEAR' && !timing.frameDurations;
    const motion = <Value>(convert: (value: ArrayLike<number>) => Value): Motion<Value> => ({
      frames,
      straight,
      at: (frame) => convert(valueAt(sampler, frameToTime(timing, frame))),
    });
    const moving =
      sampler.path === 'rotation' ? motion(unitQuat) : motion((value): Vec3 => [value[0], value[1], value[2]]);
    bones[sampler.bone] = { ...bones[sampler.bone], [sampler.path]: moving };
  }
  return { name: clip.name, timing, bones };
}
