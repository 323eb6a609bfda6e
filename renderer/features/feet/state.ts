import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { fleetingStore } from '../../editor/createStore.ts';
import { activeSequence } from '../../editor/selection.ts';

/** The figures that the Feet panel compares. Lengths are in mm. */
export interface FeetFigures {
  readonly slip: number;
  readonly sink: number;
  readonly holds: number;
}

/** `last.result` is the sequence that Lock feet gave, so that its figures are shown for as long as they are true. */
export const useLock = fleetingStore<{
  busy: boolean;
  last?: { before: FeetFigures; after: FeetFigures; result: Sequence };
}>({
  busy: false,
});

export function hasLegs(): boolean {
  const rig = activeSequence()?.rig;
  return rig !== undefined && legsOf(rig).length > 0;
}

/** One decimal while that says something. */
export function millimetres(value: number): string {
  return `${value.toFixed(value < 99.95 ? 1 : 0)} mm`;
}
