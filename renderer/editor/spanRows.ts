import type { Sequence } from '@manikin/shared/model/sequence/sequence';

/** Whole frames, both included. In a loop, `end` < `start` runs across the seam. */
export interface FrameSpan {
  readonly start: number;
  readonly end: number;
  /** Written on its bar where there is room. */
  readonly label?: string;
}

/** A row of bars that a feature adds to the timeline, which draws them and lets the user add, drag and delete them. */
export interface SpanRow {
  readonly id: string;
  readonly label: string;
  /** What one is called in menus and undo steps: "contact". */
  readonly noun: string;
  /** A colour token. */
  readonly colour: string;
  /** Called on every redraw, which follows any change to a store, so keep it quick. */
  spans(sequence: Sequence): readonly FrameSpan[];
  /** The edit that gives the row just these spans. They may overlap. */
  withSpans(sequence: Sequence, spans: readonly FrameSpan[]): Sequence;
  /** Ids of commands for the row's context menu. */
  readonly menu?: readonly string[];
}

const providers: ((sequence: Sequence) => readonly SpanRow[])[] = [];

/** Call it from a feature's `start`. Which rows there are may depend on the sequence's rig and footsteps, and on nothing else. */
export function addSpanRows(provider: (sequence: Sequence) => readonly SpanRow[]): void {
  providers.push(provider);
}

export function spanRowsOf(sequence: Sequence): SpanRow[] {
  return providers.flatMap((provider) => provider(sequence));
}
