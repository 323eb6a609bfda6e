import { lastAtMost, range } from '@manikin/shared/base/math/scalar';
import { memoize } from '@manikin/shared/base/memoize';
import { trackUnit } from '@manikin/shared/edit/customChannels';
import { type HandleAddress, handleOffset } from '@manikin/shared/edit/keyCurves';
import { holdsFrame } from '@manikin/shared/edit/keySelection';
import { trackValue } from '@manikin/shared/evaluate/layers';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import type { Track } from '@manikin/shared/model/sequence/track';
import { plottedChannels } from './rows.ts';
import type { Sheet } from './sheet.ts';
import { ROWS_TOP, view } from './view.ts';

const PADDING = 14;
/** Handles are shown while no more keys than this are selected and in sight. */
const MAX_KEYS_WITH_HANDLES = 60;

/** The curve editor's vertical axis. Channels share it in their displayed units: a degree is as tall as a mm. */
export interface Plot {
  readonly channels: readonly number[];
  readonly low: number;
  readonly high: number;
  readonly pixelsPerUnit: number;
  y(displayed: number): number;
  /** The height of one of a channel's counts. */
  pixelsPerCount(channel: number): number;
}

const keyBounds = memoize((track: Track): number[] =>
  track.chunks.flatMap(({ values }) =>
    values.length === 0 ? [] : [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))],
  ),
);

function fittedValues(sequence: Sequence, channels: readonly number[]): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const channel of channels) {
    const track = sequence.tracks[channel];
    // A Bézier can bulge beyond its keys.
    const samples = range(65).map((step) => trackValue(sequence, channel, (step * intervalCount(sequence)) / 64));
    const { counts } = trackUnit(sequence, channel);
    low = Math.min(low, Math.min(...keyBounds(track), ...samples) / counts);
    high = Math.max(high, Math.max(...keyBounds(track), ...samples) / counts);
  }
  if (low > high) return [-1, 1];
  return high - low < 0.01 ? [low - 1, high + 1] : [low, high];
}

export function plotOf({ sequence, height }: Sheet): Plot {
  const channels = plottedChannels();
  const [low, high] = view.getState().values ?? fittedValues(sequence, channels);
  const pixelsPerUnit = Math.max(height - ROWS_TOP - 2 * PADDING, 1) / (high - low);
  return {
    channels,
    low,
    high,
    pixelsPerUnit,
    y: (displayed) => ROWS_TOP + PADDING + (high - displayed) * pixelsPerUnit,
    pixelsPerCount: (channel) => pixelsPerUnit / trackUnit(sequence, channel).counts,
  };
}

/** Stretches the values about the one at `y`, then moves them down by some px. */
export function changeValueRange(plot: Plot, y: number, factor: number, down: number): void {
  const pivot = (plot.y(0) - y) / plot.pixelsPerUnit;
  const moved = (value: number): number => pivot + (value - pivot) / factor + down / plot.pixelsPerUnit;
  const span = moved(plot.high) - moved(plot.low);
  if (span > 1e-3 && span < 1e10) view.setState({ values: [moved(plot.low), moved(plot.high)] });
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface PlottedKey extends Point {
  readonly channel: number;
  readonly frame: number;
  readonly selected: boolean;
}

/** A channel's keys that are in sight, leaving out any within `gap` px across from the one before. */
export function plottedKeys(sheet: Sheet, plot: Plot, channel: number, gap = 0): PlottedKey[] {
  const keys: PlottedKey[] = [];
  const [zero, scale, runs] = [plot.y(0), plot.pixelsPerCount(channel), sheet.selection.get(channel)];
  let lastX = -Infinity;
  for (const { frames, values } of sheet.sequence.tracks[channel].chunks) {
    for (let index = lastAtMost(frames, sheet.firstFrame - 1) + 1; frames[index] <= sheet.lastFrame; index++) {
      const [frame, x] = [frames[index], sheet.axis.x(frames[index])];
      if (x - lastX < gap) continue;
      lastX = x;
      keys.push({ channel, frame, x, y: zero - values[index] * scale, selected: holdsFrame(runs, frame) });
    }
  }
  return keys;
}

export interface PlottedHandle extends Point, HandleAddress {
  readonly key: PlottedKey;
}

export function plottedHandles(sheet: Sheet, plot: Plot, keys: readonly PlottedKey[]): PlottedHandle[] {
  const selected = keys.filter((key) => key.selected);
  if (selected.length > MAX_KEYS_WITH_HANDLES) return [];
  return selected.flatMap((key) =>
    (['in', 'out'] as const).flatMap((side) => {
      const address = { channel: key.channel, frame: key.frame, side };
      const offset = handleOffset(sheet.sequence, address);
      if (!offset) return [];
      const x = sheet.axis.x(key.frame + offset.frames);
      return [{ ...address, key, x, y: key.y - offset.rise * plot.pixelsPerCount(key.channel) }];
    }),
  );
}
