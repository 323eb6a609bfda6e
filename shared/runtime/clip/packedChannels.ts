import { type Channel, dotAt, targetOf, widthOf } from './channel.ts';
import type { Section } from './container.ts';
import { BLOCK_SAMPLES, MAX_BONE_VALUE, MAX_COMPONENT_BITS } from './format.ts';

/** One channel of the compressed form. A component's value is its minimum plus its stored integer times `step`. */
export interface PackedChannel {
  readonly target: number;
  readonly width: number;
  /** A byte for each component, the first lowest. */
  readonly bits: number;
  readonly minimums: Float32Array;
  readonly step: number;
  /** The sum of `bits`: 0 for a channel that never changes. */
  readonly keyBits: number;
  /** For each block of samples, a bit for each one that is a key. */
  readonly masks: Int32Array;
  /** For each block, the bit of the section at which its first key starts. */
  readonly starts: Uint32Array;
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Decodes the key that starts at a bit of `words` into `out[at…]`. */
export function decodeKey(
  words: Int32Array,
  channel: PackedChannel,
  start: number,
  out: Float64Array,
  at: number,
): void {
  const { bits, minimums, step, width } = channel;
  let position = start;
  for (let component = 0; component < width; component++) {
    const word = position >>> 5;
    const shift = position & 31;
    // Two shifts, since one of 32 would shift nothing.
    const stored = (words[word] >>> shift) | ((words[word + 1] << 1) << (31 - shift));
    const size = (bits >>> (component * 8)) & 0xff;
    out[at + component] = minimums[component] + (stored & ~(-1 << size)) * step;
    position += size;
  }
}

const NO_MASKS = new Int32Array(0);
const NO_STARTS = new Uint32Array(0);

/** Refuses keys that would not play as finite values. Rotations are normalised as they play, so need only be near. */
function checkKey(section: Section, at: number, width: number, keyThenPrevious: Float64Array): void {
  for (let component = 0; component < width; component++) {
    if (!(Math.abs(keyThenPrevious[component]) <= MAX_BONE_VALUE)) {
      section.refuse(at, 'a key is not finite, or is past 2^64.');
    }
  }
  if (width < 4) return;
  const squares = dotAt(keyThenPrevious, 0, 0);
  if (squares < 0.5 || squares > 2) section.refuse(at, 'a rotation is far from unit length.');
  if (dotAt(keyThenPrevious, 0, 4) < -0.25)
    section.refuse(at, 'a rotation has the opposite sign to the key before it.');
}

/** Reads and checks every channel of a compressed section. */
export function readPackedChannels(
  section: Section,
  channels: readonly Channel[],
  sampleCount: number,
): PackedChannel[] {
  const words = section.words();
  const blockCount = Math.ceil(sampleCount / BLOCK_SAMPLES);
  const lastBit = (sampleCount - 1) % BLOCK_SAMPLES;
  let next = 0;
  // A word of zeros ends the section, so that decoding can always read two words.
  const claim = (wordCount: number): number => {
    if (next + wordCount >= words.length) section.refuse(section.bytes.length, 'the compressed samples end early.');
    next += wordCount;
    return next - wordCount;
  };

  const packed = channels.map((channel): PackedChannel => {
    const width = widthOf(channel);
    const at = claim(1 + width) * 4;
    const bits = section.u32(at);
    const sizes = section.bytes.subarray(at, at + 4);
    const tooWide = sizes.findIndex((count, component) => count > (component < width ? MAX_COMPONENT_BITS : 0));
    if (tooWide >= 0) section.refuse(at + tooWide, 'a component has too many bits.');
    const keyBits = sizes.reduce((sum, count) => sum + count, 0);
    const minimums = section.slice(at + 4, width * 4).floats();
    const pair = new Float64Array(8);
    const target = targetOf(channel);
    if (keyBits === 0) {
      pair.set(minimums);
      checkKey(section, at + 4, width, pair);
      return { target, width, bits, minimums, step: 0, keyBits, masks: NO_MASKS, starts: NO_STARTS };
    }

    if (sampleCount === 1) section.refuse(at, 'a channel of one sample cannot change.');
    const step = section.f32(claim(1) * 4);
    const firstMask = claim(blockCount);
    const masks = words.subarray(firstMask, next);
    const starts = new Uint32Array(blockCount);
    let keyCount = 0;
    for (const [block, mask] of masks.entries()) {
      if ((mask & 1) === 0 || (block === blockCount - 1 && mask >>> lastBit !== 1)) {
        section.refuse((firstMask + block) * 4, 'a block must start with a key, and the clip must end with one.');
      }
      starts[block] = next * 32 + keyCount * keyBits;
      keyCount += countBits(mask);
    }
    const firstKey = claim(Math.ceil((keyCount * keyBits) / 32)) * 32;
    const read: PackedChannel = { target, width, bits, minimums, step, keyBits, masks, starts };
    for (let start = firstKey; start < firstKey + keyCount * keyBits; start += keyBits) {
      decodeKey(words, read, start, pair, 0);
      checkKey(section, start >>> 3, width, pair);
      pair.copyWithin(4, 0, 4);
    }
    return read;
  });

  if (section.bytes.length !== next * 4 + 4 || words[next] !== 0) {
    section.refuse(next * 4, 'the compressed samples must end with one word of zeros.');
  }
  return packed;
}
