import { messageOf } from '@manikin/shared/base/errors';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { LimbError } from '@manikin/shared/tools/retarget/errors';
import { canRetarget } from '@manikin/shared/tools/retarget/retarget';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { currentProject } from '../../editor/document.ts';
import { activeSequence, addAndSelect } from '../../editor/selection.ts';
import { Select, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { inWorker } from './inWorker.ts';
import { usePlayedPreview } from './preview.ts';
import type { Retargeted } from './rigging.worker.ts';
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

/** Undefined while it is being worked out. */
function useRetargeted(sources: readonly Sequence[], rig: Rig): { result?: Retargeted; refusal?: string } | undefined {
  const [outcome, setOutcome] = useState<{ result?: Retargeted; refusal?: string }>();
  useEffect(() => {
    const abandon = new AbortController();
    setOutcome(undefined);
    const named = (sequence: Sequence): Sequence => ({ ...sequence, rig, name: `${sequence.name} on ${rig.name}` });
    inWorker((jobs) => jobs.retarget(sources, rig), abandon.signal).then(
      ({ sequences, errors }) => setOutcome({ result: { sequences: sequences.map(named), errors } }),
      (error) => abandon.signal.aborted || setOutcome({ refusal: messageOf(error) }),
    );
    return () => abandon.abort();
  }, [sources, rig]);
  return outcome;
}

function RetargetTool({ source, onClose }: DialogProps & { readonly source: Sequence }): ReactNode {
  const [project] = useState(currentProject);
  // A character that was brought in is the likeliest target, and a take's bare skeleton the least.
  const models = project.rigs.filter(({ look }) => look.kind === 'model').reverse();
  const skeletons = project.rigs.filter((rig) => !models.includes(rig));
  const targets = [...models, CLASSIC_RIG, FULL_RIG, ...skeletons].filter(({ id }) => id !== source.rig.id);
  const [target, setTarget] = useState(targets.find((rig) => canRetarget(source.rig, rig)) ?? targets[0]);
  const [takesAll, setTakesAll] = useState(false);
  const siblings = useMemo(
    () => project.sequences.filter((each) => each.rig === source.rig && each !== source),
    [project, source],
  );
  const sources = useMemo(() => (takesAll ? [source, ...siblings] : [source]), [source, siblings, takesAll]);
  const outcome = useRetargeted(sources, target);
  const { result, refusal } = outcome ?? {};
  usePlayedPreview('Retarget preview', result?.sequences[0]);
  const apply = result && ((): unknown => addAndSelect(`Retarget to ${target.name}`, result.sequences));

  return (
    <ToolDialog title="Retarget" action="Retarget" refusal={refusal} onApply={apply} onClose={onClose}>
      <Field label="From">
        <span className="truncate">{source.rig.name}</span>
      </Field>
      <Field label="To">
        <Select
          label="Target rig"
          value={target}
          options={targets.map((rig) => ({ value: rig, label: rig.name }))}
          onChange={setTarget}
        />
      </Field>
      {siblings.length > 0 && (
        <Toggle label={`All ${siblings.length + 1} sequences of this rig`} checked={takesAll} onChange={setTakesAll} />
      )}
      {!outcome && (
        <p className="muted" role="status">
          Working it out…
        </p>
      )}
      {result && <ErrorTable errors={result.errors} />}
      <p className="muted">
        Adds a copy, and keeps the original.{models.length === 0 && ' Import a glTF character to have it in the list.'}
      </p>
    </ToolDialog>
  );
}

export default function RetargetDialog({ onClose }: DialogProps): ReactNode {
  const [source] = useState(activeSequence);
  return source && <RetargetTool source={source} onClose={onClose} />;
}
