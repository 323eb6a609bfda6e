import { plural } from '@manikin/shared/base/text';
import { renameSequence } from '@manikin/shared/edit/project';
import type { RotDialect } from '@manikin/shared/evaluate/manedit/rotFile';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { memo, type ReactNode, useState } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { edit } from '../../editor/document.ts';
import { TextField } from '../../ui/TextField.tsx';
import { isUnsaved, rotFileOf } from '../files/state.ts';
import { TYPE_LABELS } from '../inspector/sequenceTypes.ts';
import { flawOf } from './flaw.ts';
import { showSequence, useLibrary } from './state.ts';
import { Thumbnail } from './Thumbnail.tsx';

export const ROW_HEIGHT_PX = 44;

const DIALECT_LABELS: Readonly<Record<RotDialect, string>> = { H: 'H', G: 'G', bare: 'Bare', raw: 'Raw' };

export function rowId(sequenceId: string): string {
  return `sequence-row-${sequenceId}`;
}

export function summaryOf({ type, frameCount, duration }: Sequence): string {
  return `${TYPE_LABELS[type]} · ${plural(frameCount, 'frame')} · ${Number((duration / 1000).toFixed(2))} s`;
}

interface SequenceRowProps {
  readonly sequence: Sequence;
  readonly position: number;
  readonly active: boolean;
}

export const SequenceRow = memo(({ sequence, position, active }: SequenceRowProps): ReactNode => {
  const { id, name } = sequence;
  const [hovered, setHovered] = useState(false);
  const renaming = useLibrary((library) => library.renaming === id);
  const unsaved = useEditor(() => isUnsaved(id));
  const file = useEditor(() => rotFileOf(id));
  const flaw = flawOf(sequence);
  return (
    <div
      id={rowId(id)}
      role="option"
      tabIndex={-1}
      aria-selected={active}
      className="sequence-row row"
      style={{ top: position * ROW_HEIGHT_PX, height: ROW_HEIGHT_PX }}
      onPointerDown={() => showSequence(id)}
      onDoubleClick={() => useLibrary.setState({ renaming: id })}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <Thumbnail sequence={sequence} size={38} motion={active ? 'playhead' : hovered ? 'playing' : 'still'} />
      <div className="grow">
        {renaming ? (
          <TextField
            label="New name"
            autoFocus
            value={name}
            onCommit={(text) => edit('Rename sequence', (project) => renameSequence(project, id, text))}
            onDone={() => useLibrary.setState({ renaming: null })}
          />
        ) : (
          <div className="row">
            <span className="sequence-name truncate">{name}</span>
            {unsaved && <i className="unsaved-dot" role="img" aria-label="Unsaved" title="Unsaved changes" />}
            {flaw && (
              <span className="flaw" title={flaw.message}>
                {flaw.label}
              </span>
            )}
            {file && (
              <span className="dialect" title={`${file.file.name}, in the ${DIALECT_LABELS[file.dialect]} dialect`}>
                {DIALECT_LABELS[file.dialect]}
              </span>
            )}
          </div>
        )}
        <div className="sequence-summary muted truncate">{summaryOf(sequence)}</div>
      </div>
    </div>
  );
});
