import { InputError } from '@manikin/shared/base/errors';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../../editor/controls/EditDialog.tsx';
import { FrameField } from '../../../editor/controls/FrameField.tsx';
import { type DialogProps, openDialog } from '../../../editor/dialogs.ts';
import type { FrameSpan } from '../../../editor/spanRows.ts';
import { type PickedItem, pickItem } from '../model/selection.ts';

function SpanDialog({ row, item, onClose }: DialogProps & PickedItem): ReactNode {
  const original = useOriginal();
  const [span, setSpan] = useState<FrameSpan>({ start: item.start, end: item.end });
  const edit = (sequence: Sequence, wanted: FrameSpan): Sequence => {
    if (wanted.end < wanted.start && !loops(sequence)) throw new InputError('It cannot end before it starts.');
    return item.movedTo(wanted);
  };
  return (
    <EditDialog
      title={`Edit ${item.noun}`}
      original={original}
      options={span}
      edit={edit}
      describe={() => (span.end < span.start ? 'It runs across the end of the loop.' : '')}
      onApplied={() => pickItem(row, { tag: item.tag, start: span.start })}
      onClose={onClose}
    >
      <FrameField
        label="First frame"
        sequence={original}
        value={span.start}
        onChange={(start) => setSpan({ ...span, start })}
      />
      <FrameField
        label="Last frame"
        sequence={original}
        value={span.end}
        onChange={(end) => setSpan({ ...span, end })}
      />
    </EditDialog>
  );
}

export function askForSpan(picked: PickedItem): void {
  openDialog((props) => <SpanDialog {...props} {...picked} />);
}
