import type { PoseTarget } from '@manikin/shared/edit/layerPose';
import { poseLimbs } from '@manikin/shared/edit/posing';
import type { ChannelValues, Rig } from '@manikin/shared/model/rig/rig';
import { allChannels, channelsByBone, limbChannels, limbOf } from '@manikin/shared/model/rig/structure';
import { fleetingStore, rememberedStore } from '../../editor/createStore.ts';
import { editActive, selectedBone } from '../../editor/selection.ts';

interface PosingState {
  readonly tool: 'rotate' | 'move';
  readonly clipboard: { readonly rig: string; readonly values: ChannelValues } | null;
}

export const usePosing = fleetingStore<PosingState>({ tool: 'rotate', clipboard: null });
export const useGuides = rememberedStore('guides', { onionSkins: false, trails: false });

/** Keys channels of the active sequence. */
export function poseChannels(label: string, target: PoseTarget, values: ChannelValues): void {
  editActive(label, (sequence) => poseLimbs(sequence, target, values));
}

export type PoseScope = 'pose' | 'limb' | 'joint';

/** The channels of the whole pose, or of the selected limb or joint. None if there is no such selection. */
export function channelsInScope(rig: Rig, scope: PoseScope): readonly number[] {
  if (scope === 'pose') return allChannels(rig);
  if (scope === 'joint') return channelsByBone(rig)[selectedBone()] ?? [];
  const limb = limbOf(rig, selectedBone());
  return limb ? limbChannels(rig, limb) : [];
}
