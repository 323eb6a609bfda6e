// The runtime's arithmetic, one number at a time. The kernels must give these bits.

import { range } from '@manikin/shared/base/math/scalar';
import type { Clip, Layer, Skeleton } from '@manikin/shared/index';
import { type Channel, IDENTITY_TRANSFORM, rowSizeOf, targetOf, widthOf } from '@manikin/shared/runtime/clip/channel';
import { Container } from '@manikin/shared/runtime/clip/container';
import { BLOCK_SAMPLES, ClipTag } from '@manikin/shared/runtime/clip/format';
import { Grid } from '@manikin/shared/runtime/clip/grid';
import { readChannels } from '@manikin/shared/runtime/clip/openClip';
import { decodeKey, type PackedChannel, readPackedChannels } from '@manikin/shared/runtime/clip/packedChannels';
import { multiplyAt } from '@manikin/shared/runtime/clip/rotation';

const { fround, sqrt } = Math;

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

function unit(rotation: number[]): number[] {
  const scale = 1 / sqrt(dot(rotation, rotation));
  return rotation.map((part) => part * scale);
}

function sampleRows(rows: Float32Array, channels: readonly Channel[], grid: Grid, out: Float32Array): void {
  const stride = grid.count > 1 ? rowSizeOf(channels) : 0;
  let at = grid.index * stride;
  for (const channel of channels) {
    const values = range(widthOf(channel)).map((part) =>
      fround(rows[at + part] + fround(fround(rows[at + part + stride] - rows[at + part]) * grid.factor)),
    );
    const scale =
      values.length < 4
        ? 1
        : fround(1 / fround(sqrt(values.reduce((sum, part) => fround(sum + fround(part * part)), 0))));
    out.set(
      values.map((part) => part * scale),
      targetOf(channel),
    );
    at += values.length;
  }
}

function samplePacked(words: Int32Array, channel: PackedChannel, grid: Grid): number[] {
  const { masks, starts, keyBits, width, minimums } = channel;
  if (keyBits === 0) return [...minimums].map((part) => (width < 4 ? part : part / sqrt(dot(minimums, minimums))));
  const keys = range(grid.count).filter((sample) => masks[Math.floor(sample / BLOCK_SAMPLES)] & (1 << sample));
  const before = keys.findLastIndex((sample) => sample <= grid.index);
  const pair = new Float64Array(8);
  for (const side of [0, 1]) decodeKey(words, channel, starts[0] + (before + side) * keyBits, pair, 4 * side);
  const [perSample, along] = [1 / (keys[before + 1] - keys[before]), grid.index - keys[before] + grid.factor];
  const values = range(width).map((part) => pair[part] + (pair[4 + part] - pair[part]) * perSample * along);
  return width < 4 ? values : unit(values);
}

/** @param clip Opened from `bytes`, and not additive. */
export function plainSample(bytes: Uint8Array, clip: Clip, skeleton: Skeleton, time: number): Float32Array {
  const container = new Container(bytes, 'clip', 'clip');
  const channels = readChannels(container.take(ClipTag.boneTracks), clip.boneCount);
  const [grid, out] = [new Grid(clip.duration, clip.rate), skeleton.rest.slice()];
  grid.locate(time);
  const section = container.take(clip.compressed ? ClipTag.packedSamples : ClipTag.samples);
  if (!clip.compressed) sampleRows(section.floats(), channels, grid, out);
  else
    for (const each of readPackedChannels(section, channels, grid.count))
      out.set(samplePacked(section.words(), each, grid), each.target);
  return out;
}

function boneOf(locals: ArrayLike<number>, bone: number): number[] {
  return range(10).map((at) => locals[10 * bone + at]);
}

function weightOf({ weight, mask }: Layer, bone: number): number {
  return mask ? weight * mask[bone] : weight;
}

/** Two layers with no masks are weighted by their shares, and others are summed and then divided. */
export function plainBlend(layers: readonly Layer[], skeleton: Skeleton, threshold: number): Float32Array {
  const isFade =
    layers.length === 2 && layers.every(({ mask }) => !mask) && layers[0].weight + layers[1].weight >= threshold;
  const blended = range(skeleton.boneCount).flatMap((bone) => {
    if (isFade) {
      const [a, b] = layers.map(({ pose }) => boneOf(pose.locals, bone));
      const [aShare, bShare] = layers.map(({ weight }) => weight / (layers[0].weight + layers[1].weight));
      const signed = aShare * dot(a.slice(3), b.slice(3)) < 0 ? -bShare : bShare;
      const mixed = a.map((_, at) => a[at] * aShare + b[at] * (at >= 3 && at < 7 ? signed : bShare));
      return mixed.toSpliced(3, 4, ...unit(mixed.slice(3, 7)));
    }
    let [sums, total] = [range(10).map(() => 0), 0];
    const add = (values: readonly number[], weight: number): void => {
      if (weight <= 0) return;
      const signed = dot(sums.slice(3), values.slice(3)) < 0 ? -weight : weight;
      sums = sums.map((sum, at) => sum + values[at] * (at >= 3 && at < 7 ? signed : weight));
      total += weight;
    };
    for (const layer of layers) add(boneOf(layer.pose.locals, bone), weightOf(layer, bone));
    add(layers[0]?.pose.kind === 'difference' ? IDENTITY_TRANSFORM : boneOf(skeleton.rest, bone), threshold - total);
    return sums.map((sum) => sum * (1 / total)).toSpliced(3, 4, ...unit(sums.slice(3, 7)));
  });
  return Float32Array.from(blended);
}

export function plainAdd(layers: readonly Layer[], locals: Float32Array): Float32Array {
  const out = locals.slice();
  for (const layer of layers) {
    for (const bone of range(out.length / 10).filter((each) => weightOf(layer, each) !== 0)) {
      const [change, weight, at] = [boneOf(layer.pose.locals, bone), weightOf(layer, bone), 10 * bone];
      const signed = change[6] < 0 ? -weight : weight;
      for (const axis of range(3)) {
        out[at + axis] += weight * change[axis];
        out[at + axis + 7] *= 1 + weight * (change[axis + 7] - 1);
      }
      const turn = Float32Array.of(...change.slice(3, 6).map((part) => signed * part), 1 - weight + signed * change[6]);
      multiplyAt(out, at + 3, 1, turn, 0, out, at + 3);
    }
  }
  return out;
}
