import { plural } from '@manikin/shared/base/text';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel, joints, subtree } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { setLayering } from '@manikin/shared/tools/transitions/edit';
import { findGraphProblems } from '@manikin/shared/tools/transitions/problems';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { type DialogProps, openDialog } from '../../editor/dialogs.ts';
import { edit, useProject } from '../../editor/document.ts';
import { useActiveSequence } from '../../editor/selection.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { type Option, Select, Toggle } from '../../ui/Choice.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { connect } from './editing.ts';
import type { GraphNode } from './elements.ts';

type Parts = Sequence['parts'];

function setParts({ id }: Sequence, parts: Parts): void {
  edit('Change the part list', (project) => setLayering(project, id, { parts }));
}

function partPresets(rig: Rig): Option<Parts>[] {
  const arms = rig.limbs.flatMap(({ kind, root }) => (kind === 'arm' ? subtree(rig, root) : []));
  return [
    { value: null, label: 'Whole body' },
    ...(arms.length > 0 ? [{ value: arms.sort((a, b) => a - b), label: 'Both arms' }] : []),
    ...rig.limbs.map(({ name, root }) => ({ value: subtree(rig, root), label: name })),
  ];
}

function PartsDialog({ onClose }: DialogProps): ReactNode {
  const sequence = useActiveSequence();
  if (!sequence) return null;
  const { rig } = sequence;
  const parts = sequence.parts ?? [...rig.bones.keys()];
  const switchJoint = (joint: number, on: boolean): void => {
    const branch = subtree(rig, joint);
    setParts(sequence, on ? [...parts, ...branch] : parts.filter((bone) => !branch.includes(bone)));
  };
  return (
    <Dialog
      title={`Parts that ${sequence.name} drives`}
      onClose={onClose}
      actions={<Button onClick={onClose}>Done</Button>}
    >
      <p className="muted">A switch also sets the joints below it.</p>
      <div className="graph-parts">
        {joints(rig).map((joint) => (
          <Toggle
            key={joint}
            label={boneLabel(rig, joint)}
            checked={parts.includes(joint)}
            onChange={(on) => switchJoint(joint, on)}
          />
        ))}
      </div>
    </Dialog>
  );
}

interface SequencePropertiesProps {
  readonly sequence: Sequence;
  readonly states: readonly GraphNode[];
}

export function SequenceProperties({ sequence, states }: SequencePropertiesProps): ReactNode {
  const { id, name, rig, parts, priority } = sequence;
  const presets = partPresets(rig);
  const problems = findGraphProblems(useProject()).filter(({ sequenceId }) => sequenceId === id);
  return (
    <>
      <h3 className="graph-title truncate">{name}</h3>
      <Field label="Connect to">
        <Select
          label="Add a transition to"
          placeholder="Choose a sequence…"
          value=""
          options={states.map((other) => ({ value: other.id, label: other.name }))}
          onChange={(to) => connect(id, to)}
        />
      </Field>
      <Field label="Parts">
        <Select
          label="Parts"
          placeholder={plural(joints(rig).filter((joint) => parts?.includes(joint)).length, 'joint')}
          value={presets.find(({ value }) => String(value) === String(parts))?.value ?? parts}
          options={presets}
          onChange={(chosen) => setParts(sequence, chosen)}
        />
        <IconButton icon={ListChecks} label="Choose joints" onClick={() => openDialog(PartsDialog)} />
      </Field>
      <Field label="Priority">
        <NumberField
          label="Priority"
          value={priority}
          min={-999}
          max={999}
          perPixel={0.1}
          onChange={(to) => edit('Change the priority', (project) => setLayering(project, id, { priority: to }))}
        />
      </Field>
      <p className="muted">Where two controllers drive one part, the smaller priority wins.</p>
      {[...new Set(problems.map(({ message }) => message))].map((message) => (
        <p key={message} className="graph-warning">
          {message}
        </p>
      ))}
    </>
  );
}
