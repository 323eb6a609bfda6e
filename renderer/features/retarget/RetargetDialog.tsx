import type { Project } from '@manikin/shared/model/project/project';
import { BUILT_IN_FIGURES } from '@manikin/shared/model/rig/builtIn';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { NO_ADJUSTMENTS } from '@manikin/shared/tools/retarget/adjustments';
import { worstErrors } from '@manikin/shared/tools/retarget/errors';
import { addRetargeted } from '@manikin/shared/tools/retarget/project';
import { retargetRefusal } from '@manikin/shared/tools/retarget/retarget';
import { sequencesOfRig } from '@manikin/shared/tools/transitions/transitions';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { lookFrom } from '../../editor/camera.ts';
import { SourceBar } from '../../editor/controls/SourceBar.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { currentProject, edit } from '../../editor/document.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Select, Toggle } from '../../ui/Choice.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field, Progress } from '../../ui/Layout.tsx';
import { AdjustmentFields } from './AdjustmentFields.tsx';
import { ErrorTable } from './ErrorTable.tsx';
import { useComparison } from './useComparison.ts';
import { type Request, useAllRetargeted, useRetargeted } from './useRetargeted.ts';
import './retarget.css';

const VIEWS = [
  ['front', 'Front'],
  ['side', 'Side'],
  ['home', 'Angle'],
] as const;

/** A character that was brought in is the likeliest target, and a take's bare skeleton the least. */
function targetsFor(project: Project, source: Sequence): Rig[] {
  const models = project.rigs.filter(({ look }) => look.kind === 'model').reverse();
  const skeletons = project.rigs.filter((rig) => !models.includes(rig));
  return [...models, ...BUILT_IN_FIGURES, ...skeletons].filter(({ id }) => id !== source.rig.id);
}

function addCopies(results: readonly Sequence[]): boolean {
  if (!edit(`Retarget to ${results[0].rig.name}`, (project) => addRetargeted(project, results))) return false;
  selectSequence(currentProject().sequences.slice(-results.length)[0].id);
  return true;
}

function RetargetTool({ source, onClose }: DialogProps & { readonly source: Sequence }): ReactNode {
  const [project] = useState(currentProject);
  const targets = targetsFor(project, source);
  const [request, setRequest] = useState<Request>(() => ({
    rig: targets.find((rig) => retargetRefusal(source.rig, rig) === null) ?? targets[0],
    adjustments: NO_ADJUSTMENTS,
  }));
  const [takesAll, setTakesAll] = useState(false);
  const siblings = useMemo(
    () => sequencesOfRig(project, source).filter(({ id }) => id !== source.id),
    [project, source],
  );
  const answer = useRetargeted(source, request);
  const others = useAllRetargeted(
    useMemo(() => (takesAll ? siblings : []), [takesAll, siblings]),
    request,
  );
  useComparison(source, answer?.result?.sequence);

  const isCurrent = answer?.request === request;
  const refusal = (isCurrent && answer.refusal) || (others.status === 'failed' && others.message);
  const isWorking = !refusal && (!isCurrent || (takesAll && others.status === 'running'));
  const results = answer?.result && [answer.result, ...(isCurrent && others.status === 'done' ? others.result : [])];

  // A press while the work is still running is kept until it is done.
  const [isPressed, setPressed] = useState(false);
  const finish = useEffectEvent(() => {
    setPressed(false);
    if (results && !refusal && addCopies(results.map(({ sequence }) => sequence))) onClose();
  });
  const isDue = isPressed && !isWorking;
  useEffect(() => {
    if (isDue) finish();
  }, [isDue]);

  const actions = (
    <>
      <div className="grow muted" role="status" aria-busy={isWorking}>
        {isWorking && takesAll && others.status === 'running' ? (
          <Progress label="Retargeting" fraction={others.fraction} />
        ) : (
          !refusal && (isWorking ? 'Working it out…' : takesAll ? 'Adds copies.' : 'Adds a copy.')
        )}
      </div>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" autoFocus disabled={Boolean(refusal)} onClick={() => setPressed(true)}>
        Retarget
      </Button>
    </>
  );
  return (
    <Dialog beside title="Retarget" width={340} onEnter={() => setPressed(true)} onClose={onClose} actions={actions}>
      <Field label="From">
        <span className="truncate">{source.rig.name}</span>
      </Field>
      <Field label="To">
        <Select
          label="Target rig"
          value={request.rig}
          options={targets.map((rig) => ({ value: rig, label: rig.name }))}
          onChange={(rig) => setRequest({ rig, adjustments: NO_ADJUSTMENTS })}
        />
      </Field>
      {siblings.length > 0 && (
        <Toggle
          label={`All ${siblings.length + 1} sequences, and their transitions`}
          checked={takesAll}
          onChange={setTakesAll}
        />
      )}
      {answer?.result && (
        <>
          <AdjustmentFields {...request} onChange={(adjustments) => setRequest({ ...request, adjustments })} />
          <Field label="Look from">
            {VIEWS.map(([view, label]) => (
              <Button key={view} onClick={() => lookFrom(view)}>
                {label}
              </Button>
            ))}
          </Field>
          <SourceBar />
        </>
      )}
      {results && !refusal && (
        <ErrorTable
          errors={worstErrors(results.map(({ sequence, errors }) => ({ name: sequence.name, errors })))}
          namesSequences={results.length > 1}
        />
      )}
      {refusal && (
        <p className="retarget-warning" role="alert">
          {refusal}
        </p>
      )}
      {!targets.some(({ look }) => look.kind === 'model') && (
        <p className="muted">Import a character to have it in the list.</p>
      )}
    </Dialog>
  );
}

export default function RetargetDialog({ onClose }: DialogProps): ReactNode {
  const [source] = useState(activeSequence);
  return source && <RetargetTool source={source} onClose={onClose} />;
}
