import { memoize } from '@manikin/shared/base/memoize';
import { plural } from '@manikin/shared/base/text';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel, joints } from '@manikin/shared/model/rig/structure';
import type { KeyLayer } from '@manikin/shared/model/sequence/layer';
import { type MixMask, maskedBones } from '@manikin/shared/tools/mixer/mix';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { maskOptions } from '../../editor/maskOptions.ts';
import { selectedBone } from '../../editor/selection.ts';
import { Select, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';

type Mask = KeyLayer['mask'];

function maskOf(rig: Rig, region: MixMask): Mask {
  return region === 'whole' ? null : maskedBones(rig, region).toSorted((a, b) => a - b);
}

/** The first region with each set of bones. */
const regionsByMask = memoize(
  (rig: Rig) =>
    new Map(
      maskOptions(rig)
        .toReversed()
        .map(({ value }) => [String(maskOf(rig, value)), value]),
    ),
);

interface MaskFieldProps {
  readonly rig: Rig;
  readonly mask: Mask;
  readonly onChange: (mask: Mask) => void;
}

/** A region of the body, which can then be changed a joint at a time. */
export function MaskField({ rig, mask, onChange }: MaskFieldProps): ReactNode {
  const bone = useEditor(selectedBone);
  const include = (isIn: boolean): void => {
    const bones = [...rig.bones.keys()].filter((each) => (each === bone ? isIn : (mask?.includes(each) ?? true)));
    onChange(bones.length === rig.bones.length ? null : bones);
  };
  return (
    <>
      <Field label="Mask">
        <Select
          label="Layer mask"
          value={regionsByMask(rig).get(String(mask))}
          options={maskOptions(rig)}
          placeholder={plural(joints(rig).filter((joint) => mask?.includes(joint)).length, 'joint')}
          onChange={(region) => onChange(maskOf(rig, region ?? 'whole'))}
        />
      </Field>
      {bone >= 0 && (
        <Toggle
          label={`${boneLabel(rig, bone)} in the mask`}
          checked={mask?.includes(bone) ?? true}
          onChange={include}
        />
      )}
    </>
  );
}
