import { fileError } from '@manikin/shared/base/errors';
import { checkFileSize, compareFileNames, extensionOf } from '@manikin/shared/formats/fileRules';
import { companionsOf } from '@manikin/shared/formats/fileTypes';
import type { FileRef } from '@manikin/shared/host/host';
import { download, dropped, type GivenFile, pick } from './browserPickers.ts';
import { browserRecovery } from './browserRecovery.ts';
import type { Host } from './pageHost.ts';

/** A download replaces nothing, so every file has the same version. */
const VERSION = 'download';
const DOWNLOAD_FOLDER: FileRef = { handle: 'downloads/Manikin export.zip', name: 'Manikin export.zip', kind: 'folder' };

/** A file or folder, and all that the user gave with it, by path. */
interface Place {
  readonly path: string;
  readonly group: ReadonlyMap<string, File>;
}

/** A handle ends with its file's name, so work recovered in a later tab still knows what to download as. */
function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its final slash, or empty at the top. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** Files come from pickers and drops, and leave as downloads. */
export function browserHost(): Host {
  const places = new Map<string, Place>();

  function refer(place: Place): FileRef {
    const file = place.group.get(place.path);
    const handle = `${file ? `${file.size}-${file.lastModified}` : 'folder'}/${place.path}`;
    places.set(handle, place);
    return { handle, name: lastName(place.path), kind: file ? 'file' : 'folder' };
  }

  function referToTop(given: readonly GivenFile[]): FileRef[] {
    const group = new Map(given.map(({ path, file }) => [path, file]));
    return Array.from(new Set(given.map(({ path }) => path.split('/')[0])), (path) => refer({ path, group }));
  }

  function placeOf(handle: string): Place {
    const place = places.get(handle);
    if (!place) throw fileError(lastName(handle), null, 'must be chosen again before it can be read.');
    return place;
  }

  function filesIn(folder: string, group: Place['group']): FileRef[] {
    const paths = [...group.keys()].filter((path) => folderOf(path) === folder && !lastName(path).startsWith('.'));
    return paths.sort(compareFileNames).map((path) => refer({ path, group }));
  }

  async function bytesAt({ path, group }: Place): Promise<Uint8Array> {
    const file = group.get(path);
    if (!file) throw fileError(lastName(path), null, 'was not among the files chosen. Open its whole folder.');
    checkFileSize(file.name, file.size);
    return new Uint8Array(await file.arrayBuffer());
  }

  return {
    kind: 'browser',
    ...browserRecovery(),
    listen: () => {},
    filesOfDrop: async (data) => referToTop(await dropped(data)),

    pickFiles: async (_title, filters) => {
      // A picker cannot reach a file's neighbours, so the buffers and images of a model are chosen with it.
      const extensions = filters.flatMap((filter) => filter.extensions);
      extensions.push(...companionsOf(extensions));
      return referToTop(await pick({ multiple: true, accept: extensions.map((each) => `.${each}`).join() }));
    },
    pickFolder: async (_title, purpose) =>
      purpose === 'save' ? DOWNLOAD_FOLDER : (referToTop(await pick({ webkitdirectory: true }))[0] ?? null),
    pickSaveFile: async (_title, name) => ({ handle: `downloads/${name}`, name, kind: 'file' }),

    listFolder: async (folder) => filesIn(`${placeOf(folder).path}/`, placeOf(folder).group),
    read: async (file) => ({ bytes: await bytesAt(placeOf(file)), version: VERSION }),
    readSibling: async (file, relativePath) => {
      const { path, group } = placeOf(file);
      const steps = relativePath.split('/').filter((step) => step !== '.');
      return bytesAt({ path: folderOf(path) + steps.join('/'), group });
    },
    skeletonsBeside: async (clip) => {
      const { path, group } = placeOf(clip);
      return filesIn(folderOf(path), group).filter(({ name }) => extensionOf(name) === 'skeleton');
    },

    existingIn: async () => [],
    versionOnDisk: async () => VERSION,
    save: async (file, bytes) => {
      checkFileSize(lastName(file), bytes.length);
      download(lastName(file), bytes);
      return VERSION;
    },
    writeExport: async (target, files) => {
      const isFolder = target === DOWNLOAD_FOLDER.handle;
      if (files.length === 1) return download(isFolder ? files[0].name : lastName(target), files[0].bytes);
      // Browsers block a run of downloads.
      const { zipSync } = await import('fflate');
      download(lastName(target), zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]))));
    },

    recents: async () => [],
    addRecents: async () => {},
    clearRecents: async () => {},
    takeOpenRequests: async () => [],
    setMenus: async () => {},
    setUnsaved: async (unsaved) => {
      window.onbeforeunload = unsaved ? (event) => event.preventDefault() : null;
    },
    closeWindow: async () => window.close(),
  };
}
