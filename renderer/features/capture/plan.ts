import { InputError } from '@manikin/shared/base/errors';
import { range } from '@manikin/shared/base/math/scalar';
import { formatCount } from '@manikin/shared/base/text';

/** The part of a sequence that is pictured, in ms. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  /** Whether its end is its start again, and so is not pictured twice. */
  readonly wraps: boolean;
}

const MAX_GIF_PICTURES = 1000;
/** In px: what browsers and game engines can be relied on to take. */
const MAX_SHEET_SIDE = 8192;
/** In ms. A GIF counts in hundredths of a second, and players slow down any delay under two. */
const GIF_TICK = 10;
const MIN_DELAY = 2 * GIF_TICK;

export function evenTimes({ start, end, wraps }: Stretch, count: number): number[] {
  const gaps = wraps ? count : Math.max(count - 1, 1);
  return range(count).map((index) => start + ((end - start) * index) / gaps);
}

/** When each picture of a GIF is taken and how long it shows, in ms. The delays of a loop add up to its duration. */
export function gifPlan(stretch: Stretch, perSecond: number): { times: number[]; delays: number[] } {
  const duration = stretch.end - stretch.start;
  const gaps = Math.min(Math.round((duration * perSecond) / 1000), Math.floor(duration / MIN_DELAY));
  const count = Math.max(stretch.wraps ? gaps : gaps + 1, 1);
  if (count > MAX_GIF_PICTURES) {
    throw new InputError(
      `This would take ${formatCount(count)} pictures, and the limit is ${formatCount(MAX_GIF_PICTURES)}. ` +
        'Lower the rate, or set a play range on the timeline.',
    );
  }
  const shownAt = (index: number): number => GIF_TICK * Math.round((duration * index) / Math.max(gaps, 1) / GIF_TICK);
  const delays = range(count).map((index) => Math.max(shownAt(index + 1) - shownAt(index), MIN_DELAY));
  return { times: evenTimes(stretch, count), delays };
}

/** How many cells a sprite sheet has across and down. */
export function sheetPlan(cells: number, wantedColumns: number, cellSize: number): { columns: number; rows: number } {
  const columns = Math.min(wantedColumns, cells);
  const rows = Math.ceil(cells / columns);
  if (Math.max(columns, rows) * cellSize > MAX_SHEET_SIDE) {
    throw new InputError(
      `The sheet would be ${columns * cellSize} × ${rows * cellSize} px, and a side may have ${MAX_SHEET_SIDE}. ` +
        'Choose smaller cells, or other columns.',
    );
  }
  return { columns, rows };
}
