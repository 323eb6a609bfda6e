import type { PoseTarget } from '@manikin/shared/edit/layerPose';
import { setValuesWithPins } from '@manikin/shared/edit/posing';
import type { ChannelValues, Limb, Rig } from '@manikin/shared/model/rig/rig';
import { allChannels, channelsByBone, limbChannels, limbOf } from '@manikin/shared/model/rig/structure';
import { fleetingStore, rememberedStore } from '../../editor/createStore.ts';
import { editActive, selectedBone } from '../../editor/selection.ts';

interface PosingState {
  readonly tool: 'rotate' | 'move';
  readonly feetPinned: boolean;
  readonly clipboard: { readonly rig: string; readonly values: ChannelValues } | null;
}

export const usePosing = fleetingStore<PosingState>({ tool: 'rotate', feetPinned: false, clipboard: null });
export const useGuides = rememberedStore('guides', { onionSkins: false, trails: false });

export function pinnedLimbs(rig: Rig): Limb[] {
  return usePosing.getState().feetPinned ? rig.limbs.filter(({ contacts }) => contacts.length > 0) : [];
}

/** Keys channels of the active sequence, holding any pinned feet. */
export function poseChannels(label: string, target: PoseTarget, values: ChannelValues): void {
  editActive(label, (sequence) => setValuesWithPins(sequence, target, values, pinnedLimbs(sequence.rig)));
}

export type PoseScope = 'pose' | 'limb' | 'joint';

/** The channels of the whole pose, or of the selected limb or joint. None if there is no such selection. */
export function channelsInScope(rig: Rig, scope: PoseScope): readonly number[] {
  if (scope === 'pose') return allChannels(rig);
  if (scope === 'joint') return channelsByBone(rig)[selectedBone()] ?? [];
  const limb = limbOf(rig, selectedBone());
  return limb ? limbChannels(rig, limb) : [];
}
