import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { formatCount, plural, quoted } from '../../base/text.ts';
import { EXPORT_FORMATS, type ExportSettings } from '../../model/project/exportSettings.ts';
import type { Graph, Movement, Transition } from '../../model/project/graph.ts';
import { type LastIds, MAX_ID_NUMBER } from '../../model/project/ids.ts';
import {
  BODY_REGIONS,
  LAYER_MODES,
  MAX_PROJECT_LAYERS,
  type Mixer,
  type MixerLayer,
} from '../../model/project/mixer.ts';
import type { Project, SavedPose } from '../../model/project/project.ts';
import { FRAME_RATE_RANGE, withIdsCounted } from '../../model/project/project.ts';
import { BUILT_IN_RIGS } from '../../model/rig/builtIn.ts';
import { latestVersion, migrate } from '../migrate.ts';
import { ensure, Fault, type Path } from './fault.ts';
import { firstIssue, id, integerColumn, list, type Shape, type Stored } from './fields.ts';
import { PROJECT_MIGRATIONS } from './migrations.ts';
import { loadRig, MOST_CHANNELS, rigSchema, storeRig } from './storedRig.ts';
import { loadSequence, sequenceSchema, storeSequence } from './storedSequence.ts';

const FORMAT = 'manikin-project';
const VERSION = latestVersion(PROJECT_MIGRATIONS);

const movement = z.strictObject({ forward: z.number(), left: z.number(), turn: z.number() } satisfies Shape<Movement>);

const transition = z.strictObject({
  id,
  from: id,
  to: id,
  blend: z.number().min(0).max(32767),
  movement: movement.nullable(),
} satisfies Shape<Transition>);

const pose = z.strictObject({
  id,
  name: z.string(),
  rig: id,
  values: integerColumn(MOST_CHANNELS, 'values'),
} satisfies Shape<SavedPose>);

const mixerLayer = z.strictObject({
  id,
  sequence: id,
  weight: z.number().min(0).max(1),
  mask: z.union([z.enum(BODY_REGIONS), z.strictObject({ bone: z.string() })], {
    error: 'expected "whole", "upper", "lower" or { "bone": NAME }',
  }),
  mode: z.enum(LAYER_MODES),
} satisfies Shape<MixerLayer>);

const exportSettings = z.strictObject({
  format: z.enum(EXPORT_FORMATS),
  sequences: list(id, LIMITS.sequences, 'sequences').nullable(),
  rate: z.number().positive().nullable(),
  compress: z.boolean(),
  rootMotion: z.boolean(),
  inPlace: z.boolean(),
  additive: z.enum(['none', 'rest', 'first']),
  baseName: z.string().optional(),
} satisfies Shape<ExportSettings>);

const idCount = z
  .int()
  .min(0)
  .max(2 * MAX_ID_NUMBER);

const projectSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  frameRate: z.number().min(FRAME_RATE_RANGE.min).max(FRAME_RATE_RANGE.max),
  sequences: list(sequenceSchema, LIMITS.sequences, 'sequences'),
  graph: z.strictObject({
    transitions: list(transition),
    positions: z.record(id, z.tuple([z.number(), z.number()])),
  } satisfies Shape<Graph>),
  poses: list(pose),
  mixer: z.strictObject({
    layers: list(mixerLayer, MAX_PROJECT_LAYERS, 'layers'),
    inPhase: z.boolean(),
  } satisfies Shape<Mixer>),
  exports: list(exportSettings, EXPORT_FORMATS.length, 'exports'),
  lastIds: z.strictObject({
    sequence: idCount,
    transition: idCount,
    pose: idCount,
    layer: idCount,
  } satisfies Shape<LastIds>),
  rigs: list(rigSchema, LIMITS.sequences, 'rigs'),
} satisfies Shape<Project & { format: string; version: number }>);

type StoredProject = Stored<z.output<typeof projectSchema>>;

const headerSchema = z.looseObject({ format: z.literal(FORMAT), version: z.unknown() });

/** Checks the shape of a file's data, and puts its fields in their set order. */
export function parseStored(data: unknown): StoredProject {
  const header = headerSchema.safeParse(data);
  ensure(header.success, ['format'], `this is not a Manikin project, which starts with "format": "${FORMAT}".`);
  const version = Number(header.data.version);
  ensure(
    !(version > VERSION),
    ['version'],
    `this project has format version ${version}, and this Manikin reads up to version ${VERSION}. Update Manikin to open it.`,
  );
  const result = projectSchema.safeParse(migrate(header.data, PROJECT_MIGRATIONS));
  if (result.success) return result.data;
  const { path, message } = firstIssue(result.error);
  const cause = message.replace(/^Invalid (input|option): /, '').replace('received undefined', 'but it is missing');
  throw new Fault(path, `${cause.charAt(0).toLowerCase()}${cause.slice(1, 200)}.`);
}

