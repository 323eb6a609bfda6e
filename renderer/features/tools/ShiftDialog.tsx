import { isLimbLinked } from '@manikin/shared/edit/link';
import { shiftLimbPhase, shiftLoopStart } from '@manikin/shared/edit/shift';
import { limbOf } from '@manikin/shared/model/rig/structure';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { selectedBone } from '../../editor/selection.ts';
import { Select } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';

const WHOLE_LOOP = -1;

export default function ShiftDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const { rig, frameCount } = original;
  const selectedLimb = limbOf(rig, selectedBone());
  const [options, setOptions] = useState({
    limb: selectedLimb ? rig.limbs.indexOf(selectedLimb) : WHOLE_LOOP,
    frames: 0,
  });
  const kind = rig.limbs[options.limb]?.kind;
  const outcome = (): string => {
    if (!kind) return `The loop will start on what is now frame ${(frameCount - options.frames) % frameCount}.`;
    return isLimbLinked(original, rig.limbs[options.limb])
      ? `The other ${kind} is linked to it, and moves too.`
      : 'The rest of the figure keeps its timing.';
  };
  return (
    <EditDialog
      title="Shift phase"
      original={original}
      options={options}
      edit={(sequence, { limb, frames }) =>
        limb === WHOLE_LOOP ? shiftLoopStart(sequence, -frames) : shiftLimbPhase(sequence, limb, frames)
      }
      describe={outcome}
      onClose={onClose}
    >
      <Field label="Later by">
        <NumberField
          label="Later by"
          unit="frames"
          value={options.frames}
          min={-frameCount}
          max={frameCount}
          perPixel={0.1}
          onChange={(frames) => setOptions({ ...options, frames })}
        />
      </Field>
      <Field label="What moves">
        <Select
          label="What moves"
          value={options.limb}
          options={[
            { value: WHOLE_LOOP, label: 'The whole loop' },
            ...rig.limbs.map(({ name }, value) => ({ value, label: name })),
          ]}
          onChange={(limb) => setOptions({ ...options, limb })}
        />
      </Field>
    </EditDialog>
  );
}
