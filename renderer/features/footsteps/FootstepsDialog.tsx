import { plural } from '@manikin/shared/base/text';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { footstepsOf, setFootsteps, USUAL_FOOTSTEPS } from '@manikin/shared/tools/footsteps/footsteps';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { TextField } from '../../ui/TextField.tsx';

const MAX_LISTED = 4;

function describe(result: Sequence): string {
  const steps = footstepsOf(result);
  if (steps.length === 0) return 'No foot comes down yet. Each one that does will make an event.';
  const listed = steps.slice(0, MAX_LISTED).map(({ name, frame }) => `${name} on ${frame}`);
  const rest = steps.length > MAX_LISTED ? ', and so on' : '';
  return `${plural(steps.length, 'event')}: ${listed.join(', ')}${rest}. They follow the feet through every edit.`;
}

export default function FootstepsDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const [options, setOptions] = useState(original.footsteps ?? USUAL_FOOTSTEPS);
  return (
    <EditDialog
      title="Footsteps"
      original={original}
      options={options}
      edit={setFootsteps}
      describe={describe}
      onClose={onClose}
    >
      <Field label="Event name">
        <TextField label="Event name" value={options.name} onCommit={(name) => setOptions({ ...options, name })} />
      </Field>
      <Toggle
        label="A name for each foot"
        checked={options.byFoot}
        onChange={(byFoot) => setOptions({ ...options, byFoot })}
      />
    </EditDialog>
  );
}
