import { memoize } from '@manikin/shared/base/memoize';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel, joints } from '@manikin/shared/model/rig/structure';
import type { MixMask } from '@manikin/shared/tools/mixer/mix';
import type { Option } from '../ui/Choice.tsx';

/** The regions of a body that a layer can be kept to. */
export const maskOptions = memoize((rig: Rig): Option<MixMask>[] => [
  { value: 'whole', label: 'Whole body' },
  { value: 'upper', label: 'Upper body' },
  { value: 'lower', label: 'Lower body' },
  ...rig.limbs.map(({ root, name }) => ({ value: root, label: name })),
  ...joints(rig)
    .filter((bone) => !rig.limbs.some(({ root }) => root === bone))
    .map((bone) => ({ value: bone, label: `${boneLabel(rig, bone)} onward` })),
]);
