// Weighted means of poses, two bones at a time. The last of an odd number of bones takes both lanes.

import { SUMS_SIZE, ZEROS } from '../shared/runtime/kernels/layout';
import {
  argument,
  dot,
  gather,
  layerWeights,
  minus,
  plus,
  ROTATION,
  SCALE,
  scatter,
  scatterUnit,
  signedBy,
  TRANSFORM,
  times,
} from './lanes';

/** The running sums are in a transform's order, at four times its offsets, and the total weight follows them. */
const TOTAL = 4 * TRANSFORM;

@inline function mix(first: v128, firstShare: v128, second: v128, secondShare: v128): v128 {
  return plus(times(first, firstShare), times(second, secondShare));
}

/** Fades the floats at `a` and `b` toward those that lie `gap` bytes on, and writes them `outGap` bytes on. */
@inline function fadeFloats(a: usize, b: usize, gap: usize, outGap: usize, share: v128, otherShare: v128): void {
  scatter(a + outGap, b + outGap, mix(gather(a, b), share, gather(a + gap, b + gap), otherShare));
}

/** Blends two poses, with the two arguments as their shares. From `turnsOnlyFrom` on, only rotations are written. */
export function crossFade(pose: usize, other: usize, out: usize, boneCount: usize, turnsOnlyFrom: usize): void {
  const share = argument(0);
  const otherShare = argument(1);
  const gap = other - pose;
  const outGap = out - pose;
  for (let at = pose, end = pose + turnsOnlyFrom * TRANSFORM; at < end; at += TRANSFORM) {
    fadeFloats(at, at + SCALE, gap, outGap, share, otherShare);
    fadeFloats(at + 4, at + SCALE + 4, gap, outGap, share, otherShare);
    fadeFloats(at + 8, at + SCALE + 8, gap, outGap, share, otherShare);
  }
  const last = pose + (boneCount - 1) * TRANSFORM + ROTATION;
  for (let a = pose + ROTATION; a <= last; a += 2 * TRANSFORM) {
    const b = min(a + TRANSFORM, last);
    const c = a + gap;
    const d = b + gap;
    const x = gather(a, b);
    const y = gather(a + 4, b + 4);
    const z = gather(a + 8, b + 8);
    const w = gather(a + 12, b + 12);
    const otherX = gather(c, d);
    const otherY = gather(c + 4, d + 4);
    const otherZ = gather(c + 8, d + 8);
    const otherW = gather(c + 12, d + 12);
    const signed = signedBy(otherShare, times(share, dot(x, y, z, w, otherX, otherY, otherZ, otherW)));
    scatterUnit(
      a + outGap,
      b + outGap,
      mix(x, share, otherX, signed),
      mix(y, share, otherY, signed),
      mix(z, share, otherZ, signed),
      mix(w, share, otherW, signed),
    );
  }
}

@inline function addTo(sum: usize, value: v128, weight: v128): void {
  v128.store(sum, plus(v128.load(sum), times(value, weight)));
}

@inline function addVector(sums: usize, a: usize, b: usize, weight: v128): void {
  addTo(sums, gather(a, b), weight);
  addTo(sums + 16, gather(a + 4, b + 4), weight);
  addTo(sums + 32, gather(a + 8, b + 8), weight);
}

export function clearSums(sums: usize, boneCount: usize): void {
  memory.fill(sums, 0, ((boneCount + 1) / 2) * SUMS_SIZE);
}

/**
 * Adds a pose to the running sums, at the weights of `layerWeights`. As a filler, it gets what each bone's total lacks of
 * the first argument.
 */
export function accumulate(sums: usize, pose: usize, boneCount: usize, mask: usize, isFiller: bool): void {
  for (let bone: usize = 0; bone < boneCount; bone += 2, sums += SUMS_SIZE) {
    const next = min(bone + 1, boneCount - 1);
    const total = v128.load(sums + TOTAL);
    const wanted = isFiller ? minus(argument(0), total) : layerWeights(mask, bone, next);
    const counts = f64x2.gt(wanted, f64x2.splat(0));
    const lanes = i64x2.bitmask(counts);
    if (lanes === 0) continue;
    const weight = v128.and(wanted, counts);
    // A bone with no weight is not read, since it need not be finite.
    const a = select<usize>(pose + bone * TRANSFORM, ZEROS, lanes & 1);
    const b = select<usize>(pose + next * TRANSFORM, ZEROS, lanes & 2);
    v128.store(sums + TOTAL, plus(total, weight));
    addVector(sums, a, b, weight);
    addVector(sums + 4 * SCALE, a + SCALE, b + SCALE, weight);
    const x = gather(a + ROTATION, b + ROTATION);
    const y = gather(a + ROTATION + 4, b + ROTATION + 4);
    const z = gather(a + ROTATION + 8, b + ROTATION + 8);
    const w = gather(a + ROTATION + 12, b + ROTATION + 12);
    const at = sums + 4 * ROTATION;
    const agreement = dot(v128.load(at), v128.load(at + 16), v128.load(at + 32), v128.load(at + 48), x, y, z, w);
    const signed = signedBy(weight, agreement);
    addTo(at, x, signed);
    addTo(at + 16, y, signed);
    addTo(at + 32, z, signed);
    addTo(at + 48, w, signed);
  }
}

@inline function writeVector(a: usize, b: usize, sums: usize, share: v128): void {
  scatter(a, b, times(v128.load(sums), share));
  scatter(a + 4, b + 4, times(v128.load(sums + 16), share));
  scatter(a + 8, b + 8, times(v128.load(sums + 32), share));
}

export function writeMean(sums: usize, pose: usize, boneCount: usize): void {
  const last = pose + (boneCount - 1) * TRANSFORM;
  for (let a = pose; a <= last; a += 2 * TRANSFORM, sums += SUMS_SIZE) {
    const b = min(a + TRANSFORM, last);
    const share = f64x2.div(f64x2.splat(1), v128.load(sums + TOTAL));
    writeVector(a, b, sums, share);
    writeVector(a + SCALE, b + SCALE, sums + 4 * SCALE, share);
    const at = sums + 4 * ROTATION;
    scatterUnit(a + ROTATION, b + ROTATION, v128.load(at), v128.load(at + 16), v128.load(at + 32), v128.load(at + 48));
  }
}
