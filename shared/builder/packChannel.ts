import { joinBytes } from '../base/joinBytes.ts';
import { range } from '../base/math/scalar.ts';
import { BLOCK_SAMPLES, MAX_COMPONENT_BITS } from '../runtime/clip/format.ts';

/** The part of a channel's allowance that rounding may take. The rest goes to dropping keys. */
const ROUNDING_SHARE = 0.6;
/** However loose the tolerance, rounded rotations stay near unit length. */
const LOOSEST_ROTATION = 0.05;

interface Quantized {
  readonly bits: Uint8Array;
  readonly minimums: Float32Array;
  readonly step: number;
  /** For each component of each sample: its stored integer, and the value that playback decodes from it. */
  readonly integers: Int32Array;
  readonly decoded: Float64Array;
}

function quantize(samples: Float32Array, width: number, allowance: number): Quantized {
  const lows = Array.from(samples.subarray(0, width));
  const highs = [...lows];
  for (let at = width; at < samples.length; at++) {
    lows[at % width] = Math.min(lows[at % width], samples[at]);
    highs[at % width] = Math.max(highs[at % width], samples[at]);
  }
  const spans = range(width).map((component) => highs[component] - lows[component]);
  const widest = Math.max(...spans);
  const varying = Math.max(spans.filter((span) => span > allowance / 100).length, 1);
  const wanted = Math.min((2 * ROUNDING_SHARE * allowance) / Math.sqrt(varying), 2 * widest);
  const step = Math.fround(Math.max(wanted || 0, widest / 2 ** (MAX_COMPONENT_BITS - 1)));

  const bits = new Uint8Array(4);
  const minimums = new Float32Array(width);
  for (const [component, span] of spans.entries()) {
    bits[component] = span > step && step > 0 ? 32 - Math.clz32(Math.round(span / step)) : 0;
    minimums[component] = lows[component] + (bits[component] === 0 ? span / 2 : 0);
  }
  const integers = new Int32Array(samples.length);
  const decoded = new Float64Array(samples.length);
  for (let at = 0; at < samples.length; at++) {
    const component = at % width;
    if (bits[component] > 0) integers[at] = Math.round((samples[at] - minimums[component]) / step);
    decoded[at] = minimums[component] + integers[at] * step;
  }
  return { bits, minimums, step, integers, decoded };
}

const played = new Float64Array(4);
const wanted = new Float64Array(4);

/** Lerp, or for a rotation nlerp, between two samples. */
function blendSamples(
  values: Float32Array | Float64Array,
  width: number,
  from: number,
  to: number,
  along: number,
  out: Float64Array,
): void {
  let squares = 0;
  for (let at = 0; at < width; at++) {
    out[at] = values[from * width + at] * (1 - along) + values[to * width + at] * along;
    squares += out[at] * out[at];
  }
  if (width < 4) return;
  const unit = 1 / Math.sqrt(squares);
  for (let at = 0; at < 4; at++) out[at] *= unit;
}

/** For each block, a bit for each sample that must stay as a key for the rest to play within the allowance. */
function chooseKeys(samples: Float32Array, decoded: Float64Array, width: number, allowance: number): Int32Array {
  const last = samples.length / width - 1;
  const spanFits = (from: number, to: number): boolean => {
    let agreement = 0;
    for (let at = 0; at < width; at++) agreement += decoded[from * width + at] * decoded[to * width + at];
    if (width === 4 && agreement < 0) return false;
    for (let position = from + 0.5; position < to; position += 0.5) {
      const sample = Math.floor(position);
      blendSamples(samples, width, sample, sample + 1, position - sample, wanted);
      blendSamples(decoded, width, from, to, (position - from) / (to - from), played);
      let squares = 0;
      for (let at = 0; at < width; at++) squares += (played[at] - wanted[at]) ** 2;
      if (!(squares <= allowance * allowance)) return false;
    }
    return true;
  };

  const masks = new Int32Array(Math.floor(last / BLOCK_SAMPLES) + 1);
  for (let key = 0; ; ) {
    const block = Math.floor(key / BLOCK_SAMPLES);
    masks[block] |= 1 << (key % BLOCK_SAMPLES);
    if (key === last) return masks;
    const limit = Math.min((block + 1) * BLOCK_SAMPLES, last);
    let next = spanFits(key, limit) ? limit : key + 1;
    while (next < limit && spanFits(key, next + 1)) next++;
    key = next;
  }
}

function writeKeys({ bits, integers }: Quantized, width: number, masks: Int32Array): Int32Array {
  const words = new Int32Array(integers.length + 1);
  let position = 0;
  for (let sample = 0; sample * width < integers.length; sample++) {
    if ((masks[Math.floor(sample / BLOCK_SAMPLES)] & (1 << (sample % BLOCK_SAMPLES))) === 0) continue;
    for (let component = 0; component < width; component++) {
      const [value, word, shift] = [integers[sample * width + component], position >>> 5, position & 31];
      words[word] |= value << shift;
      words[word + 1] |= (value >>> 1) >>> (31 - shift);
      position += bits[component];
    }
  }
  return words.subarray(0, Math.ceil(position / 32));
}

/** One channel in the compressed form. It plays within `allowance` of its samples, as a distance between components. */
export function packChannel(samples: Float32Array, width: number, allowance: number): Uint8Array {
  const allowed = width === 4 ? Math.min(allowance, LOOSEST_ROTATION) : allowance;
  const quantized = quantize(samples, width, allowed);
  const { bits, minimums, step, decoded } = quantized;
  if (bits.every((count) => count === 0)) return joinBytes([bits, minimums]);
  const masks = chooseKeys(samples, decoded, width, allowed);
  return joinBytes([bits, minimums, Float32Array.of(step), masks, writeKeys(quantized, width, masks)]);
}

/** A section of packed channels. */
export function packedSection(channels: readonly Uint8Array[]): Uint8Array {
  return joinBytes([...channels, new Uint8Array(4)]);
}
