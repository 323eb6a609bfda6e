import { fileError } from '../base/errors.ts';
import { addSequences } from '../edit/project.ts';
import type { RotDialect } from '../evaluate/manedit/rotFile.ts';
import { EMPTY_PROJECT, type Project } from '../model/project/project.ts';
import type { Imported } from '../tools/rigging/importTakes.ts';
import type { BvhOptions } from './bvh/import.ts';
import { checkFileSize, withoutExtension } from './fileRules.ts';
import { type FileFormat, formatOf } from './fileTypes.ts';
import type { ReadSibling } from './gltf/resources.ts';
import { readRot } from './rot/read.ts';
import { sequenceFromRot } from './rot/toSequence.ts';

export interface OpenOptions {
  readonly readSibling?: ReadSibling;
  readonly bvh?: BvhOptions;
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

function fromImport(format: FileFormat, { sequences, warnings, errors }: Imported, ...guesses: string[]): OpenedFile {
  const worst = Math.max(...errors.map(({ millimetres }) => millimetres));
  const notes = [...warnings, ...guesses, `The import's worst error is ${worst.toFixed(2)} mm.`];
  return { format, project: addSequences(EMPTY_PROJECT, sequences), dialect: null, notes };
}

/**
 * Reads a file by its extension, in any letter case. All readers but the `.ROT` one load on demand.
 * @throws InputError naming the file, the place and the cause.
 */
export async function openFile(bytes: Uint8Array, fileName: string, options: OpenOptions = {}): Promise<OpenedFile> {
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
    case 'gltf': {
      const { importGltf } = await import('./gltf/import.ts');
      return fromImport(format, await importGltf(bytes, fileName, { readSibling: options.readSibling }));
    }
    case 'bvh': {
      const { importBvh } = await import('./bvh/import.ts');
      const imported = importBvh(bytes, fileName, options.bvh);
      const { units, up } = imported.options;
      return fromImport(format, imported, `Lengths are read as ${units}, with ${up.toUpperCase()} up.`);
    }
    case undefined:
      throw fileError(
        fileName,
        null,
        'this kind of file cannot be opened. Manikin opens .ROT, .manikin, .glb, .gltf and .bvh.',
      );
  }
}
