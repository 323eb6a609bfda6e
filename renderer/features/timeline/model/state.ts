import type { CopiedKeys } from '@manikin/shared/edit/keyClipboard';
import { fleetingStore } from '../../../editor/createStore.ts';

export const TIMELINE = 'timeline';

/** One mark or span. It is named by what it is and where, so that it is found again in the next version. */
export interface ItemAddress {
  readonly row: string;
  readonly tag: string;
  readonly start: number;
}

interface TimelineState {
  readonly mode: 'keys' | 'curves';
  /** Ids of the highlighted rows, whose curves are shown. The keyboard is on the last. */
  readonly chosenRows: readonly string[];
  /** Ids of the joints that are open to their channels. */
  readonly openRows: readonly string[];
  /** The custom track whose name is being typed. */
  readonly renamedRow: string | null;
  readonly pickedItem: ItemAddress | null;
  readonly clipboard: CopiedKeys | null;
}

export const useTimeline = fleetingStore<TimelineState>({
  mode: 'keys',
  chosenRows: [],
  openRows: [],
  renamedRow: null,
  pickedItem: null,
  clipboard: null,
});

export function showsCurves(): boolean {
  return useTimeline.getState().mode === 'curves';
}
