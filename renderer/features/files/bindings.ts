import type { RotDialect } from '@manikin/shared/evaluate/manedit/rotFile';
import type { FileRef, FileVersion } from '@manikin/shared/host/host';
import type { Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type Lineage, lineageOf } from './lineage.ts';

export interface BoundFile {
  readonly file: FileRef;
  /** When it was last opened or saved here. */
  readonly version: FileVersion;
}

/** A sequence's own `.ROT` file. */
export interface RotBinding extends BoundFile {
  readonly dialect: RotDialect;
  readonly saved: Sequence;
  /** What the user has agreed that the file leaves out, so that each save need not ask again. */
  readonly acceptedLosses: readonly string[];
}

/** Where the document's parts are kept. It lives outside the history: undo changes no file. */
export interface Bindings {
  readonly projectFile: BoundFile | null;
  /** What the project file holds, or with no file, what the workspace began as. */
  readonly savedProject: Project;
  readonly rotFiles: ReadonlyMap<Lineage, RotBinding>;
  /** Samples added since, as they came. They are nobody's work until they are edited. */
  readonly samples: readonly Sequence[];
}

export function startBindings(project: Project, projectFile: BoundFile | null = null): Bindings {
  return { projectFile, savedProject: project, rotFiles: new Map(), samples: [] };
}

export function rotBindingOf({ rotFiles }: Bindings, sequence: Sequence): RotBinding | undefined {
  return rotFiles.get(lineageOf(sequence));
}

/** Null unbinds it. A file holds one sequence, so any other that was bound to it is let go. */
export function withRotBinding(bindings: Bindings, sequence: Sequence, binding: RotBinding | null): Bindings {
  const rotFiles = new Map([...bindings.rotFiles].filter(([, { file }]) => file.handle !== binding?.file.handle));
  if (binding) rotFiles.set(lineageOf(sequence), binding);
  else rotFiles.delete(lineageOf(sequence));
  return { ...bindings, rotFiles };
}

export interface Unsaved {
  /** Those that are not the object last saved to their own file, or if they have none, to the project's. */
  readonly sequences: readonly Sequence[];
  /** Whether there is work that only saving the project would keep. */
  readonly project: boolean;
  readonly any: boolean;
}

export function findUnsaved(project: Project, bindings: Bindings): Unsaved {
  const { projectFile, savedProject, samples } = bindings;
  const kept = new Set([...savedProject.sequences, ...(projectFile ? [] : samples)]);
  const sequences = project.sequences.filter((sequence) => {
    const binding = rotBindingOf(bindings, sequence);
    return binding ? binding.saved !== sequence : !kept.has(sequence);
  });
  // With no project file, nothing is lost by removing a sample, moving a node, trying a mix or choosing how to export.
  const needsProject = projectFile
    ? project !== savedProject
    : sequences.some((sequence) => !rotBindingOf(bindings, sequence)) ||
      project.graph.transitions.some((transition) => !savedProject.graph.transitions.includes(transition)) ||
      project.poses.some((pose) => !savedProject.poses.includes(pose));
  return { sequences, project: needsProject, any: needsProject || sequences.length > 0 };
}
