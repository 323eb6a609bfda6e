import type { ExportSettings } from '../../formats/export/settings.ts';
import type { Rig } from '../rig/rig.ts';
import type { Sequence } from '../sequence/sequence.ts';
import type { Graph } from './graph.ts';
import type { Mixer } from './mixer.ts';

export interface SavedPose {
  readonly id: string;
  readonly name: string;
  /** A rig's id. */
  readonly rig: string;
  /** One integer for each of the rig's channels. */
  readonly values: readonly number[];
}

/** The document: one workspace with one undo history. Immutable plain data, so it can be sent to a worker as it is. */
export interface Project {
  /** Frames a second. New sequences last whole frames at it, and exports that need a rate use it. */
  readonly frameRate: number;
  /** Imported rigs. A sequence's `rig` is one of these very objects, or a built-in one. */
  readonly rigs: readonly Rig[];
  readonly sequences: readonly Sequence[];
  readonly graph: Graph;
  readonly poses: readonly SavedPose[];
  readonly mixer: Mixer;
  /** Those of the last export, or null before the first. */
  readonly exportSettings: ExportSettings | null;
}

export const DEFAULT_FRAME_RATE = 30;
export const FRAME_RATE_RANGE = { min: 1, max: 240 } as const;

export const EMPTY_PROJECT: Project = {
  frameRate: DEFAULT_FRAME_RATE,
  rigs: [],
  sequences: [],
  graph: { transitions: [], positions: {} },
  poses: [],
  mixer: { layers: [], inPhase: true },
  exportSettings: null,
};

export function findSequence(project: Project, id: string | null): Sequence | undefined {
  return project.sequences.find((sequence) => sequence.id === id);
}

/** "s1", "s2"…: counted rather than random, so that edits are pure and the same input gives the same file. */
export function createIdSource(prefix: string, existing: readonly { readonly id: string }[]): () => string {
  const numbers = existing.map(({ id }) => Number(id.slice(prefix.length))).filter(Number.isSafeInteger);
  let last = numbers.reduce((most, number) => Math.max(most, number), 0);
  return () => `${prefix}${++last}`;
}

export function nextId(prefix: string, existing: readonly { readonly id: string }[]): string {
  return createIdSource(prefix, existing)();
}
