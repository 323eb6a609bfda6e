import type { Sequence } from '@manikin/shared/model/sequence/sequence';

/** Whole frames, both included. In a loop, `end` < `start` runs across the seam. */
export interface FrameSpan {
  readonly start: number;
  readonly end: number;
  /** Written on its bar where there is room. */
  readonly label?: string;
  /** The frames before and after it over which it fades. They are drawn as ramps. */
  readonly eases?: readonly [before: number, after: number];
}

/** Edits of a row's spans. `index` is a place in the row's own list. Spans may overlap. */
export interface SpanEdits {
  added(sequence: Sequence, span: FrameSpan): Sequence;
  moved(sequence: Sequence, index: number, span: FrameSpan): Sequence;
  removed(sequence: Sequence, index: number): Sequence;
}

/** A row of bars that a feature adds to the timeline, which draws them and lets the user add, drag and delete them. */
export interface SpanRow extends SpanEdits {
  readonly id: string;
  readonly label: string;
  /** What one is called in menus and undo steps: "contact". */
  readonly noun: string;
  /** A colour token. */
  readonly colour: string;
  /** Called on every redraw, which follows any change to a store, so keep it quick. */
  spans(sequence: Sequence): readonly FrameSpan[];
  /** Called when the user picks one. */
  picked?(sequence: Sequence, index: number): void;
  /** Ids of commands for the row's context menu. */
  readonly menu?: readonly string[];
}

const providers: ((sequence: Sequence) => readonly SpanRow[])[] = [];

/** Call it from a feature's `start`. Rows are made again only when the rig, or their ids or labels, change. */
export function addSpanRows(provider: (sequence: Sequence) => readonly SpanRow[]): void {
  providers.push(provider);
}

export function spanRowsOf(sequence: Sequence): SpanRow[] {
  return providers.flatMap((provider) => provider(sequence));
}
