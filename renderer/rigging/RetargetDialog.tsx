import { InputError } from '@manikin/shared/errors';
import { type LimbError, retargetErrors } from '@manikin/shared/retarget/errors';
import { canRetarget, retarget } from '@manikin/shared/retarget/retarget';
import { CLASSIC_RIG } from '@manikin/shared/rig/classic';
import { FULL_RIG } from '@manikin/shared/rig/full';
import type { Rig } from '@manikin/shared/rig/rig';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { type ReactNode, useMemo, useState } from 'react';
import type { DialogProps } from '../store/dialogs.ts';
import { useProject } from '../store/document.ts';
import { addAndSelect, useActiveSequence } from '../store/selection.ts';
import { Select, Toggle } from '../ui/Choice.tsx';
import { Field } from '../ui/Layout.tsx';
import { attempt, usePlayedPreview } from './preview.ts';
import { ToolDialog } from './ToolDialog.tsx';

function ErrorTable({ errors }: { readonly errors: readonly LimbError[] }): ReactNode {
  if (errors.every(({ degrees, millimetres }) => degrees < 0.05 && millimetres < 0.5)) {
    return <p className="muted">The motion carries over exactly.</p>;
  }
  return (
    <table className="rigging-table">
      <thead>
        <tr>
          <th scope="col">Worst error</th>
          <th scope="col" className="numeric">
            Direction
          </th>
          <th scope="col" className="numeric">
            Reach
          </th>
        </tr>
      </thead>
      <tbody>
        {errors.map(({ limb, degrees, millimetres }) => (
          <tr key={limb}>
            <th scope="row">{limb}</th>
            <td className="numeric">{degrees.toFixed(1)}°</td>
            <td className="numeric">{millimetres.toFixed(0)} mm</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function copyOn(rig: Rig, sequence: Sequence): Sequence {
  return { ...retarget(sequence, rig), name: `${sequence.name} on ${rig.name}` };
}

export function RetargetDialog({ onClose }: DialogProps): ReactNode {
  const project = useProject();
  const source = useActiveSequence();
  // A character that was brought in is the likeliest target, and a take's bare skeleton the least.
  const models = project.rigs.filter(({ look }) => look.kind === 'model').reverse();
  const skeletons = project.rigs.filter((rig) => !models.includes(rig));
  const targets = [...models, CLASSIC_RIG, FULL_RIG, ...skeletons].filter(({ id }) => id !== source?.rig.id);
  const [target, setTarget] = useState(targets.find((rig) => source && canRetarget(source.rig, rig)) ?? targets[0]);
  const [takesAll, setTakesAll] = useState(false);
  const siblings = project.sequences.filter(({ rig }) => rig === source?.rig);

  const { result, refusal } = useMemo(
    () =>
      attempt(() => {
        if (!source) throw new InputError('Choose a sequence first.');
        const sequence = copyOn(target, source);
        return { sequence, errors: retargetErrors(source, sequence) };
      }),
    [source, target],
  );
  usePlayedPreview('Retarget preview', result?.sequence);
  const apply = (): void => {
    const others = takesAll ? siblings.filter((each) => each !== source).map((each) => copyOn(target, each)) : [];
    if (result) addAndSelect(`Retarget to ${target.name}`, [result.sequence, ...others]);
  };

  return (
    <ToolDialog title="Retarget" action="Retarget" refusal={refusal} onApply={apply} onClose={onClose}>
      <Field label="From">
        <span className="truncate">{source?.rig.name}</span>
      </Field>
      <Field label="To">
        <Select
          label="Target rig"
          value={target}
          options={targets.map((rig) => ({ value: rig, label: rig.name }))}
          onChange={setTarget}
        />
      </Field>
      {siblings.length > 1 && (
        <Toggle label={`All ${siblings.length} sequences of this rig`} checked={takesAll} onChange={setTakesAll} />
      )}
      {result && <ErrorTable errors={result.errors} />}
      <p className="muted">
        Adds a copy, and keeps the original.{models.length === 0 && ' Import a glTF character to have it in the list.'}
      </p>
    </ToolDialog>
  );
}