export function storeProject(project: Project): StoredProject {
  const sequences = project.sequences.map(storeSequence);
  const placed = Object.entries(project.graph.positions).sort(([a], [b]) => (a < b ? -1 : 1));
  const graph = { ...project.graph, positions: Object.fromEntries(placed) };
  return { ...project, graph, format: FORMAT, version: VERSION, sequences, rigs: project.rigs.map(storeRig) };
}

type Lookup<Item> = (id: string, path: Path) => Item;

function lookupById<Item extends { readonly id: string }>(
  items: readonly Item[],
  path: Path,
  noun: string,
  builtIn: readonly Item[] = [],
): Lookup<Item> {
  const byId = new Map(builtIn.map((item) => [item.id, item]));
  for (const [at, item] of items.entries()) {
    ensure(!byId.has(item.id), [...path, at, 'id'], `another ${noun} has the id ${quoted(item.id)}.`);
    byId.set(item.id, item);
  }
  return (wanted, place) => {
    const item = byId.get(wanted);
    if (!item) throw new Fault(place, `no ${noun} has the id ${quoted(wanted)}.`);
    return item;
  };
}

function checkGraph({ sequences, graph }: StoredProject, sequenceOf: Lookup<unknown>): void {
  const transitionOf = lookupById(graph.transitions, ['graph', 'transitions'], 'transition');
  for (const [at, each] of graph.transitions.entries()) {
    for (const end of ['from', 'to'] as const) sequenceOf(each[end], ['graph', 'transitions', at, end]);
  }
  for (const [sequenceAt, sequence] of sequences.entries()) {
    for (const [at, mark] of sequence.marks.entries()) {
      if (!('transition' in mark)) continue;
      const place = ['sequences', sequenceAt, 'marks', at];
      const { from, to } = transitionOf(mark.transition, place);
      ensure(
        (mark.kind === 'exit' ? from : to) === sequence.id,
        place,
        `this ${mark.kind} belongs to another sequence.`,
      );
    }
  }
}

function checkMixer({ mixer }: StoredProject, sequenceOf: Lookup<unknown>): void {
  lookupById(mixer.layers, ['mixer', 'layers'], 'layer');
  for (const [at, { sequence }] of mixer.layers.entries()) sequenceOf(sequence, ['mixer', 'layers', at, 'sequence']);
}

/** Checks what the parts of a file say of each other, and builds the document. */
export function loadProject(stored: StoredProject): Project {
  const keys = stored.sequences.flatMap(({ tracks }) => tracks).reduce((sum, { values }) => sum + values.length, 0);
  ensure(
    keys <= LIMITS.keys,
    ['sequences'],
    `${plural(keys, 'key')} is past the limit of ${formatCount(LIMITS.keys)}.`,
  );
  const sequenceOf = lookupById(stored.sequences, ['sequences'], 'sequence');
  checkGraph(stored, sequenceOf);
  checkMixer(stored, sequenceOf);
  for (const [at, { format }] of stored.exports.entries()) {
    const isFirst = stored.exports.findIndex((other) => other.format === format) === at;
    ensure(isFirst, ['exports', at, 'format'], `another export has the format ${quoted(format)}.`);
  }
  const rigs = stored.rigs.map((rig, at) => loadRig(rig, ['rigs', at]));
  const rigOf = lookupById(rigs, ['rigs'], 'rig', BUILT_IN_RIGS);
  lookupById(stored.poses, ['poses'], 'pose');
  for (const [at, { rig, values }] of stored.poses.entries()) {
    const { length } = rigOf(rig, ['poses', at, 'rig']).channels;
    ensure(values.length === length, ['poses', at, 'values'], `expected ${plural(length, 'value')}, one a channel.`);
  }
  const sequences = stored.sequences.map((sequence, at) =>
    loadSequence(sequence, rigOf(sequence.rig, ['sequences', at, 'rig']), ['sequences', at]),
  );
  const { frameRate, graph, poses, mixer, exports, lastIds } = stored;
  return withIdsCounted({ frameRate, rigs, sequences, graph, poses, mixer, exports, lastIds });
}
