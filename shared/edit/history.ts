interface Step<State> {
  /** What the edit was called: "Rotate right thigh". */
  readonly label: string;
  /** The state on the far side of the edit. */
  readonly state: State;
  readonly further: Step<State> | null;
}

/** Every version of an immutable state. Versions share what did not change, so undo needs no inverse edits. */
export interface History<State> {
  readonly present: State;
  readonly past: Step<State> | null;
  readonly future: Step<State> | null;
}

export function startHistory<State>(present: State): History<State> {
  return { present, past: null, future: null };
}

/** An edit that changed nothing is no step. */
export function record<State>(history: History<State>, label: string, next: State): History<State> {
  if (next === history.present) return history;
  return { present: next, past: { label, state: history.present, further: history.past }, future: null };
}

export function undo<State>(history: History<State>): History<State> {
  const { present, past, future } = history;
  if (!past) return history;
  return { present: past.state, past: past.further, future: { label: past.label, state: present, further: future } };
}

export function redo<State>(history: History<State>): History<State> {
  const { present, past, future } = history;
  if (!future) return history;
  return {
    present: future.state,
    past: { label: future.label, state: present, further: past },
    future: future.further,
  };
}
