import type { RotDialect } from '../evaluate/manedit/rotFile.ts';
import type { Project } from '../model/project/project.ts';
import type { Imported } from '../tools/rigging/importTakes.ts';
import type { BvhOptions } from './bvh/import.ts';
import { extensionOf } from './common/fileRules.ts';
import type { ReadSibling } from './gltf/resources.ts';

// The one table of the kinds of file that open. The command line, the editor's dialogs and drops and their messages
// all read it, so a new format is one entry here. Readers load on demand.

export interface OpenOptions {
  /** Without it, only a self-contained file opens whole. */
  readonly readSibling?: ReadSibling;
  readonly bvh?: BvhOptions;
}

export interface ImportedFile extends Imported {
  /** For a BVH file: its units and up axis, as given or as guessed. */
  readonly options?: Required<BvhOptions>;
}

export interface ReadDocument {
  /** All that the file holds. */
  readonly project: Project;
  /** Null unless the file is a `.ROT`. */
  readonly dialect: RotDialect | null;
}

type Reader<Result> = (bytes: Uint8Array, fileName: string, options: OpenOptions) => Promise<Result>;

interface Described {
  /** As a file dialog lists it. */
  readonly name: string;
  /** In lower case, without dots. */
  readonly extensions: readonly string[];
  /** The extensions of the files that it may refer to, which are chosen or dropped with it. */
  readonly companions?: readonly string[];
}

/** Manikin's own documents are read as they are. Other programs' files are imported, as a rig and its clips. */
export type FileType = Described &
  ({ readonly read: Reader<ReadDocument> } | { readonly import: Reader<ImportedFile> });

export const FILE_TYPES = {
  rot: {
    name: 'MANEDIT sequence',
    extensions: ['rot'],
    read: async (bytes, fileName) => (await import('./rot/open.ts')).openRot(bytes, fileName),
  },
  project: {
    name: 'Manikin project',
    extensions: ['manikin'],
    read: async (bytes, fileName) => ({
      project: (await import('./project/read.ts')).readProject(bytes, fileName),
      dialect: null,
    }),
  },
  gltf: {
    name: 'glTF',
    extensions: ['glb', 'gltf'],
    companions: ['bin', 'png', 'jpg', 'jpeg', 'webp', 'avif', 'ktx2'],
    import: async (bytes, fileName, options) => (await import('./gltf/import.ts')).importGltf(bytes, fileName, options),
  },
  vrm: {
    name: 'VRM',
    extensions: ['vrm'],
    import: async (bytes, fileName, options) => (await import('./gltf/import.ts')).importGltf(bytes, fileName, options),
  },
  fbx: {
    name: 'FBX',
    extensions: ['fbx'],
    companions: ['png', 'jpg', 'jpeg', 'tga'],
    import: async (bytes, fileName, options) => (await import('./fbx/import.ts')).importFbx(bytes, fileName, options),
  },
  bvh: {
    name: 'BVH',
    extensions: ['bvh'],
    import: async (bytes, fileName, { bvh }) => (await import('./bvh/import.ts')).importBvh(bytes, fileName, bvh),
  },
} as const satisfies Record<string, FileType>;

export type FileFormat = keyof typeof FILE_TYPES;

const TYPES: readonly FileType[] = Object.values(FILE_TYPES);

export const IMPORTED_TYPES: readonly FileType[] = TYPES.filter((type) => 'import' in type);

/** By its extension, in any letter case. */
export function formatOf(fileName: string): FileFormat | undefined {
  const at = TYPES.findIndex(({ extensions }) => extensions.includes(extensionOf(fileName)));
  return (Object.keys(FILE_TYPES) as FileFormat[])[at];
}

/** The extensions of the files that files with these extensions may refer to. */
export function companionsOf(extensions: readonly string[]): string[] {
  const types = TYPES.filter((type) => type.extensions.some((each) => extensions.includes(each)));
  return [...new Set(types.flatMap(({ companions = [] }) => companions))];
}

/** ".ROT, .manikin, .glb or .bvh", for messages. By default, all that opens. */
export function listExtensions(
  conjunction: 'and' | 'or',
  extensions: readonly string[] = TYPES.flatMap((type) => type.extensions),
): string {
  const shown = extensions.map((each) => (each === 'rot' ? '.ROT' : `.${each}`));
  // Intl.ListFormat would load its locale data at every start of the command line.
  return shown.join(', ').replace(/, (?=[^,]*$)/, ` ${conjunction} `);
}
