import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { listFiles, readBytes, readSibling } from '@manikin/files/read';
import { checkWritable, pathIn, writeAtomically, writeIntoFolder } from '@manikin/files/write';
import { fileError } from '@manikin/shared/base/errors';
import { checkFileSize, extensionOf } from '@manikin/shared/formats/fileRules';
import type { FileVersion, HostCalls } from '@manikin/shared/host/host';
import { digest, type Grants } from './grants.ts';

type FileCalls = Pick<
  HostCalls,
  'listFolder' | 'read' | 'readSibling' | 'skeletonsBeside' | 'existingIn' | 'versionOnDisk' | 'save' | 'writeExport'
>;

function bytesIfPresent(path: string): Promise<Uint8Array> | null {
  return existsSync(path) ? readBytes(path) : null;
}

/** The first backup is never replaced, since it may be the only original. Later ones take turns in a second. */
function backupPath(path: string): string {
  return existsSync(`${path}.bak`) ? `${path}.bak2` : `${path}.bak`;
}

export function fileCalls(grants: Grants): FileCalls {
  /** For each file that has a backup from this run, what was last saved to it. */
  const savedSinceBackup = new Map<string, FileVersion>();

  function pathOfKind(handle: string, extensions: readonly string[]): string {
    const path = grants.pathOf(handle);
    if (extensions.includes(extensionOf(basename(path)))) return path;
    throw fileError(basename(path), null, `is not a .${extensions.join(' or .')} file.`);
  }

  return {
    listFolder: async (folder) => grants.grantAll(await listFiles(grants.pathOf(folder))),

    read: async (file) => {
      const bytes = await readBytes(grants.pathOf(file));
      return { bytes, version: digest(bytes) };
    },

    readSibling: async (file, relativePath) => readSibling(pathOfKind(file, ['gltf', 'glb']), relativePath),

    skeletonsBeside: async (clip) => {
      const paths = await listFiles(dirname(pathOfKind(clip, ['clip'])));
      return grants.grantAll(paths.filter((path) => extensionOf(basename(path)) === 'skeleton'));
    },

    existingIn: async (folder, names) => names.filter((name) => existsSync(pathIn(grants.targetOf(folder).path, name))),

    versionOnDisk: async (file) => {
      const bytes = await bytesIfPresent(grants.pathOf(file));
      return bytes && digest(bytes);
    },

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
      if (kind === 'folder') return writeIntoFolder(path, files);
      if (files.length !== 1) throw new Error('Only one file can be written to a file.');
      return writeAtomically(path, files[0].bytes);
    },
  };
}
