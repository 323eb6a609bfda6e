import { memoize } from '@manikin/shared/base/memoize';
import { plural } from '@manikin/shared/base/text';
import { compareFileNames } from '@manikin/shared/formats/common/fileRules';
import type { Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { TYPE_LABELS } from '../../editor/sequenceTypes.ts';
import { flawOf } from './flaw.ts';

export const ROW_HEIGHTS_PX = { folder: 28, sequence: 44 } as const;

interface Placed {
  /** In px from the top of the list. */
  readonly top: number;
  /** The folder that it is, or is in. */
  readonly folder: string | null;
}

export interface FolderLine extends Placed {
  readonly kind: 'folder';
  readonly folder: string;
  readonly isOpen: boolean;
  /** Its sequences that pass the filter. */
  readonly sequences: readonly Sequence[];
}

export type Row = FolderLine | (Placed & { readonly kind: 'sequence'; readonly sequence: Sequence });

export function summaryOf({ type, frameCount, duration }: Sequence): string {
  return `${TYPE_LABELS[type]} · ${plural(frameCount, 'frame')} · ${Number((duration / 1000).toFixed(2))} s`;
}

const searchTextOf = memoize((sequence: Sequence) =>
  `${sequence.name} ${summaryOf(sequence)} ${sequence.rig.name} ${flawOf(sequence)?.label ?? ''}`.toLowerCase(),
);

/** Folders by name, each with its sequences, then the sequences in no folder. A filter looks inside collapsed folders. */
export function listRows({ sequences, folders, collapsedFolders }: Project, filter: string): Row[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const wordsBesides = (folder: string | null): string[] =>
    words.filter((word) => !folder?.toLowerCase().includes(word));
  const homes = new Map(folders.flatMap(({ name, sequences }) => sequences.map((id) => [id, name])));
  const names = folders.map(({ name }) => name).sort(compareFileNames);
  const contents = new Map([...names, null].map((name): [string | null, Sequence[]] => [name, []]));
  for (const sequence of sequences) {
    const home = homes.get(sequence.id) ?? null;
    if (wordsBesides(home).every((word) => searchTextOf(sequence).includes(word))) contents.get(home)?.push(sequence);
  }

  const rows: Row[] = [];
  let top = 0;
  const add = (row: Row): void => {
    rows.push(row);
    top += ROW_HEIGHTS_PX[row.kind];
  };
  for (const [folder, matching] of contents) {
    const isOpen = folder === null || words.length > 0 || !collapsedFolders.includes(folder);
    const isListed = matching.length > 0 || wordsBesides(folder).length === 0;
    if (folder !== null && isListed) add({ kind: 'folder', top, folder, isOpen, sequences: matching });
    if (isOpen) for (const sequence of matching) add({ kind: 'sequence', top, folder, sequence });
  }
  return rows;
}

export function bottomOf(row: Row | undefined): number {
  return row ? row.top + ROW_HEIGHTS_PX[row.kind] : 0;
}

/** Unique among the rows, and fit for an element's id. */
export function keyOf(row: Row): string {
  return `${row.kind}-row-${(row.kind === 'folder' ? row.folder : row.sequence.id).replace(/[\s%]/g, encodeURIComponent)}`;
}
