import { alignedTo, type Quat } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import type { SourceMotion } from '../export/sourceMotion.ts';
import type { Sampler } from './sampler.ts';

/** The times of an engine's frames, in ms from 0 to the end. The sequence lasts whole frames, or is a single pose. */
export function gridTimes({ duration }: Sequence, frameRate: number): number[] {
  return range(Math.max(Math.round((duration * frameRate) / 1000), 1) + 1).map((frame) => (1000 * frame) / frameRate);
}

/** A key on every frame with straight lines between, which is what an engine makes of any keys. */
export function gridKeys({ sequence, tracks, local }: SourceMotion, frameRate: number): Sampler[] {
  const times = gridTimes(sequence, frameRate);
  return tracks.map(({ bone, property }) => {
    const values: (readonly number[])[] = [];
    for (const time of times) {
      const value = local(bone, Math.min(time, sequence.duration))[property];
      const before = values.at(-1);
      values.push(property === 'rotation' && before ? alignedTo(before as Quat, value as Quat) : value);
    }
    const isStill = values.every((value) =>
      value.every((part, at) => Math.fround(part) === Math.fround(values[0][at])),
    );
    const frames = isStill ? [0, times.length - 1] : range(times.length);
    const keys = {
      interpolation: 'linear' as const,
      times: Float32Array.from(frames, (frame) => times[frame] / 1000),
      values: Float32Array.from(frames.flatMap((frame) => values[frame])),
    };
    return { bone, property, keys };
  });
}
