import type { Rig } from '../rig/rig.ts';
import type { Sequence } from '../sequence/sequence.ts';
import type { ExportSettings } from './exportSettings.ts';
import type { Graph } from './graph.ts';
import { countPast, type LastIds, NO_IDS } from './ids.ts';
import type { Mixer } from './mixer.ts';

export interface SavedPose {
  readonly id: string;
  readonly name: string;
  /** A rig's id. */
  readonly rig: string;
  /** One integer for each of the rig's channels. */
  readonly values: readonly number[];
}

/** A group of sequences in the library. */
export interface Folder {
  /** No two folders have the same. */
  readonly name: string;
  /** Ids. A sequence is in one folder at most. */
  readonly sequences: readonly string[];
}

/** The document: one workspace with one undo history. Immutable plain data, so it can be sent to a worker as it is. */
export interface Project {
  /** Frames a second. New sequences last whole frames at it, and exports that need a rate use it. */
  readonly frameRate: number;
  /** Imported rigs. A sequence's `rig` is one of these very objects, or a built-in one. */
  readonly rigs: readonly Rig[];
  readonly sequences: readonly Sequence[];
  readonly folders: readonly Folder[];
  /** By name. Undo leaves them as they are. */
  readonly collapsedFolders: readonly string[];
  readonly graph: Graph;
  readonly poses: readonly SavedPose[];
  readonly mixer: Mixer;
  /** The settings of the last export in each format, with the latest export last. Undo leaves them as they are. */
  readonly exports: readonly ExportSettings[];
  readonly lastIds: LastIds;
}

export const DEFAULT_FRAME_RATE = 30;
export const FRAME_RATE_RANGE = { min: 1, max: 240 } as const;

export const EMPTY_PROJECT: Project = {
  frameRate: DEFAULT_FRAME_RATE,
  rigs: [],
  sequences: [],
  folders: [],
  collapsedFolders: [],
  graph: { transitions: [], positions: {} },
  poses: [],
  mixer: { layers: [], inPhase: true },
  exports: [],
  lastIds: NO_IDS,
};

export function findSequence(project: Project, id: string | null): Sequence | undefined {
  return project.sequences.find((sequence) => sequence.id === id);
}

/** For a project that comes from outside: its counts of ids are raised past every id that it mentions. */
export function withIdsCounted(project: Project): Project {
  const idsOf = (items: readonly { readonly id: string }[]): string[] => items.map(({ id }) => id);
  const exported = project.exports.flatMap(({ sequences }) => sequences ?? []);
  let { lastIds } = project;
  lastIds = countPast(lastIds, 'sequence', [...idsOf(project.sequences), ...exported]);
  const { transitions, steering } = project.graph;
  lastIds = countPast(
    lastIds,
    'transition',
    idsOf([...transitions, ...(steering?.spaces ?? []), ...(steering?.conditionals ?? [])]),
  );
  lastIds = countPast(lastIds, 'pose', idsOf(project.poses));
  lastIds = countPast(lastIds, 'layer', idsOf(project.mixer.layers));
  return lastIds === project.lastIds ? project : { ...project, lastIds };
}
