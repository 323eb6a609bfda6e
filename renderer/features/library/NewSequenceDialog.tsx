import { LIMITS } from '@manikin/shared/base/limits';
import { newSequence } from '@manikin/shared/edit/newSequence';
import { BUILT_IN_FIGURES } from '@manikin/shared/model/rig/builtIn';
import { isClassic } from '@manikin/shared/model/rig/classic';
import type { SequenceType } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import { inRelaxedStance } from '@manikin/shared/tools/stance/relaxedStance';
import { type ReactNode, useState } from 'react';
import { DurationField } from '../../editor/controls/DurationField.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { currentProject } from '../../editor/document.ts';
import { frameRate, framesAtRate } from '../../editor/lengths.ts';
import { pause } from '../../editor/playback.ts';
import { activeSequence, addAndSelect } from '../../editor/selection.ts';
import { TYPE_OPTIONS } from '../../editor/sequenceTypes.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { type NewTiming, newTiming } from './newTiming.ts';

export default function NewSequenceDialog({ onClose }: DialogProps): ReactNode {
  const rigs = [...BUILT_IN_FIGURES, ...currentProject().rigs];
  const [rig, setRig] = useState(() => rigs.find(({ id }) => id === activeSequence()?.rig.id) ?? rigs[0]);
  const [name, setName] = useState('Untitled');
  const [type, setType] = useState<SequenceType>('split');
  const [typed, setTyped] = useState<Partial<NewTiming>>({});
  const setFrameCount = (count: number): void => setTyped({ ...typed, frameCount: count });
  const setDuration = (ms: number): void => setTyped({ ...typed, duration: ms });
  const rate = frameRate();
  const { frameCount, duration } = newTiming(rig, type, rate, typed);
  const intervals = intervalCount({ type, frameCount });
  const isOdd = type === 'split' && frameCount % 2 === 1;
  const steadyDuration = Math.round(duration / intervals) * intervals;

  const create = (): void => {
    if (isOdd) return;
    pause();
    addAndSelect('New sequence', [
      inRelaxedStance(newSequence(rig, { name: name.trim() || 'Untitled', type, frameCount, duration })),
    ]);
    onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={isOdd} onClick={create}>
        Create
      </Button>
    </>
  );
  return (
    <Dialog title="New sequence" width={400} onClose={onClose} onEnter={create} actions={actions}>
      <Field label="Name">
        <TextField label="Name" value={name} onCommit={setName} autoFocus />
      </Field>
      <Field label="Figure">
        <Select
          label="Figure"
          value={rig}
          options={rigs.map((each) => ({ value: each, label: each.name }))}
          onChange={setRig}
        />
      </Field>
      <Field label="Type">
        <Segmented label="Type" value={type} options={TYPE_OPTIONS} onChange={setType} />
      </Field>
      <Field label="Length">
        <NumberField
          label="Frames"
          unit="frames"
          value={frameCount}
          min={1}
          max={LIMITS.frames}
          perPixel={0.15}
          onChange={setFrameCount}
        />
        <DurationField value={duration} min={intervals} frameRate={rate} onChange={setDuration} />
      </Field>
      <p className="muted">
        {TYPE_OPTIONS.find(({ value }) => value === type)?.hint}.{' '}
        {intervals > 0 && `It lasts ${framesAtRate(duration, rate)} frames at ${rate} fps.`}
      </p>
      {isOdd && (
        <div className="row">
          <span className="grow">A split cycle needs an even number of frames.</span>
          <Button onClick={() => setFrameCount(Math.min(2 * frameCount, LIMITS.frames))}>
            Use {Math.min(2 * frameCount, LIMITS.frames)}
          </Button>
        </div>
      )}
      {!isOdd && isClassic(rig) && intervals > 0 && steadyDuration !== duration && (
        <div className="row">
          <span className="grow">MANEDIT would play this with a jitter.</span>
          <Button onClick={() => setDuration(steadyDuration)}>Use {steadyDuration / 1000} s</Button>
        </div>
      )}
    </Dialog>
  );
}
