import { fileError } from '../base/errors.ts';
import { addSequences } from '../edit/project.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { namedAfterFile } from './clipNames.ts';
import { checkFileSize } from './common/fileRules.ts';
import {
  FILE_TYPES,
  type FileFormat,
  type FileType,
  formatOf,
  type ImportedFile,
  listExtensions,
  type OpenOptions,
  type ReadDocument,
} from './fileTypes.ts';

export type { OpenOptions };

export interface OpenedFile extends ReadDocument {
  readonly format: FileFormat;
  /** Warnings, guesses and the import's error, a sentence each. */
  readonly notes: readonly string[];
}

function checkedFormat(bytes: Uint8Array, fileName: string): FileFormat {
  checkFileSize(fileName, bytes.length);
  const format = formatOf(fileName);
  if (format) return format;
  throw fileError(fileName, null, `this kind of file cannot be opened. Manikin opens ${listExtensions('and')}.`);
}

function notesOf({ warnings, errors, options }: ImportedFile): string[] {
  const worst = Math.max(...errors.map(({ millimetres }) => millimetres));
  const guesses = options ? [`Lengths are read as ${options.units}, with ${options.up.toUpperCase()} up.`] : [];
  return [...warnings, ...guesses, `The import's worst error is ${worst.toFixed(2)} mm.`];
}

/**
 * Reads another program's file as a rig and its clips.
 * @throws InputError naming the file, the place and the cause.
 */
export async function importFile(
  bytes: Uint8Array,
  fileName: string,
  options: OpenOptions = {},
): Promise<ImportedFile> {
  const type: FileType = FILE_TYPES[checkedFormat(bytes, fileName)];
  if (!('import' in type)) throw fileError(fileName, null, 'is opened, not imported.');
  const imported = await type.import(bytes, fileName, options);
  return { ...imported, sequences: namedAfterFile(imported.sequences, fileName) };
}

/**
 * Reads any file as a document of its own, by its extension.
 * @throws InputError naming the file, the place and the cause.
 */
export async function openFile(bytes: Uint8Array, fileName: string, options: OpenOptions = {}): Promise<OpenedFile> {
  const format = checkedFormat(bytes, fileName);
  const type: FileType = FILE_TYPES[format];
  if ('read' in type) return { format, ...(await type.read(bytes, fileName, options)), notes: [] };
  const imported = await importFile(bytes, fileName, options);
  return { format, project: addSequences(EMPTY_PROJECT, imported.sequences), dialect: null, notes: notesOf(imported) };
}
