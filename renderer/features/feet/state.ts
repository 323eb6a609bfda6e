import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { fleetingStore, rememberedStore } from '../../editor/createStore.ts';
import { activeSequence } from '../../editor/selection.ts';

export type FloorMode = 'moving' | 'travel' | 'still';

export const FLOOR_MODES: readonly { value: FloorMode; label: string; hint: string }[] = [
  { value: 'moving', label: 'Floor', hint: 'The floor moves under the figure' },
  { value: 'travel', label: 'Figure', hint: 'The figure travels over the floor' },
  { value: 'still', label: 'Neither', hint: 'Figure and floor stay in place' },
];

export const useFloor = rememberedStore<{ mode: FloorMode; footprints: boolean }>('floor', {
  mode: 'moving',
  footprints: true,
});

/** The figures that the Feet panel compares. Lengths are in mm. */
export interface FeetFigures {
  readonly slip: number;
  readonly sink: number;
  readonly frames: number;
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
