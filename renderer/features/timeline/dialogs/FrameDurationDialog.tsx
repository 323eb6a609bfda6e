import { setFrameDuration } from '@manikin/shared/edit/frameDuration';
import { isLinked } from '@manikin/shared/edit/link';
import { intervalDurations } from '@manikin/shared/model/sequence/time';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../../editor/dialogs.ts';
import { currentFrame } from '../../../editor/playback.ts';
import { Field } from '../../../ui/Layout.tsx';
import { NumberField } from '../../../ui/NumberField.tsx';

export default function FrameDurationDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const [frame] = useState(currentFrame);
  const [milliseconds, setMilliseconds] = useState(() => Math.round(intervalDurations(original)[frame] ?? 1));
  const partner = isLinked(original)
    ? ` Frame ${(frame + original.frameCount / 2) % original.frameCount} follows it.`
    : '';
  return (
    <EditDialog
      title="Set frame duration"
      original={original}
      options={milliseconds}
      edit={(sequence, wanted) => setFrameDuration(sequence, frame, wanted)}
      describe={({ duration }) => `The sequence will last ${Math.round(duration)} ms.${partner}`}
      onClose={onClose}
    >
      <Field label={`Frame ${frame}`}>
        <NumberField label="Frame duration" value={milliseconds} unit="ms" min={1} onChange={setMilliseconds} />
      </Field>
    </EditDialog>
  );
}
