import { type HoldAt, hasTargetKeys } from '@manikin/shared/edit/holdTargets';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fleetingStore } from '../../editor/createStore.ts';
import { parkedFrame } from '../../editor/playback.ts';
import { selectedHold } from '../../editor/selectedHold.ts';

export const SECTION = 'Holds';

/** Whether moving the selected hold's target sets a key, if the user has said. */
export const useKeying = fleetingStore<{ keys: boolean | null }>({ keys: null });

/** Where an edit of a target goes. One that has keys gets another, and any other moves for the whole hold. */
export function holdAt(sequence: Sequence, index: number): Required<HoldAt> {
  const chosen = index === selectedHold() ? useKeying.getState().keys : null;
  return { index, frame: parkedFrame(), keys: chosen ?? hasTargetKeys(sequence, index) };
}
