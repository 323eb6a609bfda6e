import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { formatCount } from '../base/text.ts';
import type { Folder, Project } from '../model/project/project.ts';

export function folderOf({ folders }: Project, sequenceId: string): Folder | undefined {
  return folders.find(({ sequences }) => sequences.includes(sequenceId));
}

function checkedName({ folders }: Project, wanted: string, own?: string): string {
  const name = wanted.trim();
  if (name === '') throw new InputError('A folder needs a name.');
  if (folders.some((other) => other.name !== own && other.name.toLowerCase() === name.toLowerCase())) {
    throw new InputError(`Another folder is already called "${name}".`);
  }
  return name;
}

export function addFolder(project: Project, name: string): Project {
  if (project.folders.length >= LIMITS.sequences) {
    throw new InputError(`A project holds at most ${formatCount(LIMITS.sequences)} folders.`);
  }
  return { ...project, folders: [...project.folders, { name: checkedName(project, name), sequences: [] }] };
}

export function renameFolder(project: Project, name: string, wanted: string): Project {
  const next = checkedName(project, wanted, name);
  if (next === name) return project;
  return { ...project, folders: project.folders.map((each) => (each.name === name ? { ...each, name: next } : each)) };
}

/** Its sequences stay, in no folder. */
export function removeFolder(project: Project, name: string): Project {
  const folders = project.folders.filter((folder) => folder.name !== name);
  return folders.length === project.folders.length ? project : { ...project, folders };
}

/** Null takes them out of their folders. */
export function moveToFolder(project: Project, sequenceIds: readonly string[], name: string | null): Project {
  const moved = new Set(sequenceIds);
  const folders = project.folders.map((folder) => {
    const sequences =
      folder.name === name
        ? [...new Set([...folder.sequences, ...moved])]
        : folder.sequences.filter((id) => !moved.has(id));
    return sequences.length === folder.sequences.length ? folder : { ...folder, sequences };
  });
  return folders.every((folder, at) => folder === project.folders[at]) ? project : { ...project, folders };
}

/** Not an undo step. Names that no folder has any more are dropped. */
export function setCollapsed(project: Project, name: string, isCollapsed: boolean): Project {
  const { folders, collapsedFolders } = project;
  if (collapsedFolders.includes(name) === isCollapsed) return project;
  const names = folders.map((folder) => folder.name);
  return {
    ...project,
    collapsedFolders: names.filter((each) => (each === name ? isCollapsed : collapsedFolders.includes(each))),
  };
}
