import { memoize } from '@manikin/shared/base/memoize';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { joints } from '@manikin/shared/model/rig/structure';
import type { Option } from '../../../ui/Choice.tsx';

/** The bones that can be posed, for a `Select`. */
export const boneOptions = memoize((rig: Rig): readonly Option<number>[] =>
  joints(rig).map((bone) => ({ value: bone, label: rig.bones[bone].name })),
);
