// Samples a compressed clip. Its channels come in pairs: the rotations, and then the translations and scales.

import {
  CHANNEL_COMPONENTS,
  CHANNEL_KEY_BITS,
  CHANNEL_MASKS,
  CHANNEL_SIZE,
  CHANNEL_STARTS,
  GROUP_CHANNELS,
  GROUP_MINIMUMS,
  GROUP_SIZE,
  GROUP_STEPS,
  GROUP_TARGETS,
  KEYS_FIRST,
  KEYS_FIRST_SAMPLES,
  KEYS_LAST,
  KEYS_LAST_SAMPLES,
  KEYS_SIZE,
  LANES,
  LINES_SIZE,
  LINES_SLOPES,
} from '../shared/runtime/kernels/layout';
import { argument, minus, plus, scatter, scatterUnit, times } from './lanes';

/** From one component of a group to the next. */
const INTS: usize = 4 * LANES;
const DOUBLES: usize = 8 * LANES;
/** The channels whose staleness fits one word. */
const BATCH: usize = 64;

/** Where a channel's values start in a list of groups, if each is `width` bytes. */
@inline function laneOf(groups: usize, groupSize: usize, channel: usize, width: usize): usize {
  return groups + (channel / LANES) * groupSize + (channel % LANES) * width;
}

@inline function storedInteger(words: usize, start: u32, component: usize): u32 {
  const bit = start + load<u32>(component);
  return <u32>(load<u64>(words + (bit >> 3)) >> (bit & 7)) & load<u32>(component + 4);
}

@inline function decodeKey(words: usize, record: usize, start: u32, key: usize): void {
  store<u32>(key, storedInteger(words, start, record + CHANNEL_COMPONENTS));
  store<u32>(key + INTS, storedInteger(words, start, record + CHANNEL_COMPONENTS + 8));
  store<u32>(key + 2 * INTS, storedInteger(words, start, record + CHANNEL_COMPONENTS + 16));
  store<u32>(key + 3 * INTS, storedInteger(words, start, record + CHANNEL_COMPONENTS + 24));
}

/** Reads a channel's keys on either side of the interval that starts at sample `index`. */
@inline function decodeSpan(words: usize, record: usize, keys: usize, index: u32): void {
  const block = (index >> 5) * 4;
  const mask = load<u32>(load<usize>(record + CHANNEL_MASKS) + block);
  const later = mask & (<u32>-2 << index);
  const earlier = mask ^ later;
  const first = (index | 31) - clz(earlier);
  const keyBits = load<u32>(record + CHANNEL_KEY_BITS);
  const second = load<u32>(load<usize>(record + CHANNEL_STARTS) + block) + popcnt(earlier) * keyBits;
  if (first === load<u32>(keys + KEYS_LAST_SAMPLES)) {
    store<u32>(keys + KEYS_FIRST, load<u32>(keys + KEYS_LAST));
    store<u32>(keys + KEYS_FIRST + INTS, load<u32>(keys + KEYS_LAST + INTS));
    store<u32>(keys + KEYS_FIRST + 2 * INTS, load<u32>(keys + KEYS_LAST + 2 * INTS));
    store<u32>(keys + KEYS_FIRST + 3 * INTS, load<u32>(keys + KEYS_LAST + 3 * INTS));
  } else {
    decodeKey(words, record, second - keyBits, keys + KEYS_FIRST);
  }
  decodeKey(words, record, second, keys + KEYS_LAST);
  store<u32>(keys + KEYS_FIRST_SAMPLES, first);
  // With no later key in the block this counts 32 zeros, and the next block starts with a key.
  store<u32>(keys + KEYS_LAST_SAMPLES, (index & ~31) + ctz(later));
}

/** A bit for each of four channels whose keys do not lie around the interval. */
@inline function staleBits(keys: usize, index: v128): u64 {
  const isBefore = i32x4.gt_s(v128.load(keys + KEYS_FIRST_SAMPLES), index);
  return i32x4.bitmask(v128.or(isBefore, i32x4.ge_s(index, v128.load(keys + KEYS_LAST_SAMPLES))));
}

@inline function twoIntegers(at: usize): v128 {
  return f64x2.convert_low_i32x4_s(v128.load64_zero(at));
}

@inline function keyValue(group: usize, key: usize, component: usize): v128 {
  const steps = times(twoIntegers(key + component * INTS), v128.load(group + GROUP_STEPS));
  return plus(v128.load(group + GROUP_MINIMUMS + component * DOUBLES), steps);
}

@inline function perSample(keys: usize): v128 {
  return f64x2.div(f64x2.splat(1), minus(twoIntegers(keys + KEYS_LAST_SAMPLES), twoIntegers(keys + KEYS_FIRST_SAMPLES)));
}

