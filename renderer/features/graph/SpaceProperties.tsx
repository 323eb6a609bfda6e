import type { BlendSpace } from '@manikin/shared/model/project/steering';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../ui/Button.tsx';
import { Select, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { connect, editSpace } from './editing.ts';
import type { GraphNode } from './elements.ts';
import { ParameterFields } from './ParameterFields.tsx';

interface SpaceProps {
  readonly space: BlendSpace;
  readonly sequences: readonly Sequence[];
  readonly states: readonly GraphNode[];
}

export function SpaceProperties({ space, sequences, states }: SpaceProps): ReactNode {
  const { id, name, parameters, velocity, turn, clips } = space;
  const others = sequences.filter((each) => loops(each) && !clips.some(({ sequence }) => sequence === each.id));
  const setParameters = (first: string, second: string): void =>
    editSpace(id, 'Change the parameters', {
      parameters: second.trim() ? [first.trim(), second.trim()] : [first.trim()],
    });
  return (
    <>
      <Field label="Name">
        <TextField
          label="Name of the blend space"
          value={name}
          onCommit={(to) => editSpace(id, 'Rename the blend space', { name: to.trim() })}
        />
        <IconButton
          icon={Trash2}
          label="Delete the blend space"
          onClick={() => editSpace(id, 'Delete the blend space', { clips: [] })}
        />
      </Field>
      <Field label="Add a clip">
        <Select
          label="Add a clip"
          placeholder={others.length > 0 ? 'Choose a loop…' : 'It has every loop'}
          value=""
          options={others.map((each) => ({ value: each.id, label: each.name }))}
          onChange={(sequence) =>
            editSpace(id, 'Add a clip to the blend space', { clips: [...clips, { sequence, at: null }] })
          }
        />
      </Field>
      <Field label="Connect to">
        <Select
          label="Add a transition to"
          placeholder="Choose a state…"
          value=""
          options={states.filter((state) => state.id !== id).map((state) => ({ value: state.id, label: state.name }))}
          onChange={(to) => connect(id, to)}
        />
      </Field>
      <Field label="Parameters">
        <TextField
          label="First parameter"
          value={parameters[0]}
          onCommit={(to) => setParameters(to, parameters[1] ?? '')}
        />
        <TextField
          label="Second parameter, or none"
          value={parameters[1] ?? ''}
          onCommit={(to) => setParameters(parameters[0], to)}
        />
      </Field>
      <Toggle
        label="Move at these, in m/s forward and left"
        checked={velocity}
        onChange={(on) => editSpace(id, 'Change the blend space', { velocity: on })}
      />
      <Field label="Turned by">
        <TextField
          label="Parameter that turns, or none"
          value={turn ?? ''}
          onCommit={(to) => editSpace(id, 'Change the parameters', { turn: to.trim() || null })}
        />
      </Field>
      <ParameterFields names={[...parameters, turn]} shows="smoothing" />
    </>
  );
}
