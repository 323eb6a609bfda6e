import { rolesOf } from '@manikin/shared/evaluate/kinematics/roles';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel, joints, lineage } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type FollowOptions, followLayerName, followThrough } from '@manikin/shared/tools/cleanup/followThrough';
import { largestTurn } from '@manikin/shared/tools/cleanup/largestTurn';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { selectedBone } from '../../editor/selection.ts';
import { Select } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { SliderField } from './SliderField.tsx';

/** Any joint but those that carry the whole figure. */
function choosableBones(rig: Rig): number[] {
  const carriers = lineage(rig, rolesOf(rig).pelvis);
  return joints(rig).filter((bone) => !carriers.includes(bone));
}

/** The selected joint, or else the top of a tail or an arm. */
function firstBone(rig: Rig): number {
  const limb = rig.limbs.find(({ kind }) => kind === 'tail') ?? rig.limbs.find(({ kind }) => kind === 'arm');
  return choosableBones(rig).includes(selectedBone()) ? selectedBone() : (limb?.bones[0] ?? -1);
}

export default function FollowDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const { rig } = original;
  const [options, setOptions] = useState(
    (): FollowOptions => ({ bone: firstBone(rig), delay: 100, bounce: 0.4, amount: 1 }),
  );
  const change = (part: Partial<FollowOptions>): void => setOptions({ ...options, ...part });
  const percent = (label: string, field: 'bounce' | 'amount', max: number): ReactNode => (
    <SliderField
      label={label}
      unit="%"
      value={Math.round(100 * options[field])}
      max={max}
      onChange={(value) => change({ [field]: value / 100 })}
    />
  );
  const describe = (result: Sequence): string => {
    const name = options.bone < 0 ? '' : followLayerName(rig, options.bone);
    if (!result.layers.some((layer) => layer.name === name)) return 'Nothing here moves enough to be trailed.';
    const { degrees } = largestTurn(original, result);
    return `Turns joints by up to ${degrees.toFixed(1)}°, on the layer "${name}".`;
  };
  return (
    <EditDialog
      title="Follow-through"
      original={original}
      options={options}
      edit={(sequence, wanted) => followThrough(sequence, skinOf(rig), wanted)}
      describe={describe}
      onClose={onClose}
    >
      <SliderField label="Delay" unit="ms" value={options.delay} max={400} onChange={(delay) => change({ delay })} />
      {percent('Bounce', 'bounce', 100)}
      {percent('Amount', 'amount', 200)}
      <Field label="From bone">
        <Select
          label="From bone"
          placeholder="Choose a bone"
          value={options.bone}
          options={choosableBones(rig).map((bone) => ({ value: bone, label: boneLabel(rig, bone) }))}
          onChange={(bone) => change({ bone })}
        />
      </Field>
    </EditDialog>
  );
}