@inline function slopeOf(group: usize, keys: usize, component: usize, start: v128, scale: v128): v128 {
  return times(minus(keyValue(group, keys + KEYS_LAST, component), start), scale);
}

@inline function layOut(group: usize, keys: usize, line: usize, component: usize, scale: v128): void {
  const start = keyValue(group, keys + KEYS_FIRST, component);
  v128.store(line + component * DOUBLES, start);
  v128.store(line + LINES_SLOPES + component * DOUBLES, slopeOf(group, keys, component, start, scale));
}

/** Brings up to 64 channels' keys to the interval, and their lines too unless `lines` is 0. */
@inline function seek(words: usize, groups: usize, keys: usize, lines: usize, count: usize, index: u32): void {
  const indices = i32x4.splat(index);
  let stale: u64 = 0;
  for (let channel: usize = 0, at = keys; channel < count; channel += LANES, at += KEYS_SIZE) {
    stale |= (staleBits(at, indices) | (staleBits(at + 16, indices) << 4)) << channel;
  }
  stale &= <u64>-1 >> (BATCH - count);
  for (let left = stale; left !== 0; left &= left - 1) {
    const channel = <usize>ctz(left);
    const record = laneOf(groups + GROUP_CHANNELS, GROUP_SIZE, channel, CHANNEL_SIZE);
    decodeSpan(words, record, laneOf(keys, KEYS_SIZE, channel, 4), index);
  }
  if (lines === 0) return;
  for (let pairs = (stale | (stale >> 1)) & 0x5555555555555555; pairs !== 0; pairs &= pairs - 1) {
    const channel = <usize>ctz(pairs);
    const group = laneOf(groups, GROUP_SIZE, channel, 8);
    const own = laneOf(keys, KEYS_SIZE, channel, 4);
    const line = laneOf(lines, LINES_SIZE, channel, 8);
    const scale = perSample(own);
    layOut(group, own, line, 0, scale);
    layOut(group, own, line, 1, scale);
    layOut(group, own, line, 2, scale);
    layOut(group, own, line, 3, scale);
  }
}

@inline function onLine(line: usize, component: usize, along: v128): v128 {
  const at = line + component * DOUBLES;
  return plus(v128.load(at), times(v128.load(at + LINES_SLOPES), along));
}

@inline function betweenKeys(group: usize, keys: usize, component: usize, scale: v128, along: v128): v128 {
  const start = keyValue(group, keys + KEYS_FIRST, component);
  return plus(start, times(slopeOf(group, keys, component, start, scale), along));
}

/**
 * Plays `count` channels at the first argument's share of the interval that starts at sample `index`. A compact cursor
 * has `keys` alone, and 0 for `lines`.
 */
export function samplePacked(
  words: usize,
  groups: usize,
  rotationCount: usize,
  count: usize,
  keys: usize,
  lines: usize,
  index: u32,
): void {
  for (let channel: usize = 0; channel < count; channel += BATCH) {
    const group = channel / LANES;
    const ownLines = lines === 0 ? 0 : lines + group * LINES_SIZE;
    seek(words, groups + group * GROUP_SIZE, keys + group * KEYS_SIZE, ownLines, min(count - channel, BATCH), index);
  }
  const factor = argument(0);
  const sample = f64x2.splat(<f64>index);
  for (let channel: usize = 0; channel < count; channel += 2) {
    const own = laneOf(keys, KEYS_SIZE, channel, 4);
    const along = plus(minus(sample, twoIntegers(own + KEYS_FIRST_SAMPLES)), factor);
    let x: v128, y: v128, z: v128, w: v128;
    if (lines !== 0) {
      const line = laneOf(lines, LINES_SIZE, channel, 8);
      x = onLine(line, 0, along);
      y = onLine(line, 1, along);
      z = onLine(line, 2, along);
      w = onLine(line, 3, along);
    } else {
      const group = laneOf(groups, GROUP_SIZE, channel, 8);
      const scale = perSample(own);
      x = betweenKeys(group, own, 0, scale, along);
      y = betweenKeys(group, own, 1, scale, along);
      z = betweenKeys(group, own, 2, scale, along);
      w = betweenKeys(group, own, 3, scale, along);
    }
    const targets = laneOf(groups, GROUP_SIZE, channel, 4);
    const a = load<usize>(targets + GROUP_TARGETS);
    const b = load<usize>(targets + GROUP_TARGETS + 4);
    if (channel < rotationCount) {
      scatterUnit(a, b, x, y, z, w);
    } else {
      scatter(a, b, x);
      scatter(a + 4, b + 4, y);
      scatter(a + 8, b + 8, z);
    }
  }
}
