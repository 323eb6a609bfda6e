import type { KeptFiles } from '@manikin/shared/formats/recovery/copy';
import { EMPTY_PROJECT, findSequence, type Project } from '@manikin/shared/model/project/project';
import { type Bindings, isBehind, isRestUnsaved, type RotBinding, savedSequences } from './bindings.ts';

// Recovered work has no history to go back through, so a copy says only which things were saved, not what the files held.

export function keptFilesOf(project: Project, bindings: Bindings, selected: string | null): KeptFiles {
  const saved = savedSequences(bindings);
  const rotFiles = project.sequences.flatMap((sequence) => {
    const binding = bindings.rotFiles.get(sequence.id);
    if (!binding) return [];
    const { file, version, dialect, name, acceptedLosses } = binding;
    const isCurrent = !isBehind(binding, sequence);
    return [{ sequence: sequence.id, file, version, dialect, name, acceptedLosses, isCurrent }];
  });
  return {
    projectFile: bindings.projectFile,
    isRestSaved: !isRestUnsaved(project, bindings),
    savedSequences: project.sequences.filter((sequence) => saved.has(sequence)).map(({ id }) => id),
    rotFiles,
    selected,
  };
}

/** Just the same things are unsaved under these as when the copy was kept. */
export function bindingsOf(project: Project, kept: KeptFiles): Bindings {
  const savedIds = new Set(kept.savedSequences);
  const sequences = project.sequences.filter(({ id }) => savedIds.has(id));
  const rest = kept.isRestSaved ? project : EMPTY_PROJECT;
  const rotFiles = kept.rotFiles.map(({ sequence: id, isCurrent, ...bound }): [string, RotBinding] => [
    id,
    { ...bound, saved: (isCurrent && findSequence(project, id)) || null },
  ]);
  return {
    projectFile: kept.projectFile,
    savedProject: kept.isRestSaved && kept.projectFile ? project : { ...rest, sequences },
    rotFiles: new Map(rotFiles),
    samples: [],
  };
}
