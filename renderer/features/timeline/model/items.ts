import { clamp, wrap } from '@manikin/shared/base/math/scalar';
import { removeMark, replaceMark } from '@manikin/shared/edit/marks';
import { findSequence } from '@manikin/shared/model/project/project';
import { loops, type Mark, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { currentProject } from '../../../editor/document.ts';
import type { FrameSpan, SpanRow } from '../../../editor/spanRows.ts';

/** A mark or a span: something on a row that is dragged by itself, unlike keys. A mark starts and ends on one frame. */
export interface Item extends FrameSpan {
  /** Tells it from others that start on the same frame, and does not change when it moves. */
  readonly tag: string;
  readonly noun: string;
  /** A colour token. */
  readonly colour: string;
  readonly mark?: Mark;
  /** The sequence that it was listed from, with it somewhere else. */
  movedTo(span: FrameSpan): Sequence;
  removed(): Sequence;
  picked?(): void;
}

export interface ItemRow {
  readonly kind: 'items';
  readonly id: string;
  readonly label: string;
  readonly colour: string;
  readonly spans?: SpanRow;
  items(sequence: Sequence): readonly Item[];
}

const MARK_COLOURS = { event: 'warning', marker: 'good', exit: 'accent', entry: 'text-muted' } as const;

function markLabel(mark: Mark): string {
  if ('name' in mark) return mark.name;
  const project = currentProject();
  const transition = project.graph.transitions.find(({ id }) => id === mark.transition);
  const other = findSequence(project, (mark.kind === 'exit' ? transition?.to : transition?.from) ?? null);
  return `${mark.kind === 'exit' ? 'to' : 'from'} ${other?.name}`;
}

export function markTag(mark: Mark): string {
  return `${mark.kind} ${'name' in mark ? mark.name : mark.transition}`;
}

function markRow(id: string, label: string, kinds: readonly Mark['kind'][]): ItemRow {
  const items = (sequence: Sequence): Item[] =>
    sequence.marks
      .filter(({ kind }) => kinds.includes(kind))
      .map((mark) => ({
        start: mark.frame,
        end: mark.frame,
        label: markLabel(mark),
        tag: markTag(mark),
        noun: mark.kind,
        colour: MARK_COLOURS[mark.kind],
        mark,
        movedTo: ({ start }) => replaceMark(sequence, mark, { ...mark, frame: start }),
        removed: () => removeMark(sequence, mark),
      }));
  return { kind: 'items', id, label, colour: MARK_COLOURS[kinds[0]], items };
}

export const EVENT_ROW = markRow('events', 'Events and markers', ['event', 'marker']);
export const TRANSITION_ROW = markRow('transitions', 'Exits and entries', ['exit', 'entry']);

export function itemRowOfSpans(row: SpanRow): ItemRow {
  const { id, label, noun, colour } = row;
  const items = (sequence: Sequence): Item[] =>
    row.spans(sequence).map((span, index) => ({
      ...span,
      tag: noun,
      noun,
      colour,
      movedTo: (moved) =>
        moved.start === span.start && moved.end === span.end ? sequence : row.moved(sequence, index, moved),
      removed: () => row.removed(sequence, index),
      picked: () => row.picked?.(sequence, index),
    }));
  return { kind: 'items', id: `spans-${id}`, label, colour, spans: row, items };
}

/** What a drag has hold of. */
export type Grip = 'start' | 'end' | 'both';

/** A span wraps in a loop, and otherwise stops at the ends. It never turns inside out. */
export function draggedSpan(sequence: Sequence, { start, end }: FrameSpan, grip: Grip, frames: number): FrameSpan {
  const { frameCount } = sequence;
  const length = wrap(end - start, frameCount);
  const spare = frameCount - 1 - length;
  const [before, after] = loops(sequence)
    ? grip === 'both'
      ? [Infinity, Infinity]
      : [spare, spare]
    : [start, frameCount - 1 - end];
  const by = clamp(frames, grip === 'end' ? -length : -before, grip === 'start' ? length : after);
  return {
    start: wrap(start + (grip === 'end' ? 0 : by), frameCount),
    end: wrap(end + (grip === 'start' ? 0 : by), frameCount),
  };
}
