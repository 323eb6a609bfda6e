import { dot, type Vec3 } from '@manikin/shared/base/math/vector';
import type { Limb, LimbKind, Rig } from '@manikin/shared/model/rig/rig';
import { lineage, subtree } from '@manikin/shared/model/rig/structure';
import { bonesOf } from '@manikin/shared/tools/rigging/limbs';
import { contactAtRest, limbSetup, rebuiltLimb, withContactAt } from '@manikin/shared/tools/rigging/setup';
import type { ReactNode } from 'react';
import { type Option, Segmented, Select } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { boneOptions } from './boneOptions.ts';
import { editSetup } from './setupEdit.ts';

const KINDS: readonly Option<LimbKind>[] = [
  { value: 'arm', label: 'Arm' },
  { value: 'leg', label: 'Leg' },
];
const BENDS: readonly Option<Vec3>[] = [
  { value: [0, 0, 1], label: 'Forward' },
  { value: [0, 0, -1], label: 'Backward' },
  { value: [0, 1, 0], label: 'Up' },
  { value: [0, -1, 0], label: 'Down' },
];
const JOINT_NAMES = {
  arm: { upper: 'Shoulder', middle: 'Elbow', end: 'Wrist' },
  leg: { upper: 'Hip', middle: 'Knee', end: 'Ankle' },
};

/** One limb's joints, bend and contact points. Its mirror image follows every change. */
export function LimbSetup({ rig, index }: { readonly rig: Rig; readonly index: number }): ReactNode {
  const limb = rig.limbs[index];
  const parts = bonesOf(limb);
  const names = JOINT_NAMES[limb.kind === 'leg' ? 'leg' : 'arm'];
  const change = (label: string, make: (on: Rig, old: Limb) => Limb): void =>
    editSetup(label, (on) => limbSetup(on, on.limbs[index], make(on, on.limbs[index])));
  const choices = {
    upper: lineage(rig, parts.middle).filter((bone) => bone < parts.middle && bone > rig.body),
    middle: lineage(rig, limb.end).filter((bone) => bone < limb.end && bone > parts.upper),
    end: subtree(rig, parts.middle).slice(1),
  };
  const bend = BENDS.reduce((best, each) => (dot(each.value, limb.bend) > dot(best.value, limb.bend) ? each : best));
  const contactName = (at: number): string =>
    at === 0 ? 'Heel' : at === limb.contacts.length - 1 ? 'Toe tip' : 'Ball';
  return (
    <>
      <Field label="Kind">
        <Segmented
          label="Kind of limb"
          value={limb.kind}
          options={KINDS}
          onChange={(kind) => change('Change a limb', (on, old) => rebuiltLimb(on, old, { kind }))}
        />
      </Field>
      {(['upper', 'middle', 'end'] as const).map((part) => (
        <Field key={part} label={names[part]}>
          <Select
            label={names[part]}
            value={parts[part]}
            options={boneOptions(rig).filter(({ value }) => value === parts[part] || choices[part].includes(value))}
            onChange={(bone) => change('Change a limb', (on, old) => rebuiltLimb(on, old, { [part]: bone }))}
          />
        </Field>
      ))}
      <Field label={`${names.middle} points`}>
        <Select
          label={`${names.middle} points`}
          value={bend.value}
          options={BENDS}
          onChange={(value) => change('Change a bend', (_, old) => ({ ...old, bend: value }))}
        />
      </Field>
      {limb.contacts.length > 0 && (
        <Field label="Contacts">
          <span className="muted grow">Forward</span>
          <span className="muted grow">Height</span>
        </Field>
      )}
      {limb.contacts.map((contact, at) => (
        <Field key={contactName(at)} label={contactName(at)}>
          {([2, 1] as const).map((axis) => (
            <NumberField
              key={axis}
              label={`${contactName(at)} ${axis === 2 ? 'forward' : 'height'}`}
              unit="mm"
              value={1000 * contactAtRest(rig, contact)[axis]}
              onChange={(value) =>
                change('Move a contact point', (on, old) => {
                  const [x, y, z] = contactAtRest(on, old.contacts[at]);
                  return withContactAt(on, old, at, axis === 2 ? [x, y, value / 1000] : [x, value / 1000, z]);
                })
              }
            />
          ))}
        </Field>
      ))}
    </>
  );
}
