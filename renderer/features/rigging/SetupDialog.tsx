import { fromAxisAngle } from '@manikin/shared/base/math/quaternion';
import { UNIT_VECTORS } from '@manikin/shared/base/math/vector';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { standingHeight } from '@manikin/shared/model/rig/shape';
import { limbOf, oppositeBone } from '@manikin/shared/model/rig/structure';
import { createSequence } from '@manikin/shared/model/sequence/create';
import {
  limbSetup,
  newLimb,
  pairedSetup,
  raisedSetup,
  scaledSetup,
  setupOf,
  turnedSetup,
} from '@manikin/shared/tools/rigging/setup';
import { Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import type { DialogProps } from '../../editor/dialogs.ts';
import { committedProject, undoEdit } from '../../editor/document.ts';
import { activeSequence, selectedBone } from '../../editor/selection.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { boneOptions } from './boneOptions.ts';
import { LimbSetup } from './LimbSetup.tsx';
import { usePlayedPreview } from './preview.ts';
import { rigSummary } from './RigSection.tsx';
import { editSetup } from './setupEdit.ts';
import { showSetupMarks } from './setupMarks.ts';

const PAGES = ['Stance', 'Limbs', 'Mirror'].map((page) => ({ value: page, label: page }));
const TURNS = [
  { label: 'Left', axis: 1, quarters: 1 },
  { label: 'Right', axis: 1, quarters: -1 },
  { label: 'Tip forward', axis: 0, quarters: 1 },
  { label: 'Tip sideways', axis: 2, quarters: 1 },
];

interface PageProps {
  readonly rig: Rig;
  /** The bone that is marked in the viewport. */
  readonly bone: number;
  readonly onBone: (bone: number) => void;
}

function StancePage({ rig }: PageProps): ReactNode {
  return (
    <>
      <p className="muted">The figure should stand on the floor and face the blue arrow.</p>
      <Field label="Turn by 90°">
        <div className="row rigging-wrap">
          {TURNS.map(({ label, axis, quarters }) => (
            <Button
              key={label}
              onClick={() =>
                editSetup('Turn the rig', (on) =>
                  turnedSetup(on, fromAxisAngle(UNIT_VECTORS[axis], (quarters * Math.PI) / 2)),
                )
              }
            >
              {label}
            </Button>
          ))}
        </div>
      </Field>
      <Field label="Size">
        <NumberField
          label="Size"
          unit="m"
          decimals={2}
          step={0.01}
          min={0.05}
          max={100}
          value={standingHeight(rig)}
          onChange={(size) => editSetup('Resize the rig', (on) => scaledSetup(on, size / standingHeight(on)))}
        />
      </Field>
      <Field label="Raised by">
        <NumberField
          label="Raised by"
          unit="mm"
          value={1000 * rig.stage.offset[1]}
          onChange={(height) => editSetup('Raise the rig', (on) => raisedSetup(on, height / 1000 - on.stage.offset[1]))}
        />
      </Field>
      <Field label="Body">
        <Select
          label="Body"
          value={rig.body}
          options={boneOptions(rig)}
          onChange={(body) => editSetup('Choose the body', (on) => ({ ...setupOf(on), body }))}
        />
      </Field>
    </>
  );
}

function LimbsPage({ rig, bone, onBone }: PageProps): ReactNode {
  const limb = limbOf(rig, bone) ?? rig.limbs.at(0);
  const addLimb = (root: number): void => {
    editSetup('Add a limb', (on) => limbSetup(on, undefined, newLimb(on, root)));
    onBone(root);
  };
  return (
    <>
      {limb ? (
        <>
          <Field label="Limb">
            <Select
              label="Limb"
              value={limb}
              options={rig.limbs.map((each) => ({ value: each, label: each.name }))}
              onChange={({ end }) => onBone(end)}
            />
            <IconButton
              icon={Trash2}
              label="Remove this limb and its partner"
              onClick={() => editSetup('Remove a limb', (on) => limbSetup(on, limb, undefined))}
            />
          </Field>
          <LimbSetup rig={rig} index={rig.limbs.indexOf(limb)} />
        </>
      ) : (
        <p className="muted">No arms or legs were found. Add each by its first bone.</p>
      )}
      <Field label="Add a limb">
        <Select
          label="Add a limb"
          placeholder="From the bone…"
          value={-1}
          options={boneOptions(rig).filter(({ value }) => value > rig.body && !limbOf(rig, value))}
          onChange={addLimb}
        />
      </Field>
    </>
  );
}

function MirrorPage({ rig, bone, onBone }: PageProps): ReactNode {
  const partners = [{ value: bone, label: 'None' }, ...boneOptions(rig).filter(({ value }) => value !== bone)];
  return (
    <>
      <p className="muted">
        {setupOf(rig).pairs.length} pairs. Pairing two bones pairs those below them too, where they match.
      </p>
      <Field label="Bone">
        <Select label="Bone" value={bone} options={boneOptions(rig)} onChange={onBone} />
      </Field>
      <Field label="Partner">
        <Select
          label="Partner"
          value={oppositeBone(rig, bone)}
          options={partners}
          onChange={(partner) => editSetup('Pair bones', (on) => pairedSetup(on, bone, partner))}
        />
      </Field>
    </>
  );
}

function Setup({ rig, onClose }: DialogProps & { readonly rig: Rig }): ReactNode {
  const [page, setPage] = useState('Stance');
  const [bone, setBone] = useState(() => (selectedBone() < 0 ? rig.body : selectedBone()));
  const [opened] = useState(committedProject);
  const isChanged = useEditor(() => committedProject() !== opened);
  const rest = useMemo(() => createSequence(rig, { name: 'Rest', type: 'once', frameCount: 1, duration: 1 }), [rig]);
  usePlayedPreview('Rest pose', rest);
  useEffect(() => showSetupMarks(rig, bone), [rig, bone]);
  const Page = page === 'Stance' ? StancePage : page === 'Limbs' ? LimbsPage : MirrorPage;
  return (
    <Dialog
      beside
      title="Rig set-up"
      width={350}
      onClose={onClose}
      actions={
        <>
          <Button icon={Undo2} disabled={!isChanged} onClick={undoEdit}>
            Undo
          </Button>
          <Button variant="primary" autoFocus onClick={onClose}>
            Done
          </Button>
        </>
      }
    >
      <p className="selectable">
        <strong>{rig.name}</strong> <span className="muted">{rigSummary(rig)}</span>
      </p>
      <Segmented label="Part of the set-up" value={page} options={PAGES} onChange={setPage} />
      <Page rig={rig} bone={bone} onBone={setBone} />
    </Dialog>
  );
}

export default function SetupDialog({ onClose }: DialogProps): ReactNode {
  const rig = useEditor(() => activeSequence()?.rig);
  return rig && <Setup rig={rig} onClose={onClose} />;
}
