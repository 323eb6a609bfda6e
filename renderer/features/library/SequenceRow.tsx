import { renameSequence } from '@manikin/shared/edit/project';
import type { RotDialect } from '@manikin/shared/evaluate/manedit/rotFile';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { memo, type ReactNode, useState } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { edit } from '../../editor/document.ts';
import { TextField } from '../../ui/TextField.tsx';
import { isBehind, isUnsaved, rotFileOf } from '../files/index.ts';
import { pressSequence } from './dragRows.ts';
import { flawOf } from './flaw.ts';
import { ROW_HEIGHTS_PX, summaryOf } from './rows.ts';
import { useLibrary } from './state.ts';
import { Thumbnail } from './Thumbnail.tsx';

const DIALECT_LABELS: Readonly<Record<RotDialect, string>> = { H: 'H', G: 'G', bare: 'Bare', raw: 'Raw' };

interface SequenceRowProps {
  readonly elementId: string;
  readonly sequence: Sequence;
  /** In px. */
  readonly top: number;
  readonly isInFolder: boolean;
  readonly isActive: boolean;
  readonly isSelected: boolean;
  readonly hasCursor: boolean;
  readonly onRenamed: () => void;
}

function FileBadge({ sequence }: { readonly sequence: Sequence }): ReactNode {
  const binding = useEditor(() => rotFileOf(sequence.id));
  if (!binding) return null;
  const dialect = DIALECT_LABELS[binding.dialect];
  const isStale = isBehind(binding, sequence);
  const state = isStale ? '. It lacks the latest changes, which Save all writes.' : '';
  return (
    <span className="dialect" data-behind={isStale} title={`${binding.file.name}, in the ${dialect} dialect${state}`}>
      {dialect}
    </span>
  );
}

export const SequenceRow = memo((props: SequenceRowProps): ReactNode => {
  const { elementId, sequence, top, isInFolder, isActive, isSelected, hasCursor, onRenamed } = props;
  const { id, name } = sequence;
  const [hovered, setHovered] = useState(false);
  const renaming = useLibrary((library) => library.isRenaming && hasCursor);
  const unsaved = useEditor(() => isUnsaved(sequence));
  const flaw = flawOf(sequence);
  return (
    <div
      id={elementId}
      role="option"
      tabIndex={-1}
      aria-selected={isSelected}
      className="sequence-row row"
      data-active={isActive}
      data-in-folder={isInFolder}
      style={{ top, height: ROW_HEIGHTS_PX.sequence }}
      onPointerDown={(event) => pressSequence(event, id)}
      onDoubleClick={() => useLibrary.setState({ isRenaming: true })}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <Thumbnail sequence={sequence} size={38} motion={isActive ? 'playhead' : hovered ? 'playing' : 'still'} />
      <div className="grow">
        {renaming ? (
          <TextField
            label="New name"
            autoFocus
            value={name}
            onCommit={(text) => edit('Rename sequence', (project) => renameSequence(project, id, text))}
            onDone={onRenamed}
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
            <FileBadge sequence={sequence} />
          </div>
        )}
        <div className="sequence-summary muted truncate">{summaryOf(sequence)}</div>
      </div>
    </div>
  );
});
