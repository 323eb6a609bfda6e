import * as z from 'zod';
import { InputError, messageOf } from '../../base/errors.ts';
import type { Steps } from '../../base/steps.ts';
import type { Project } from '../../model/project/project.ts';
import { latestVersion, type Migration, migrate } from '../common/migrate.ts';
import { parseAt } from '../project/fields.ts';
import type { Piece } from '../project/pieces.ts';
import { readProjectText } from '../project/read.ts';
import { fromVersion1 } from './version1.ts';

// A recovery copy is a `.manikin` file cut into pieces, and a note of which files the work belongs to. So the document is
// read by the project's own schema and migrations, and the chain here changes only when that note does.

const MIGRATIONS: readonly Migration[] = [fromVersion1];
const VERSION = latestVersion(MIGRATIONS);

const boundFile = {
  file: z.object({ handle: z.string(), name: z.string(), kind: z.enum(['file', 'folder']) }),
  version: z.string(),
};

/** Sequences are named by id. */
const filesSchema = z.object({
  projectFile: z.object(boundFile).nullable(),
  /** Whether all but the sequences' own contents is as it was last saved. */
  isRestSaved: z.boolean(),
  /** Those that need no saving to a project. */
  savedSequences: z.array(z.string()),
  rotFiles: z.array(
    z.object({
      ...boundFile,
      sequence: z.string(),
      dialect: z.enum(['H', 'G', 'bare', 'raw']),
      /** Whether the file has the sequence's latest motion. */
      isCurrent: z.boolean(),
      name: z.string(),
      acceptedLosses: z.array(z.string()).readonly(),
    }),
  ),
  selected: z.string().nullable(),
});

export type KeptFiles = z.output<typeof filesSchema>;

const indexSchema = z.object({
  files: filesSchema,
  /** Text as it is, or the name of a part. */
  pieces: z.array(z.union([z.string(), z.object({ part: z.string() })])),
});

/** What the user is told of a copy. Every version's index has it. */
export interface CopySummary {
  readonly unsavedNames: readonly string[];
  /** The work was all downloaded, and the copy kept in case a download failed. */
  readonly wasDownloaded?: boolean;
}

export interface WrittenCopy {
  readonly index: string;
  /** Every part, by name. */
  readonly parts: ReadonlyMap<string, Uint8Array>;
}

const partNames = new WeakMap<Uint8Array, string>();
let partCount = 0;

/** A piece has the same name in every copy, so a host needs to be sent it only once. */
export function writeCopy(pieces: readonly Piece[], files: KeptFiles, summary: CopySummary): WrittenCopy {
  const parts = new Map<string, Uint8Array>();
  const listed = pieces.map((piece) => {
    if (typeof piece === 'string') return piece;
    const part = partNames.get(piece) ?? String(partCount++);
    partNames.set(piece, part);
    parts.set(part, piece);
    return { part };
  });
  return { index: JSON.stringify({ format: VERSION, ...summary, files, pieces: listed }), parts };
}

/**
 * Reads a copy that this or any earlier version kept.
 * @throws InputError if it is damaged, or from a later version.
 */
export function* readCopy(
  index: string,
  parts: Readonly<Record<string, Uint8Array>>,
): Steps<{ project: Project; files: KeptFiles }> {
  try {
    const { format, ...fields } = JSON.parse(index);
    if (format > VERSION) throw new Error('A later version of Manikin kept it, and can recover it.');
    const { files, pieces } = parseAt(indexSchema, migrate({ ...fields, version: format, parts }, MIGRATIONS), []);
    const decoder = new TextDecoder();
    let text = '';
    for (const piece of pieces) {
      if (typeof piece !== 'string' && !parts[piece.part]) throw new Error(`Part ${piece.part} is missing.`);
      text += typeof piece === 'string' ? piece : decoder.decode(parts[piece.part]);
      yield 0;
    }
    return { project: yield* readProjectText(text, 'The copy'), files };
  } catch (error) {
    throw new InputError(`The work could not be recovered. ${messageOf(error)}`);
  }
}
