import { clamp } from '@manikin/shared/base/math/scalar';
import type { KeySelection } from '@manikin/shared/edit/keySelection';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { activeSequence } from '../../../editor/selection.ts';
import type { FrameSpan } from '../../../editor/spanRows.ts';
import type { Item } from './items.ts';
import { listedRows, type Row } from './rows.ts';
import { selectedExtent, selectedKeys } from './selection.ts';
import {
  type Box,
  ROW_HEIGHT,
  ROWS_TOP,
  SCROLLBAR_HEIGHT,
  SUMMARY_TOP,
  type TimeAxis,
  timeAxis,
  view,
} from './view.ts';

/** Where everything on the canvas is, at one moment. Drawing and the pointer both go by it. All in px. */
export interface Sheet {
  readonly sequence: Sequence;
  readonly axis: TimeAxis;
  readonly width: number;
  readonly height: number;
  readonly scrollTop: number;
  readonly rows: readonly Row[];
  readonly selection: KeySelection;
  /** The sequence's frames that are in sight, and one more at each side. */
  readonly firstFrame: number;
  readonly lastFrame: number;
}

export function currentSheet(): Sheet | undefined {
  const sequence = activeSequence();
  if (!sequence) return undefined;
  const { width, height, scrollTop } = view.getState();
  const axis = timeAxis(sequence);
  return {
    sequence,
    axis,
    width,
    height,
    scrollTop,
    rows: listedRows(),
    selection: selectedKeys(),
    firstFrame: Math.max(Math.floor(axis.frameAt(0)), 0),
    lastFrame: Math.min(Math.ceil(axis.frameAt(width)), sequence.frameCount - 1),
  };
}

/** The nearest of the sequence's frames. */
export function frameNear({ axis, sequence }: Sheet, x: number): number {
  return clamp(Math.round(axis.frameAt(x)), 0, sequence.frameCount - 1);
}

export function rowTop({ scrollTop }: Sheet, index: number): number {
  return ROWS_TOP + index * ROW_HEIGHT - scrollTop;
}

/** It may be past either end of the list. */
export function rowIndexAt({ scrollTop }: Sheet, y: number): number {
  return Math.floor((y - ROWS_TOP + scrollTop) / ROW_HEIGHT);
}

export const SUMMARY_MIDDLE = (SUMMARY_TOP + ROWS_TOP) / 2;

/** Frames narrower than this have their keys drawn as bars, in which no single key can be aimed at. */
export const NARROWEST_KEY = 6;

/** The x of the grips, on the summary row, that stretch a selection of several frames. */
export function scaleGrips({ axis }: Sheet): [left: number, right: number] | null {
  const extent = selectedExtent();
  return extent && extent[0] < extent[1] ? [axis.x(extent[0]) - 11, axis.x(extent[1]) + 11] : null;
}

export function scrollThumb({ axis, sequence, width, height }: Sheet): Box | null {
  if (axis.shownFraction === 1) return null;
  const length = Math.max(axis.shownFraction * width, 24);
  const left = ((width - length) * axis.start) / (sequence.duration * (1 - axis.shownFraction));
  return { left, right: left + length, top: height - SCROLLBAR_HEIGHT, bottom: height };
}

/** How far a span's bar reaches beyond its frames. */
export const BAR_OVERHANG = 5;

/** One bar, or two if the span crosses a loop's seam. */
export function barsOf({ axis, sequence }: Sheet, { start, end }: FrameSpan): [left: number, right: number][] {
  const [left, right] = [axis.x(start) - BAR_OVERHANG, axis.x(end) + BAR_OVERHANG];
  return start <= end
    ? [[left, right]]
    : [
        [left, axis.x(sequence.frameCount)],
        [axis.x(0), right],
      ];
}

/** Marks on one frame stand side by side. */
export function markPositions({ axis }: Sheet, marks: readonly Item[]): number[] {
  let stacked = 0;
  return marks.map(({ start }, index) => {
    stacked = marks[index - 1]?.start === start ? stacked + 1 : 0;
    return axis.x(start) + 10 * stacked;
  });
}
