import { memoize } from '@manikin/shared/base/memoize';
import { isRotRig, rotLosses } from '@manikin/shared/evaluate/manedit/fromSequence';
import type { RotDialect } from '@manikin/shared/evaluate/manedit/rotFile';
import type { FileRef, FileVersion } from '@manikin/shared/host/host';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

export interface BoundFile {
  readonly file: FileRef;
  /** When it was last opened or saved here. */
  readonly version: FileVersion;
  /** It was last saved as a download, which may never have arrived. */
  readonly isDownload?: boolean;
}

/** A sequence's own `.ROT` file. */
export interface RotBinding extends BoundFile {
  readonly dialect: RotDialect;
  /** What the file was made from. Null if that is no longer known. */
  readonly saved: Sequence | null;
  /** The name that the file stands for. A file holds none, so any other name needs a project. */
  readonly name: string;
  /** What the user has agreed that the file leaves out, so that each save need not ask again. */
  readonly acceptedLosses: readonly string[];
}

/** Where the document's parts are kept. It lives outside the history: undo changes no file. */
export interface Bindings {
  readonly projectFile: BoundFile | null;
  /** What the project file holds, or with no file, what the workspace began as. */
  readonly savedProject: Project;
  /** By the sequence's id. */
  readonly rotFiles: ReadonlyMap<string, RotBinding>;
  /** Samples added since, as they came. They are nobody's work until they are edited. */
  readonly samples: readonly Sequence[];
}

export function startBindings(project: Project, projectFile: BoundFile | null = null): Bindings {
  return { projectFile, savedProject: project, rotFiles: new Map(), samples: [] };
}

/** Null unbinds it. A file holds one sequence, so any other that was bound to it is let go. */
export function withRotBinding(bindings: Bindings, { id }: Sequence, binding: RotBinding | null): Bindings {
  const rotFiles = new Map([...bindings.rotFiles].filter(([, { file }]) => file.handle !== binding?.file.handle));
  if (binding) rotFiles.set(id, binding);
  else rotFiles.delete(id);
  return { ...bindings, rotFiles };
}

/** As if every download had failed. The same object if there were none. */
export const withoutDownloads = memoize((bindings: Bindings): Bindings => {
  const { projectFile, rotFiles } = bindings;
  if (![projectFile, ...rotFiles.values()].some((bound) => bound?.isDownload)) return bindings;
  return {
    ...bindings,
    savedProject: projectFile?.isDownload ? EMPTY_PROJECT : bindings.savedProject,
    rotFiles: new Map([...rotFiles].map(([id, bound]) => [id, bound.isDownload ? { ...bound, saved: null } : bound])),
  };
});

function differ<Item extends object>(a: Item, b: Item, ignored: readonly (keyof Item)[]): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof Item)[]).some((key) => a[key] !== b[key] && !ignored.includes(key));
}

/** Whether saving the file again could change it. */
export function isBehind({ saved }: RotBinding, sequence: Sequence): boolean {
  return !saved || differ(saved, sequence, ['name', 'marks', 'contacts', 'rootMotion', 'priority', 'parts']);
}

const fitsRot = memoize((sequence: Sequence) => isRotRig(sequence.rig) && rotLosses(sequence).length === 0);

/** Whether the file, once saved, would give all of the sequence back. */
export function canHold(binding: RotBinding, sequence: Sequence): boolean {
  return binding.name === sequence.name && fitsRot(sequence);
}

/** Whether there is work besides the sequences' own contents that only saving the project would keep. */
export function isRestUnsaved(project: Project, { projectFile, savedProject: saved }: Bindings): boolean {
  if (projectFile) return differ(project, saved, ['lastIds', 'collapsedFolders']);
  // With no project file, nothing is lost by removing a sample, moving a node, trying a mix or choosing how to export.
  return (
    project.frameRate !== saved.frameRate ||
    project.folders.some((folder) => !saved.folders.includes(folder)) ||
    project.graph.transitions.some((transition) => !saved.graph.transitions.includes(transition)) ||
    project.poses.some((pose) => !saved.poses.includes(pose))
  );
}

/** The sequences that need no saving to a project. */
export function savedSequences({ projectFile, savedProject, samples }: Bindings): ReadonlySet<Sequence> {
  return new Set([...savedProject.sequences, ...(projectFile ? [] : samples)]);
}

export interface Unsaved {
  /** Those that no file holds whole: neither the project's nor their own. */
  readonly sequences: ReadonlySet<Sequence>;
  /** Those whose own file lacks their latest motion, though the project's may have it. */
  readonly behind: readonly Sequence[];
  /** Whether there is work that only saving the project would keep. */
  readonly project: boolean;
  /** Whether closing would lose anything. */
  readonly any: boolean;
}

export function findUnsaved(project: Project, bindings: Bindings): Unsaved {
  const inProject = savedSequences(bindings);
  const sequences = new Set<Sequence>();
  const behind: Sequence[] = [];
  let needsProject = isRestUnsaved(project, bindings);
  for (const sequence of project.sequences) {
    const binding = bindings.rotFiles.get(sequence.id);
    const needsWriting = binding !== undefined && isBehind(binding, sequence);
    if (needsWriting) behind.push(sequence);
    if (inProject.has(sequence)) continue;
    const fits = binding !== undefined && canHold(binding, sequence);
    if (needsWriting || !fits) sequences.add(sequence);
    needsProject ||= !fits;
  }
  return { sequences, behind, project: needsProject, any: needsProject || sequences.size > 0 };
}

/** What is unsaved, a name each. */
export function namesOf({ sequences, project }: Unsaved, { projectFile, rotFiles }: Bindings): string[] {
  const names = Array.from(sequences, (sequence) => {
    const binding = rotFiles.get(sequence.id);
    if (!binding) return sequence.name;
    return canHold(binding, sequence)
      ? binding.file.name
      : `${sequence.name} (${binding.file.name} cannot hold all of it)`;
  });
  if (project && projectFile) return [projectFile.file.name, ...names];
  return names.length > 0 || !project ? names : ['Folders, transitions, poses or the frame rate'];
}
