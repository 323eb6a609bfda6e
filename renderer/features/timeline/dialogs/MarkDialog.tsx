import { LIMITS } from '@manikin/shared/base/limits';
import { addMark, replaceMark } from '@manikin/shared/edit/marks';
import type { Mark } from '@manikin/shared/model/sequence/sequence';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../../editor/controls/EditDialog.tsx';
import { FrameField } from '../../../editor/controls/FrameField.tsx';
import { type DialogProps, openDialog } from '../../../editor/dialogs.ts';
import { Field } from '../../../ui/Layout.tsx';
import { NumberField } from '../../../ui/NumberField.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { EVENT_ROW, markTag, TRANSITION_ROW } from '../model/items.ts';
import { pickItem } from '../model/selection.ts';

const PURPOSES = {
  event: 'The game is told when playback passes an event.',
  marker: 'A marker names a moment, which the game can look up.',
  exit: 'The transition may leave from this frame.',
  entry: 'The transition arrives at this frame.',
} as const;

function MarkDialog({
  first,
  isNew,
  onClose,
}: DialogProps & { readonly first: Mark; readonly isNew: boolean }): ReactNode {
  const original = useOriginal();
  const [mark, setMark] = useState(first);
  return (
    <EditDialog
      title={`${isNew ? 'Add' : 'Edit'} ${mark.kind}`}
      original={original}
      options={mark}
      edit={(sequence, wanted) => (isNew ? addMark(sequence, wanted) : replaceMark(sequence, first, wanted))}
      describe={() => PURPOSES[mark.kind]}
      action={isNew ? 'Add' : undefined}
      onApplied={() => pickItem('name' in mark ? EVENT_ROW : TRANSITION_ROW, { tag: markTag(mark), start: mark.frame })}
      onClose={onClose}
    >
      {'name' in mark && (
        <Field label="Name">
          <TextField label="Name" value={mark.name} onCommit={(name) => setMark({ ...mark, name: name.trim() })} />
        </Field>
      )}
      <FrameField
        label="Frame"
        sequence={original}
        value={mark.frame}
        onChange={(frame) => setMark({ ...mark, frame })}
      />
      {mark.kind === 'event' && (
        <Field label="Payload">
          <NumberField
            label="Payload"
            value={mark.payload}
            min={-LIMITS.value}
            max={LIMITS.value}
            onChange={(payload) => setMark({ ...mark, payload })}
          />
        </Field>
      )}
    </EditDialog>
  );
}

export function askForMark(mark: Mark, isNew: boolean): void {
  openDialog((props) => <MarkDialog {...props} first={mark} isNew={isNew} />);
}
