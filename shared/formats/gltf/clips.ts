import { fileError } from '../../base/errors.ts';
import { quatDot } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { quatAt } from '../../builder/curve.ts';
import { frameToTime, intervalCount, type Timing, timeToFrame } from '../../model/sequence/time.ts';
import { LAYOUT } from '../../runtime/clip/channel.ts';
import type { BoneTracks, Take, TakeTrack } from '../../tools/rigging/take.ts';
import { withoutExtension } from '../common/fileRules.ts';
import type { Decoded } from './accessors.ts';
import { timeSlack } from './frameGrid.ts';
import { type Sampler, samplerValue } from './sampler.ts';
import type { GltfJson } from './schema.ts';
import { movesNode, unitQuat } from './skeleton.ts';

const INTERPOLATIONS = { STEP: 'step', LINEAR: 'linear', CUBICSPLINE: 'cubic' } as const;

export interface GltfClip {
  readonly name: string;
  /** Of its first and last keys, in seconds, morph keys included. */
  readonly start: number;
  readonly end: number;
  readonly samplers: readonly Sampler[];
}

/** Rotations of length 1, which quantised and damaged ones are not. Those that are stay as they are, to the bit. */
function unitRotations(values: Float32Array, isCubic: boolean): Float32Array {
  let mended = values;
  for (let at = isCubic ? 4 : 0; at < values.length; at += isCubic ? 12 : 4) {
    const rotation = quatAt(values, at);
    if (Math.abs(quatDot(rotation, rotation) - 1) < 1e-5) continue;
    if (mended === values) mended = values.slice();
    mended.set(unitQuat(rotation), at);
  }
  return mended;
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
  const read = channels.filter(movesNode).map(({ sampler, target }): Sampler => {
    const { input, output, interpolation = 'LINEAR' } = samplers[sampler];
    const property = target.path as Sampler['property'];
    const [times, isCubic] = [data(input), interpolation === 'CUBICSPLINE'];
    const needed = times.length * LAYOUT[property].width * (isCubic ? 3 : 1);
    if (data(output).length < needed)
      throw broken(sampler, `its keys need ${needed} numbers, but it has ${data(output).length}.`);
    const values = data(output).length > needed ? data(output).slice(0, needed) : data(output);
    return {
      bone: nodes.indexOf(target.node ?? -1),
      property,
      keys: {
        interpolation: INTERPOLATIONS[interpolation],
        times,
        values: property === 'rotation' ? unitRotations(values, isCubic) : values,
      },
    };
  });
  return {
    name: name?.trim() ? name : withoutExtension(fileName) + (json.animations.length > 1 ? ` ${index + 1}` : ''),
    start,
    end,
    samplers: read,
  };
}

/** In ms from the clip's first key. */
export function keyTimes({ start, end, samplers }: GltfClip): number[] {
  const lists = new Set(samplers.map(({ keys }) => keys.times));
  const times = new Set([start, end, ...[...lists].flatMap((list) => [...list])]);
  return [...times].map((time) => 1000 * (time - start));
}

/** A clip on the given frames. A sampler whose keys miss them gets a key on every one. */
export function takeOfClip({ name, start, samplers }: GltfClip, timing: Timing): Take {
  const last = intervalCount(timing);
  const bones: BoneTracks[] = [];
  for (const sampler of samplers) {
    const { interpolation } = sampler.keys;
    const times = Array.from(sampler.keys.times, (time) => 1000 * (time - start));
    const own = times.map((time) => Math.round(timeToFrame(timing, time)));
    const onFrames = own.every((frame, key) => Math.abs(frameToTime(timing, frame) - times[key]) < 1);
    const motion: TakeTrack<unknown> = {
      frames: onFrames ? [...new Set([0, ...own, last])] : range(last + 1),
      straight: onFrames && interpolation === 'linear' && !timing.frameDurations,
      at(frame: number): unknown {
        const time = frameToTime(timing, frame);
        // A step key whose time was rounded up must still begin on its frame.
        return samplerValue(sampler, start + (time + (interpolation === 'step' ? timeSlack(time) : 0)) / 1000);
      },
    };
    bones[sampler.bone] = { ...bones[sampler.bone], [sampler.property]: motion };
  }
  return { name, timing, bones };
}
