import { plural } from '@manikin/shared/base/text';
import { ChevronRight, Folder, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { activeSequence } from '../../editor/selection.ts';
import { TextField } from '../../ui/TextField.tsx';
import { isUnsaved } from '../files/index.ts';
import { finishRenamingFolder, setFolderOpen } from './actions.ts';
import { type FolderLine, keyOf, ROW_HEIGHTS_PX } from './rows.ts';
import { resetCursor, useLibrary } from './state.ts';

interface FolderRowProps {
  readonly row: FolderLine;
  readonly hasCursor: boolean;
  readonly onRenamed: () => void;
}

export function FolderRow({ row, hasCursor, onRenamed }: FolderRowProps): ReactNode {
  const { folder, isOpen, sequences, top } = row;
  const isRenaming = useLibrary((library) => library.isRenaming) && hasCursor;
  const takesDrop = useLibrary(({ drop }) => drop?.folder === folder);
  const hidesUnsaved = useEditor(() => !isOpen && sequences.some(isUnsaved));
  const hidesActive = useEditor(() => {
    const id = activeSequence()?.id;
    return !isOpen && sequences.some((sequence) => sequence.id === id);
  });
  const Icon = isOpen ? FolderOpen : Folder;
  return (
    <div
      id={keyOf(row)}
      role="option"
      tabIndex={-1}
      aria-label={`Folder ${folder} ${plural(sequences.length, 'sequence')}, ${isOpen ? 'expanded' : 'collapsed'}`}
      aria-selected={hasCursor}
      className="folder-row row"
      data-open={isOpen}
      data-takes-drop={takesDrop}
      data-hides-active={hidesActive}
      style={{ top, height: ROW_HEIGHTS_PX.folder }}
      onPointerDown={() => resetCursor(folder)}
    >
      <span
        className="folder-toggle row"
        onPointerDown={({ button }) => button === 0 && setFolderOpen(folder, !isOpen)}
      >
        <ChevronRight aria-hidden />
        <Icon aria-hidden />
      </span>
      {isRenaming ? (
        <TextField
          label="Folder name"
          autoFocus
          value={folder}
          onCommit={(text) => finishRenamingFolder(folder, text)}
          onDone={onRenamed}
        />
      ) : (
        // biome-ignore lint/a11y/noStaticElementInteractions: F2 does the same
        <span className="sequence-name grow truncate" onDoubleClick={() => useLibrary.setState({ isRenaming: true })}>
          {folder}
        </span>
      )}
      {hidesUnsaved && <i className="unsaved-dot" title="Unsaved changes" />}{' '}
      <span className="sequence-summary muted">{sequences.length}</span>
    </div>
  );
}
