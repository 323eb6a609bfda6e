import { MEBIBYTE } from '../base/limits.ts';
import { bytesHeldOnlyBy } from './heldBytes.ts';

/** Past this, the oldest undo steps are dropped. The latest stays, whatever its size. */
export const MAX_UNDO_BYTES = 256 * MEBIBYTE;
/** The share of that which is left after dropping, so that the next edit need not drop again. */
const SHARE_KEPT = 0.9;

interface Step<State> {
  /** What the edit was called: "Rotate right thigh". */
  readonly label: string;
  /** The state on the far side of the edit. */
  readonly state: State;
  /** What the state before the edit holds, and the one after does not. */
  readonly bytes: number;
  /** Of this step and all further ones. */
  readonly totalBytes: number;
  readonly further: Step<State> | null;
}

/** The recent versions of an immutable state. Versions share what did not change, so undo needs no inverse edits. */
export interface History<State> {
  readonly present: State;
  readonly past: Step<State> | null;
  readonly future: Step<State> | null;
}

export function startHistory<State>(present: State): History<State> {
  return { present, past: null, future: null };
}

function stepTo<State>(
  state: State,
  { label, bytes }: Pick<Step<State>, 'label' | 'bytes'>,
  further: Step<State> | null,
): Step<State> {
  return { label, state, bytes, totalBytes: bytes + (further?.totalBytes ?? 0), further };
}

function withoutOldest<State>(latest: Step<State>, maxBytes: number): Step<State> | null {
  const kept = [latest];
  for (let step = latest.further; step; step = step.further) {
    if (latest.totalBytes - step.totalBytes + step.bytes > maxBytes) break;
    kept.push(step);
  }
  return kept.reduceRight<Step<State> | null>((further, step) => stepTo(step.state, step, further), null);
}

/** An edit that changed nothing is no step. */
export function record<State>(
  history: History<State>,
  label: string,
  next: State,
  maxBytes: number = MAX_UNDO_BYTES,
): History<State> {
  const { present, past } = history;
  if (next === present) return history;
  const step = stepTo(present, { label, bytes: bytesHeldOnlyBy(present, next) }, past);
  const kept = step.totalBytes > maxBytes ? withoutOldest(step, SHARE_KEPT * maxBytes) : step;
  return { present: next, past: kept, future: null };
}

export function undo<State>(history: History<State>): History<State> {
  const { present, past, future } = history;
  return past ? { present: past.state, past: past.further, future: stepTo(present, past, future) } : history;
}

export function redo<State>(history: History<State>): History<State> {
  const { present, past, future } = history;
  return future ? { present: future.state, past: stepTo(present, future, past), future: future.further } : history;
}
