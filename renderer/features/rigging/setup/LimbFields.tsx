import { dot, UP, type Vec3 } from '@manikin/shared/base/math/vector';
import { sentenceCase } from '@manikin/shared/base/text';
import type { Limb, Rig } from '@manikin/shared/model/rig/rig';
import { best, extent } from '@manikin/shared/tools/anatomy/survey';
import {
  spareJoints,
  withBothChanged,
  withJoint,
  withLimb,
  withoutLimb,
} from '@manikin/shared/tools/rigging/limbSetup';
import { contactAtRest, withSoleMoved } from '@manikin/shared/tools/rigging/setup';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../../ui/Button.tsx';
import { type Option, Select } from '../../../ui/Choice.tsx';
import { Field } from '../../../ui/Layout.tsx';
import { NumberField } from '../../../ui/NumberField.tsx';
import { editLimbs } from './setupEdit.ts';

export const KINDS: readonly Limb['kind'][] = ['arm', 'leg', 'wing', 'tail'];
const BENDS: readonly Option<Vec3>[] = [
  { value: [0, 0, 1], label: 'Forward' },
  { value: [0, 0, -1], label: 'Backward' },
  { value: [0, 1, 0], label: 'Up' },
  { value: [0, -1, 0], label: 'Down' },
];

function soleHeight(rig: Rig, { contacts }: Limb): number {
  const places = contacts.map((contact) => contactAtRest(rig, contact));
  return extent(places, UP)[0];
}

interface LimbFieldsProps {
  readonly rig: Rig;
  readonly limb: Limb;
  /** Called after a change that may have renamed the limb, with one of its bones. */
  readonly onRenamed: (bone: number) => void;
}

/** What a limb has besides its bones. Its partner follows every change. */
export function LimbFields({ rig, limb, onRenamed }: LimbFieldsProps): ReactNode {
  const index = rig.limbs.indexOf(limb);
  const spare = spareJoints(rig, limb).map((bone) => ({ value: bone, label: rig.bones[bone].name }));
  const changeKind = (kind: Limb['kind']): void => {
    editLimbs('Change a limb', (on, skin) => withLimb(on, skin, limb, kind, limb));
    onRenamed(limb.bones[0]);
  };
  const changeBoth = (label: string, change: (on: Rig, each: Limb) => Limb): void =>
    editLimbs(label, (on) => withBothChanged(on, on.limbs[index], (each) => change(on, each)));
  return (
    <div className="setup-columns">
      <Field label="Kind">
        <Select
          label="Kind of limb"
          value={limb.kind}
          options={KINDS.map((kind) => ({ value: kind, label: sentenceCase(kind) }))}
          onChange={changeKind}
        />
        <IconButton
          icon={Trash2}
          label="Remove this limb and its partner"
          onClick={() => editLimbs('Remove a limb', (on) => withoutLimb(on, limb))}
        />
      </Field>
      <Field label="Bends">
        <Select
          label="The way that its first joint points"
          value={best(BENDS, ({ value }) => dot(value, limb.bend))?.value ?? UP}
          options={BENDS}
          disabled={limb.bones.length < 2}
          onChange={(bend) => changeBoth('Change a bend', (_, each) => ({ ...each, bend }))}
        />
      </Field>
      <Field label="Add a joint">
        <Select
          label="Add a joint"
          placeholder={spare.length > 0 ? 'At the bone…' : 'No spare bone'}
          value={-1}
          options={spare}
          disabled={spare.length === 0}
          onChange={(bone) => editLimbs('Add a joint', (on, skin) => withJoint(on, skin, limb, bone))}
        />
      </Field>
      {limb.contacts.length > 0 && (
        <Field label="Sole height">
          <NumberField
            label="Sole height"
            unit="mm"
            value={1000 * soleHeight(rig, limb)}
            onChange={(height) =>
              changeBoth('Move a sole', (on, each) =>
                withSoleMoved(on, each, [0, height / 1000 - soleHeight(on, each), 0]),
              )
            }
          />
        </Field>
      )}
    </div>
  );
}
