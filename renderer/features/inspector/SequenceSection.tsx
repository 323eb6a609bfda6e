import { isLinked } from '@manikin/shared/edit/link';
import { renameSequence } from '@manikin/shared/edit/project';
import { setDuration, setSpeed, setType } from '@manikin/shared/edit/properties';
import { resample } from '@manikin/shared/edit/resample';
import type { Sequence, SequenceType } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import type { ReactNode } from 'react';
import { DurationField } from '../../editor/controls/DurationField.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { edit } from '../../editor/document.ts';
import { editEvenCycle } from '../../editor/evenCycle.ts';
import { frameRate } from '../../editor/lengths.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { TYPE_OPTIONS } from '../../editor/sequenceTypes.ts';
import { Segmented } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { rotFileOf } from '../files/index.ts';
import { FrameRateField } from './FrameRateField.tsx';

function changeType(type: SequenceType): void {
  const sequence = activeSequence();
  const change = (each: Sequence): Sequence => setType(each, type);
  if (sequence && type === 'split') void editEvenCycle(sequence, 'Change type', change);
  else editActive('Change type', change);
}

/** Follows one property, so that posing does not render this section. */
function useProperty<Value>(read: (sequence: Sequence) => Value, fallback: Value): Value {
  return useEditor(() => {
    const sequence = activeSequence();
    return sequence ? read(sequence) : fallback;
  });
}

export function SequenceSection(): ReactNode {
  const id = useProperty((sequence) => sequence.id, '');
  const name = useProperty((sequence) => sequence.name, '');
  const type = useProperty((sequence) => sequence.type, 'once');
  const frameCount = useProperty((sequence) => sequence.frameCount, 1);
  const duration = useProperty((sequence) => sequence.duration, 0);
  const speed = useProperty((sequence) => sequence.speed, 0);
  const rate = useProperty((sequence) => (rotFileOf(sequence.id) ? null : frameRate()), null);
  const frameStep = useProperty((sequence) => (isLinked(sequence) ? 2 : 1), 1);
  return (
    <>
      <Field label="Name">
        <TextField
          label="Sequence name"
          value={name}
          onCommit={(text) => edit('Rename sequence', (project) => renameSequence(project, id, text))}
        />
      </Field>
      <Field label="Type">
        <Segmented label="Type" value={type} options={TYPE_OPTIONS} onChange={changeType} />
      </Field>
      <Field label="Length">
        <NumberField
          label="Frames"
          unit="frames"
          value={frameCount}
          step={frameStep}
          multipleOf={frameStep}
          perPixel={0.15}
          min={frameStep}
          onChange={(count) => editActive('Set frame count', (sequence) => resample(sequence, count))}
        />
        <DurationField
          value={duration}
          min={intervalCount({ type, frameCount })}
          frameRate={rate}
          onChange={(ms) => editActive('Set duration', (sequence) => setDuration(sequence, ms))}
        />
      </Field>
      <FrameRateField />
      <Field label="Speed">
        <NumberField
          label="Speed"
          unit="mm/s"
          value={speed}
          step={10}
          onChange={(value) => editActive('Set speed', (sequence) => setSpeed(sequence, value))}
        />
      </Field>
    </>
  );
}
