import type { Project } from '../../model/project/project.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';

export interface ExportSettings {
  readonly format: 'glb' | 'bvh' | 'clip';
  /** Sequence ids, or null for all. */
  readonly sequences: readonly string[] | null;
  /** Samples a second in a clip or a BVH file, or null to choose for each sequence. */
  readonly rate: number | null;
  /** For clips. */
  readonly compress: boolean;
  /** Adds the travel at each sequence's speed. A clip keeps it apart from the pose. */
  readonly rootMotion: boolean;
  /** What additive clips are differences from. */
  readonly additive: 'none' | 'rest' | 'first';
  /** What the editor calls the files that hold several sequences. Without it, they are named after the project. */
  readonly baseName?: string;
}

export const DEFAULT_EXPORT_SETTINGS: ExportSettings = {
  format: 'glb',
  sequences: null,
  rate: null,
  compress: false,
  rootMotion: false,
  additive: 'none',
};

/** In samples a second. */
export const RATE_RANGE = { least: 1, most: 2000 } as const;

/** In the project's order. */
export function chosenSequences(project: Project, { sequences }: ExportSettings): readonly Sequence[] {
  const ids = new Set(sequences);
  return project.sequences.filter(({ id }) => sequences === null || ids.has(id));
}
