import './tools.css';
import { takeLimbs } from '@manikin/shared/edit/combine';
import { LIMB_KINDS } from '@manikin/shared/edit/link';
import { limbOf } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { selectedBone } from '../../editor/selection.ts';
import { Toggle } from '../../ui/Choice.tsx';
import { othersOnRig } from './cycle.ts';
import { OtherSequenceField } from './OtherSequenceField.tsx';

/** The selected joint's limb, or else the arms. */
function likelyLimbs({ rig }: Sequence): number[] {
  const selected = limbOf(rig, selectedBone());
  return rig.limbs.flatMap((limb, index) => ((selected ? limb === selected : limb.kind === 'arm') ? [index] : []));
}

export default function TakeLimbsDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const [options, setOptions] = useState({ source: othersOnRig(original)[0], limbs: likelyLimbs(original) });
  const { source, limbs } = options;
  const describe = ({ link }: Sequence): string => {
    const freed = LIMB_KINDS.filter((kind) => original.link?.[kind] && !link?.[kind]).map((kind) => `${kind}s`);
    const unlinking = freed.length > 0 ? ` The ${freed.join(' and ')} will be unlinked.` : '';
    return limbs.length === 0
      ? 'Choose the limbs to take.'
      : `Their motion is stretched to this sequence’s length.${unlinking}`;
  };
  return (
    <EditDialog
      title="Take limbs"
      original={original}
      options={options}
      edit={(sequence, wanted) => takeLimbs(sequence, wanted.source, wanted.limbs)}
      describe={describe}
      onClose={onClose}
    >
      <OtherSequenceField
        label="From"
        original={original}
        value={source}
        onChange={(other) => setOptions({ source: other, limbs })}
      />
      <div className="limb-choices">
        {[...original.rig.limbs.entries()].map(([limb, { name }]) => (
          <Toggle
            key={limb}
            label={name}
            checked={limbs.includes(limb)}
            onChange={(taken) =>
              setOptions({ source, limbs: taken ? [...limbs, limb] : limbs.filter((each) => each !== limb) })
            }
          />
        ))}
      </div>
    </EditDialog>
  );
}
