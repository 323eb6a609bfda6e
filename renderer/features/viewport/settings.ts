import { memoize } from '@manikin/shared/base/memoize';
import { figureBone } from '@manikin/shared/model/rig/figure';
import { usesWeapon } from '@manikin/shared/model/sequence/weapon';
import { rememberedStore } from '../../editor/createStore.ts';
import { activeSequence, selectedBone } from '../../editor/selection.ts';

export const useViewSettings = rememberedStore('view', {
  /** Over an imported model. */
  bones: true,
  /** Even in sequences that do not turn it. */
  weapon: false,
});

const sequenceUsesWeapon = memoize(usesWeapon);

export function showsWeapon(): boolean {
  const sequence = activeSequence();
  const isSelected = selectedBone() === figureBone('weapon');
  return useViewSettings.getState().weapon || isSelected || (sequence !== undefined && sequenceUsesWeapon(sequence));
}
