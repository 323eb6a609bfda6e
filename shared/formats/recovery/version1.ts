import { strFromU8 } from 'fflate';
import type { Track } from '../../model/sequence/track.ts';
import type { Unchecked } from '../common/migrate.ts';
import { printJson } from '../project/print.ts';
import { storeTrack } from '../project/storedTrack.ts';

// Version 1 held the editor's objects as they were in memory, as nodes in parts. A part is the length of its JSON in
// 4 bytes, a JSON list of nodes, then the bytes of its typed arrays. The types here are those objects', and never change.

const COLUMN_TYPES = { Int32Array, Uint8Array, Float32Array, Float64Array };
const HEADER_BYTES = 4;

type Address = readonly [tag: 'node', part: string, slot: number];
type Tagged =
  | Address
  | readonly [tag: 'list', items: readonly unknown[]]
  | readonly [tag: 'builtIn', id: string]
  | readonly [tag: keyof typeof COLUMN_TYPES, byteOffset: number, byteLength: number];

interface Part {
  readonly nodes: readonly unknown[];
  readonly columns: Uint8Array;
  readonly decoded: unknown[];
}

interface OldRig {
  readonly id: string;
  readonly look: { readonly model?: { readonly glb: Uint8Array } };
}

interface OldSequence {
  readonly id: string;
  readonly name: string;
  readonly rig: { readonly id: string };
  readonly tracks: readonly Track[];
}

interface OldProject {
  readonly rigs: readonly OldRig[];
  readonly sequences: readonly OldSequence[];
  readonly graph: unknown;
  readonly poses: unknown;
}

interface OldWork {
  readonly project: OldProject;
  readonly savedProject: OldProject;
  readonly projectFile: unknown;
  readonly samples: readonly OldSequence[];
  /** For each of the project's sequences. */
  readonly rotFiles: readonly ({ readonly saved: OldSequence; readonly file: { name: string } } | null)[];
  readonly selected: string | null;
}

function unpackPart(bytes: Uint8Array): Part {
  const end = HEADER_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const nodes = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, end)));
  return { nodes, columns: bytes.subarray(end), decoded: [] };
}

/** What was one object reads back as one object. */
function readNodes(root: Address, stored: Readonly<Record<string, Uint8Array>>): unknown {
  const parts = new Map(Object.entries(stored).map(([name, bytes]) => [name, unpackPart(bytes)]));

  function nodeAt([, name, slot]: Address): unknown {
    const part = parts.get(name);
    if (!part) throw new Error(`Part ${name} is missing.`);
    part.decoded[slot] ??= decode(part.nodes[slot], part);
    return part.decoded[slot];
  }

  function decode(value: unknown, part: Part): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (!Array.isArray(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, decode(each, part)]));
    }
    const tagged = value as unknown as Tagged;
    if (tagged[0] === 'node') return nodeAt(tagged);
    if (tagged[0] === 'list') return tagged[1].map((item) => decode(item, part));
    if (tagged[0] === 'builtIn') return { id: tagged[1] };
    const [type, start, length] = tagged;
    if (start + length > part.columns.length) throw new Error('A part is cut short.');
    return new COLUMN_TYPES[type](new Uint8Array(part.columns.subarray(start, start + length)).buffer);
  }

  return nodeAt(root);
}

/** As version 1 of `.manikin`. */
function printProject(project: OldProject): string {
  const sequences = project.sequences.map((sequence) => ({
    ...sequence,
    rig: sequence.rig.id,
    tracks: sequence.tracks.flatMap((track, at) => (track.keyCount > 0 ? [storeTrack(track, at, '', 'plain')] : [])),
  }));
  const rigs = project.rigs.map(({ look, ...rig }) => ({
    ...rig,
    look: { ...look, model: look.model && { ...look.model, glb: btoa(strFromU8(look.model.glb, true)) } },
  }));
  return printJson({ ...project, format: 'manikin-project', version: 1, sequences, rigs });
}

export function fromVersion1({ root, parts }: Unchecked): Unchecked {
  const work = readNodes(root as Address, parts as Record<string, Uint8Array>) as OldWork;
  const { project, savedProject, projectFile, selected } = work;
  const saved = new Set([...savedProject.sequences, ...(projectFile ? [] : work.samples)]);
  const rotFiles = project.sequences.flatMap((sequence, at) => {
    const bound = work.rotFiles[at];
    if (!bound) return [];
    const name = bound.file.name.replace(/\.rot$/i, '');
    return [{ ...bound, sequence: sequence.id, isCurrent: bound.saved === sequence, name }];
  });
  const isRestSaved = projectFile
    ? project === savedProject
    : project.graph === savedProject.graph && project.poses === savedProject.poses;
  const savedSequences = project.sequences.filter((sequence) => saved.has(sequence)).map(({ id }) => id);
  return { pieces: [printProject(project)], files: { projectFile, isRestSaved, savedSequences, rotFiles, selected } };
}
