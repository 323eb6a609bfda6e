import { changeParameter, steeringIn } from '@manikin/shared/edit/steering';
import type { ReactNode } from 'react';
import { edit, useProject } from '../../editor/document.ts';
import { Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';

interface ParameterProps {
  readonly names: readonly (string | null)[];
  /** Conditions care whether a parameter is a trigger, and blend spaces how it is smoothed. */
  readonly shows: 'trigger' | 'smoothing';
}

export function ParameterFields({ names, shows }: ParameterProps): ReactNode {
  const parameters = steeringIn(useProject()).parameters.filter(({ name }) => names.includes(name));
  return parameters.map(({ name, smoothing, trigger }) =>
    shows === 'trigger' ? (
      <Toggle
        key={name}
        label={`“${name}” is a trigger, and resets itself`}
        checked={trigger}
        onChange={(on) => edit('Change a parameter', (project) => changeParameter(project, name, { trigger: on }))}
      />
    ) : (
      <Field key={name} label={name}>
        <span className="muted">follows in</span>
        <NumberField
          label={`Smoothing of ${name}`}
          unit="ms"
          value={smoothing}
          min={0}
          max={10_000}
          step={10}
          perPixel={2}
          onChange={(time) =>
            edit('Change a parameter', (project) => changeParameter(project, name, { smoothing: time }))
          }
        />
      </Field>
    ),
  );
}
