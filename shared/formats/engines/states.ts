import { intervalCount } from '../../base/timing.ts';
import type { DriverGraph } from '../../runtime/controller/graph.ts';
import type { Condition } from '../../runtime/controller/steering.ts';

/** A transition as an engine's state machine has it. A state is a sequence's index, or a space's after those. */
export interface StateLink {
  /** −1 for any state. */
  readonly from: number;
  readonly to: number;
  /** All must hold. */
  readonly conditions: readonly Condition[];
  /** Whether it is taken without a request. */
  readonly isAutomatic: boolean;
  /** The shares of the two states at which it leaves, or 0 for any time, and enters. */
  readonly after: number;
  readonly entry: number;
  /** In seconds. */
  readonly blend: number;
}

export function stateNames({ sequences, spaces = [] }: DriverGraph): string[] {
  return [...sequences, ...spaces].map(({ name }) => name);
}

export function startState(graph: DriverGraph): number {
  return Math.max(stateNames(graph).indexOf(graph.start ?? ''), 0);
}

/** In the order in which they are tried. */
export function stateLinks(graph: DriverGraph): StateLink[] {
  const { sequences, transitions, conditionals = [] } = graph;
  const names = stateNames(graph);
  const playsOnce = (state: number): boolean => sequences[state]?.type === 'once';
  const share = (state: number, frame: number): number => frame / (intervalCount(sequences[state]) || 1);
  return [
    ...conditionals.map(({ conditions, after, entry, blend, ...ends }): StateLink => {
      const [from, to] = [ends.from === null ? -1 : names.indexOf(ends.from), names.indexOf(ends.to)];
      const isAutomatic = conditions.length > 0 || playsOnce(from);
      return { from, to, conditions, isAutomatic, after: playsOnce(from) ? after : 0, entry, blend };
    }),
    ...transitions.map(({ exits, entry, blend, ...ends }): StateLink => {
      const [from, to] = [names.indexOf(ends.from), names.indexOf(ends.to)];
      const isAutomatic = playsOnce(from);
      const after = isAutomatic ? share(from, Math.max(...exits)) : exits.length === 1 ? share(from, exits[0]) || 1 : 0;
      return { from, to, conditions: [], isAutomatic, after, entry: share(to, entry), blend };
    }),
  ];
}
