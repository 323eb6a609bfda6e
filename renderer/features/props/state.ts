import { hasOffsetKeys, type PropAt } from '@manikin/shared/edit/props';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel } from '@manikin/shared/model/rig/structure';
import type { Carrier } from '@manikin/shared/model/sequence/prop';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fleetingStore } from '../../editor/createStore.ts';
import { parkedFrame } from '../../editor/playback.ts';

export const SECTION = 'Props';

/** Whether moving the selected prop sets a key, if the user has said. */
export const useKeying = fleetingStore<{ keys: boolean | null }>({ keys: null });

/** Where an edit of a prop goes. One that has keys gets another, and any other moves on all frames. */
export function propAt(sequence: Sequence, index: number): Required<PropAt> {
  return { index, frame: parkedFrame(), keys: useKeying.getState().keys ?? hasOffsetKeys(sequence, index) };
}

export function carrierName(rig: Rig, bone: Carrier): string {
  return bone === null ? 'The ground' : boneLabel(rig, bone);
}
