import { createReadStream, existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { explainingFailure } from '@manikin/files/failure';
import { listFiles, readBytes, readSibling } from '@manikin/files/read';
import { backUp, checkWritable, outputsIn, pathIn, writeAtomically, writeOutputs } from '@manikin/files/write';
import { fileError } from '@manikin/shared/base/errors';
import { checkFileSize, extensionOf } from '@manikin/shared/formats/common/fileRules';
import { formatOf } from '@manikin/shared/formats/fileTypes';
import type { FileVersion, HostCalls } from '@manikin/shared/host/host';
import { ExportedFiles } from './exportedFiles.ts';
import { digest, digestOfStream, type Grants } from './grants.ts';
import type { Settings } from './settings.ts';

type FileCalls = Pick<
  HostCalls,
  | 'listFolder'
  | 'read'
  | 'readSibling'
  | 'skeletonsBeside'
  | 'existingIn'
  | 'readEarlier'
  | 'versionOnDisk'
  | 'save'
  | 'writeExport'
>;

/** Leave to write into a folder lets the page read these kinds of file there, and no others. */
const KEPT_BY_EXPORTS = /\.(fbx\.meta|glb\.import|tscn|gd|html)$/;

function bytesIfPresent(path: string): Promise<Uint8Array> | null {
  return existsSync(path) ? readBytes(path) : null;
}

/** Null if there is no such file. */
function digestOfFile(path: string): Promise<FileVersion> | null {
  return existsSync(path) ? explainingFailure(path, 'read', () => digestOfStream(createReadStream(path))) : null;
}

/** The first backup is never replaced, since it may be the only original. Later ones take turns in a second. */
function backupPath(path: string): string {
  return existsSync(`${path}.bak`) ? `${path}.bak2` : `${path}.bak`;
}

export function fileCalls(grants: Grants, settings: Settings): FileCalls {
  const exported = new ExportedFiles(settings);
  /** For each file that has a backup from this run, what was last saved to it. */
  const savedSinceBackup = new Map<string, FileVersion>();

  function pathOfKind(handle: string, extensions: readonly string[]): string {
    const path = grants.pathOf(handle);
    if (extensions.includes(extensionOf(basename(path)))) return path;
    throw fileError(basename(path), null, `is not a .${extensions.join(' or .')} file.`);
  }

  async function keepSource(path: string, replacement: Uint8Array): Promise<void> {
    await checkWritable(path);
    const version = await digestOfFile(path);
    if (version && exported.isSource(path, version)) await backUp(path, replacement);
  }

  return {
    listFolder: async (folder) => grants.grantAll(await listFiles(grants.pathOf(folder))),

    read: async (file) => {
      const bytes = await readBytes(grants.pathOf(file));
      const version = digest(bytes);
      exported.noteRead(version);
      return { bytes, version };
    },

    readSibling: async (file, relativePath) => {
      const bytes = await readSibling(pathOfKind(file, ['gltf', 'glb']), relativePath);
      exported.noteRead(digest(bytes));
      return bytes;
    },

    skeletonsBeside: async (clip) => {
      const paths = await listFiles(dirname(pathOfKind(clip, ['clip'])));
      return grants.grantAll(paths.filter((path) => extensionOf(basename(path)) === 'skeleton'));
    },

    existingIn: async (folder, names) => names.filter((name) => existsSync(pathIn(grants.targetOf(folder).path, name))),

    readEarlier: async (folder, name) =>
      KEPT_BY_EXPORTS.test(name) ? bytesIfPresent(pathIn(grants.targetOf(folder).path, name)) : null,

    versionOnDisk: async (file) => digestOfFile(grants.pathOf(file)),

    save: async (file, bytes) => {
      const path = pathOfKind(file, ['rot', 'manikin']);
      checkFileSize(basename(path), bytes.length);
      await checkWritable(path);
      const version = digest(bytes);
      const old = await bytesIfPresent(path);
      const oldVersion = old && digest(old);
      if (oldVersion === version) return version;
      // What another program wrote since the last save gets a backup too.
      if (old && oldVersion !== savedSinceBackup.get(file)) {
        await writeAtomically(backupPath(path), old);
        savedSinceBackup.set(file, digest(old));
      }
      await writeAtomically(path, bytes);
      if (old) savedSinceBackup.set(file, version);
      return version;
    },

    writeExport: async (target, files) => {
      const { path, kind } = grants.targetOf(target);
      if (kind === 'file' && files.length !== 1) throw new Error('Only one file can be written to a file.');
      const outputs = kind === 'folder' ? outputsIn(path, files) : [{ path, bytes: files[0].bytes }];
      for (const output of outputs) await keepSource(output.path, output.bytes);
      await writeOutputs(outputs);
      const couldBeOpened = outputs.filter((output) => formatOf(basename(output.path)));
      await exported.noteExported(couldBeOpened.map(({ bytes }) => digest(bytes)));
    },
  };
}
