import type { Channel, IndexMask, Sampler } from './channel.ts';
import type { Section } from './container.ts';
import { BLOCK_SAMPLES } from './format.ts';
import type { Grid } from './grid.ts';
import { countBits, decodeKey, type PackedChannel, readPackedChannels } from './packedChannels.ts';

const INDEX_MASK: IndexMask = 0xfffffff;
const KEYS_SIZE = 12;

/** The compressed form: each channel keeps some of its samples as keys, and plays straight between them. */
class PackedSampler implements Sampler {
  private readonly words: Int32Array;
  private readonly constant: readonly PackedChannel[];
  private readonly moving: readonly PackedChannel[];
  private readonly remembers: boolean;
  /** For each moving channel, the sample numbers of the two keys last decoded. */
  private readonly spans: Int32Array;
  /** For each moving channel, four numbers each of the first key, the change per sample, and the second key. */
  private readonly keys: Float64Array;

  constructor(
    words: Int32Array,
    constant: readonly PackedChannel[],
    moving: readonly PackedChannel[],
    remembers: boolean,
  ) {
    this.words = words;
    this.constant = constant;
    this.moving = moving;
    this.remembers = remembers;
    this.spans = new Int32Array(moving.length * 2).fill(-1);
    this.keys = new Float64Array(moving.length * KEYS_SIZE);
  }

  writeConstant(out: Float32Array): void {
    for (const { minimums, target, width } of this.constant) {
      const length = width === 4 ? Math.sqrt(minimums.reduce((sum, value) => sum + value * value, 0)) : 1;
      for (let component = 0; component < width; component++) out[target + component] = minimums[component] / length;
    }
  }

  writeMoving(grid: Grid, out: Float32Array): void {
    const { moving, spans, keys, remembers } = this;
    const { index, factor } = grid;
    for (let slot = 0; slot < moving.length; slot++) {
      if (!remembers || index < spans[slot * 2] || index >= spans[slot * 2 + 1]) this.decodeSpan(slot, index);
    }
    for (let slot = 0; slot < moving.length; slot++) {
      const along = index - spans[slot * 2] + factor;
      const at = (slot * KEYS_SIZE) & INDEX_MASK;
      const x = keys[at] + keys[at + 4] * along;
      const y = keys[at + 1] + keys[at + 5] * along;
      const z = keys[at + 2] + keys[at + 6] * along;
      const { target, width } = moving[slot];
      let scale = 1;
      if (width === 4) {
        const w = keys[at + 3] + keys[at + 7] * along;
        scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
        out[target + 3] = w * scale;
      }
      out[target] = x * scale;
      out[target + 1] = y * scale;
      out[target + 2] = z * scale;
    }
  }

  /** Decodes the keys on either side of the interval that starts at sample `index`. */
  private decodeSpan(slot: number, index: number): void {
    const { spans, keys, words } = this;
    const channel = this.moving[slot];
    const bit = index % BLOCK_SAMPLES;
    const block = ((index - bit) / BLOCK_SAMPLES) | 0;
    const later = channel.masks[block] & (-2 << bit);
    const earlier = channel.masks[block] ^ later;
    const first = index - bit + 31 - Math.clz32(earlier);
    const second = channel.starts[block] + countBits(earlier) * channel.keyBits;
    const last = index - bit + (later === 0 ? BLOCK_SAMPLES : 31 - Math.clz32(later & -later));
    const at = (slot * KEYS_SIZE) & INDEX_MASK;
    if (!this.remembers || first !== spans[slot * 2 + 1])
      decodeKey(words, channel, second - channel.keyBits, keys, at + 8);
    for (let component = at; component < at + 4; component++) keys[component] = keys[component + 8];
    decodeKey(words, channel, second, keys, at + 8);
    const perSample = 1 / (last - first);
    for (let component = at; component < at + 4; component++) {
      keys[component + 4] = (keys[component + 8] - keys[component]) * perSample;
    }
    spans[slot * 2] = first;
    spans[slot * 2 + 1] = last;
  }

  remembering(): Sampler {
    return new PackedSampler(this.words, this.constant, this.moving, true);
  }
}

export function openPackedSampler(section: Section, channels: readonly Channel[], sampleCount: number): Sampler {
  const packed = readPackedChannels(section, channels, sampleCount);
  const constant = packed.filter(({ keyBits }) => keyBits === 0);
  const moving = packed.filter(({ keyBits }) => keyBits > 0);
  return new PackedSampler(section.words(), constant, moving, false);
}
