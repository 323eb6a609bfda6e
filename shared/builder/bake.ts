import { type Channel, dotAt, targetOf, widthOf } from '../runtime/clip/channel.ts';
import { MAX_BONE_VALUE, MAX_FLOAT_VALUE } from '../runtime/clip/format.ts';
import type { Grid } from '../runtime/clip/grid.ts';
import type { Skeleton } from '../runtime/clip/skeleton.ts';
import { type CheckedKeys, evaluateCurve } from './curve.ts';
import { BuildError } from './refusal.ts';

/** A channel's value at every sample, end to end. */
export interface BakedChannel extends Channel {
  readonly samples: Float32Array;
}

/** Negates rotations so that each lies in the hemisphere of the one before, since playback checks no signs. */
export function alignHemispheres(rotations: Float32Array): Float32Array {
  for (let at = 4; at < rotations.length; at += 4) {
    if (dotAt(rotations, at, at - 4) >= 0) continue;
    for (let component = at; component < at + 4; component++) rotations[component] = -rotations[component];
  }
  return rotations;
}

export function checkSamples(samples: Float32Array, width: number, item: string): Float32Array {
  const limit = width === 1 ? MAX_FLOAT_VALUE : MAX_BONE_VALUE;
  for (let at = 0; at < samples.length; at++) {
    if (Math.abs(samples[at]) <= limit) continue;
    throw new BuildError('value', item, `sample ${Math.floor(at / width)} is past 2^${Math.log2(limit)}.`);
  }
  return samples;
}

export function bakeCurve(curve: CheckedKeys, grid: Grid): Float32Array {
  const { width } = curve;
  const samples = new Float32Array(grid.count * width);
  const value = new Float64Array(width);
  for (let sample = 0; sample < grid.count; sample++) {
    evaluateCurve(curve, grid.timeOf(sample), value);
    for (let at = 0; at < width; at++) samples[sample * width + at] = value[at];
  }
  return width === 4 ? alignHemispheres(samples) : checkSamples(samples, width, curve.item);
}

export function restValue(skeleton: Skeleton, channel: Channel): Float32Array {
  return skeleton.rest.subarray(targetOf(channel), targetOf(channel) + widthOf(channel));
}

/** Whether every sample equals `value`. */
export function holds(samples: Float32Array, value: Float32Array): boolean {
  return samples.every((component, at) => component === value[at % value.length]);
}

/** Lays runs of samples side by side, as a row for each sample. */
export function interleave(runs: readonly Float32Array[], sampleCount: number): Float32Array {
  const rowSize = runs.reduce((size, run) => size + run.length / sampleCount, 0);
  const rows = new Float32Array(rowSize * sampleCount);
  let column = 0;
  for (const run of runs) {
    const width = run.length / sampleCount;
    for (let sample = 0; sample < sampleCount; sample++) {
      for (let at = 0; at < width; at++) rows[sample * rowSize + column + at] = run[sample * width + at];
    }
    column += width;
  }
  return rows;
}
