import { PACKED } from '../kernels/compiled.ts';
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
  KEYS_SIZE,
  LANES,
  LINES_SIZE,
} from '../kernels/layout.ts';
import { aligned, Block, cache, instantiate, loadBoth, Slot } from '../kernels/memory.ts';
import { type Channel, padded, type Sampler } from './channel.ts';
import type { Section } from './container.ts';
import type { Grid } from './grid.ts';
import { type PackedChannel, readPackedChannels } from './packedChannels.ts';

const { samplePacked } = /* @__PURE__ */ instantiate<'samplePacked'>(PACKED);

/** The keys around one place in a clip and, unless it is compact, the lines between them. */
class Decoded extends Block {
  readonly byteLength: number;
  /** Its address, or 0. */
  lines = 0;
  private readonly keyBytes: number;

  constructor(groupCount: number, isCompact: boolean) {
    super();
    this.keyBytes = groupCount * KEYS_SIZE;
    this.byteLength = this.keyBytes + (isCompact ? 0 : groupCount * LINES_SIZE);
  }

  protected fill(buffer: ArrayBuffer): void {
    new Int32Array(buffer, this.address, this.keyBytes / 4).fill(-1);
    this.lines = this.byteLength > this.keyBytes ? this.address + this.keyBytes : 0;
  }
}

/** The compressed form: each channel keeps some of its samples as keys, and plays straight between them. */
export class PackedSampler extends Block implements Sampler {
  private readonly words: Int32Array;
  private readonly constant: readonly PackedChannel[];
  /** In pairs: the rotations, and then the others. */
  private readonly moving: readonly PackedChannel[];
  private readonly rotationCount: number;
  private readonly groupCount: number;
  /** For callers that have no cursor. */
  private readonly shared: Decoded;
  private readonly slot = new Slot();
  private still: Float32Array = new Float32Array();
  private groups = 0;
  private firstWord = 0;

  constructor(section: Section, channels: readonly Channel[], sampleCount: number) {
    super();
    const packed = readPackedChannels(section, channels, sampleCount);
    const [rotations, others] = [4, 3].map((wanted) =>
      padded(
        packed.filter(({ keyBits, width }) => keyBits > 0 && width === wanted),
        2,
      ),
    );
    this.words = section.words();
    this.constant = packed.filter(({ keyBits }) => keyBits === 0);
    this.moving = [...rotations, ...others];
    this.rotationCount = rotations.length;
    this.groupCount = Math.ceil(this.moving.length / LANES);
    this.shared = new Decoded(this.groupCount, true);
  }

  get byteLength(): number {
    const starts = this.moving.reduce((sum, channel) => sum + channel.starts.byteLength, 0);
    // A key is read eight bytes at a time, so the last may reach past the words.
    return aligned(this.still.byteLength) + this.groupCount * GROUP_SIZE + this.words.byteLength + starts + 8;
  }

  layOver(still: Float32Array): void {
    for (const { minimums, target, width } of this.constant) {
      const length = width === 4 ? Math.sqrt(minimums.reduce((sum, value) => sum + value * value, 0)) : 1;
      for (let component = 0; component < width; component++) still[target + component] = minimums[component] / length;
    }
    this.still = still;
  }

  protected fill(buffer: ArrayBuffer): void {
    const { slot, words } = this;
    const [integers, doubles] = [new Int32Array(buffer), new Float64Array(buffer)];
    this.groups = slot.place(buffer, this.address, this.still.length);
    slot.values.set(this.still);
    this.firstWord = this.groups + this.groupCount * GROUP_SIZE;
    integers.set(words, this.firstWord / 4);
    let next = this.firstWord + words.byteLength;
    for (const [index, { target, bits, minimums, step, keyBits, masks, starts }] of this.moving.entries()) {
      const [group, lane] = [this.groups + Math.floor(index / LANES) * GROUP_SIZE, index % LANES];
      const record = group + GROUP_CHANNELS + lane * CHANNEL_SIZE;
      doubles[(group + GROUP_STEPS) / 8 + lane] = step;
      integers[(group + GROUP_TARGETS) / 4 + lane] = slot.address + 4 * target;
      integers[(record + CHANNEL_MASKS) / 4] = this.firstWord + masks.byteOffset - words.byteOffset;
      integers[(record + CHANNEL_STARTS) / 4] = next;
      integers[(record + CHANNEL_KEY_BITS) / 4] = keyBits;
      integers.set(starts, next / 4);
      next += starts.byteLength;
      for (let component = 0, bit = 0; component < 4; component++) {
        const size = (bits >>> (8 * component)) & 0xff;
        doubles[(group + GROUP_MINIMUMS) / 8 + component * LANES + lane] = minimums[component] ?? 0;
        integers.set([bit, ~(-1 << size)], (record + CHANNEL_COMPONENTS) / 4 + 2 * component);
        bit += size;
      }
    }
  }

  play(grid: Grid, state: Block | null): Slot {
    const decoded = (state ?? this.shared) as Decoded;
    if (this.epoch !== cache.epoch || decoded.epoch !== cache.epoch) loadBoth(this, decoded);
    cache.numbers[0] = grid.factor;
    samplePacked(
      this.firstWord,
      this.groups,
      this.rotationCount,
      this.moving.length,
      decoded.address,
      decoded.lines,
      grid.index,
    );
    this.slot.touch();
    return this.slot;
  }

  createState(isCompact: boolean): Block {
    return new Decoded(this.groupCount, isCompact);
  }
}
