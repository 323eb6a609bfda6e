import { fileError } from '@manikin/shared/base/errors';
import { checkFileSize, compareFileNames, extensionOf } from '@manikin/shared/formats/common/fileRules';
import { companionsOf, FILE_TYPES } from '@manikin/shared/formats/fileTypes';
import type { FileRef } from '@manikin/shared/host/host';
import { supported as reachesDisk } from 'browser-fs-access';
import { askFileName } from './askFileName.tsx';
import { BrowserDisk, backups } from './browserDisk.ts';
import { download, dropped, type GivenFile, pickFiles, pickFileToSave, pickFolder } from './browserPickers.ts';
import { browserRecovery } from './browserRecovery.ts';
import type { Host } from './pageHost.ts';

/** Of a file that was only handed over, and cannot be looked at again. */
const HANDED_OVER = 'download';
const DOCUMENT_EXTENSIONS: readonly string[] = [...FILE_TYPES.rot.extensions, ...FILE_TYPES.project.extensions];

/** A file or folder, and all that the user gave with it, by path. */
interface Place {
  readonly path: string;
  readonly group: ReadonlyMap<string, GivenFile>;
}

/** A handle ends with its file's name, so work recovered in a later tab still knows what to download as. */
function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its final slash, or empty at the top. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function downloadRef(name: string, kind: FileRef['kind']): FileRef {
  return { handle: `${kind === 'folder' ? 'zips' : 'downloads'}/${name}`, name, kind };
}

/** Files come from pickers and drops. Documents are saved in place where the browser can; the rest leave as downloads. */
export function browserHost(): Host {
  const places = new Map<string, Place>();
  const disk = new BrowserDisk();

  async function refer(place: Place): Promise<FileRef> {
    const { file, entry } = place.group.get(place.path) ?? {};
    const stamp = file ? `${file.size}-${file.lastModified}` : 'folder';
    const handle = entry ? await disk.add(entry) : `${stamp}/${place.path}`;
    places.set(handle, place);
    return { handle, name: lastName(place.path), kind: file ? 'file' : 'folder' };
  }

  function referToTop(given: readonly GivenFile[]): Promise<FileRef[]> {
    const group = new Map(given.map((each) => [each.path, each]));
    const tops = new Set(given.map(({ path }) => path.split('/')[0]));
    return Promise.all(Array.from(tops, (path) => refer({ path, group })));
  }

  function placeOf(handle: string): Place {
    const place = places.get(handle);
    if (!place) throw fileError(lastName(handle), null, 'must be chosen again before it can be read.');
    return place;
  }

  function filesIn(folder: string, group: Place['group']): Promise<FileRef[]> {
    const paths = [...group.keys()].filter((path) => folderOf(path) === folder && !lastName(path).startsWith('.'));
    return Promise.all(paths.sort(compareFileNames).map((path) => refer({ path, group })));
  }

  async function bytesAt({ path, group }: Place): Promise<Uint8Array> {
    const file = group.get(path)?.file;
    if (!file) throw fileError(lastName(path), null, 'was not among the files chosen. Open its whole folder.');
    checkFileSize(file.name, file.size);
    return new Uint8Array(await file.arrayBuffer());
  }

  return {
    kind: 'browser',
    ...browserRecovery(disk),
    downloads: { areNeededFor: async (file) => !(await disk.mayWrite(file)), give: download, backups },
    listen: () => {},
    filesOfDrop: async (data) => referToTop(await dropped(data)),

    pickFiles: async (title, filters) => {
      // A picker cannot reach a file's neighbours, so the buffers and images of a model are chosen with it.
      const extensions = [...new Set(filters.flatMap((filter) => filter.extensions))];
      return referToTop(await pickFiles(title, [...extensions, ...companionsOf(extensions)]));
    },
    pickFolder: async (title, purpose, zipName = 'Manikin export') => {
      if (purpose === 'save') return downloadRef(`${zipName}.zip`, 'folder');
      return (await referToTop(await pickFolder(title)))[0] ?? null;
    },
    pickSaveFile: async (title, suggested, filters) => {
      // An export is named in its own dialog, and as a download it can replace no source.
      if (!DOCUMENT_EXTENSIONS.includes(extensionOf(suggested))) return downloadRef(suggested, 'file');
      if (!reachesDisk) {
        const name = await askFileName(title, suggested, filters);
        return name === null ? null : downloadRef(name, 'file');
      }
      const file = await pickFileToSave(title, suggested, filters);
      return file && { handle: await disk.addChosen(file), name: file.name, kind: 'file' };
    },

    listFolder: async (folder) => filesIn(`${placeOf(folder).path}/`, placeOf(folder).group),
    read: async (file) =>
      disk.entryOf(file) ? disk.read(file) : { bytes: await bytesAt(placeOf(file)), version: HANDED_OVER },
    readSibling: async (file, relativePath) => {
      const { path, group } = placeOf(file);
      const steps = relativePath.split('/').filter((step) => step !== '.');
      return bytesAt({ path: folderOf(path) + steps.join('/'), group });
    },
    skeletonsBeside: async (clip) => {
      const { path, group } = placeOf(clip);
      return (await filesIn(folderOf(path), group)).filter(({ name }) => extensionOf(name) === 'skeleton');
    },

    existingIn: async () => [],
    readEarlier: async () => null,
    versionOnDisk: async (file) => (disk.entryOf(file) ? disk.versionOnDisk(file) : HANDED_OVER),
    save: async (file, bytes) => disk.save(file, bytes),
    writeExport: async (target, files) => {
      const name = lastName(target);
      const isFolder = target === downloadRef(name, 'folder').handle;
      download(isFolder ? files : [{ name, bytes: files[0].bytes }], name);
    },

    recents: async () => [],
    addRecents: async () => {},
    clearRecents: async () => {},
    takeOpenRequests: async () => [],
    setMenus: async () => {},
    setUnsaved: async () => {},
    closeWindow: async () => window.close(),
  };
}
