import { addSequences } from '../edit/project.ts';
import { fileError } from '../errors.ts';
import { checkFileSize, withoutExtension } from '../host/fileRules.ts';
import { readRot } from '../legacy/read.ts';
import type { RotDialect } from '../legacy/rotFile.ts';
import { sequenceFromRot } from '../legacy/toSequence.ts';
import { EMPTY_PROJECT, type Project } from '../project/project.ts';
import { type FileFormat, formatOf } from './fileTypes.ts';

export interface OpenOptions {
  /** Reads a file that a `.gltf` refers to, by its path from the `.gltf`'s folder. */
  readonly readSibling?: (relativePath: string) => Promise<Uint8Array | null>;
}

export interface OpenedFile {
  readonly format: FileFormat;
  /** All that the file holds, as a document of its own. */
  readonly project: Project;
  /** Null unless the file is a `.ROT`. */
  readonly dialect: RotDialect | null;
  /** Warnings, guesses and the import's error, a sentence each. */
  readonly notes: readonly string[];
}

/**
 * Reads a file by its extension, in any letter case. All readers but the `.ROT` one load on demand.
 * @throws InputError naming the file, the place and the cause.
 */
export async function openFile(bytes: Uint8Array, fileName: string, _options: OpenOptions = {}): Promise<OpenedFile> {
  checkFileSize(fileName, bytes.length);
  const format = formatOf(fileName);
  switch (format) {
    case 'rot': {
      const file = readRot(bytes, fileName);
      const project = addSequences(EMPTY_PROJECT, [sequenceFromRot(file, withoutExtension(fileName))]);
      return { format, project, dialect: file.dialect, notes: [] };
    }
    case 'project': {
      const { readProject } = await import('./project/read.ts');
      return { format, project: readProject(bytes, fileName), dialect: null, notes: [] };
    }
    default:
      throw fileError(fileName, null, 'this kind of file cannot be opened. Manikin opens .ROT and .manikin files.');
  }
}
