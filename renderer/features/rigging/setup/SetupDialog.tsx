import { fromAxisAngle } from '@manikin/shared/base/math/quaternion';
import { UNIT_VECTORS } from '@manikin/shared/base/math/vector';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { commonAncestor, joints, lineage, oppositeBone } from '@manikin/shared/model/rig/structure';
import { createSequence } from '@manikin/shared/model/sequence/create';
import { QUESTIONS } from '@manikin/shared/tools/anatomy/doubts';
import {
  confirmedSetup,
  pairedSetup,
  raisedSetup,
  scaledSetup,
  setupOf,
  turnedSetup,
} from '@manikin/shared/tools/rigging/setup';
import { CircleHelp, Undo2 } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useMemo, useState } from 'react';
import { useEditor } from '../../../editor/createStore.ts';
import type { DialogProps } from '../../../editor/dialogs.ts';
import { committedProject, undoEdit } from '../../../editor/document.ts';
import { activeSequence, selectedBone } from '../../../editor/selection.ts';
import { Button } from '../../../ui/Button.tsx';
import { Segmented, Select } from '../../../ui/Choice.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Field } from '../../../ui/Layout.tsx';
import { NumberField } from '../../../ui/NumberField.tsx';
import { boneOptions } from '../common/boneOptions.ts';
import { usePlayedPreview } from '../common/preview.ts';
import { rigSummary } from '../common/rigSummary.ts';
import { LimbsPage } from './LimbsPage.tsx';
import { editSetup } from './setupEdit.ts';
import { showSetupMarks } from './setupMarks.ts';
import './setup.css';

const PAGES = ['Limbs', 'Stance', 'Mirror'].map((page) => ({ value: page, label: page }));
const STANCE_QUESTIONS: readonly string[] = Object.values(QUESTIONS);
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
  const ends = rig.limbs.flatMap(({ root, end }) => [root, end]);
  const carriers = ends.length > 0 ? lineage(rig, Math.max(commonAncestor(rig, ends), rig.body)) : joints(rig);
  return (
    <>
      <p className="muted">The figure should stand on the floor and face the blue arrow.</p>
      <Field label="Turn by 90°">
        <div className="row rigging-wrap">
          {TURNS.map(({ label, axis, quarters }) => (
            <Button
              key={label}
              onClick={() =>
                editSetup('Turn the rig', (on, skin) =>
                  turnedSetup(on, skin, fromAxisAngle(UNIT_VECTORS[axis], (quarters * Math.PI) / 2)),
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
          options={carriers.map((bone) => ({ value: bone, label: rig.bones[bone].name }))}
          onChange={(body) => editSetup('Choose the body', (on) => ({ ...setupOf(on), body }))}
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
  const [page, setPage] = useState(rig.doubts?.some((doubt) => STANCE_QUESTIONS.includes(doubt)) ? 'Stance' : 'Limbs');
  const [bone, setBone] = useState(() => (selectedBone() < 0 ? rig.body : selectedBone()));
  const [opened] = useState(committedProject);
  const isChanged = useEditor(() => committedProject() !== opened);
  const rest = useMemo(() => createSequence(rig, { name: 'Rest', type: 'once', frameCount: 1, duration: 1 }), [rig]);
  usePlayedPreview('Rest pose', rest);
  useEffect(() => showSetupMarks(rig, bone), [rig, bone]);
  const finish = (): void => {
    if (rig.doubts) editSetup('Confirm the rig', confirmedSetup);
    onClose();
  };
  const Page = page === 'Stance' ? StancePage : page === 'Limbs' ? LimbsPage : MirrorPage;
  return (
    <Dialog
      beside
      title="Rig set-up"
      width={552}
      onClose={onClose}
      actions={
        <>
          <Button icon={Undo2} disabled={!isChanged} onClick={undoEdit}>
            Undo
          </Button>
          {rig.doubts && <Button onClick={onClose}>Later</Button>}
          <Button variant="primary" autoFocus={!rig.doubts} onClick={finish}>
            {rig.doubts ? 'Confirm' : 'Done'}
          </Button>
        </>
      }
    >
      {rig.doubts ? (
        <div className="setup-doubts" role="alert">
          {rig.doubts.map((doubt) => (
            <Fragment key={doubt}>
              <CircleHelp aria-hidden />
              <p>{doubt}</p>
            </Fragment>
          ))}
        </div>
      ) : (
        <p className="selectable">
          <strong>{rig.name}</strong> <span className="muted">{rigSummary(rig)}</span>
        </p>
      )}
      <Segmented label="Part of the set-up" value={page} options={PAGES} onChange={setPage} />
      <Page rig={rig} bone={bone < 0 ? rig.body : bone} onBone={setBone} />
    </Dialog>
  );
}

export default function SetupDialog({ onClose }: DialogProps): ReactNode {
  const rig = useEditor(() => activeSequence()?.rig);
  return rig && <Setup rig={rig} onClose={onClose} />;
}
