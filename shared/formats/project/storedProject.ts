import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import type { Steps } from '../../base/steps.ts';
import { formatCount, plural, quoted } from '../../base/text.ts';
import { totalKeys } from '../../edit/project.ts';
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
import type { Folder, Project, SavedPose } from '../../model/project/project.ts';
import { FRAME_RATE_RANGE, withIdsCounted } from '../../model/project/project.ts';
import { BUILT_IN_RIGS } from '../../model/rig/builtIn.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { MAX_PROPS, type PropModel, propModelsOf } from '../../model/sequence/prop.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { latestVersion, migrate } from '../common/migrate.ts';
import { ensure, Fault, type Path } from './fault.ts';
import { id, integerColumn, list, parseAt, type Shape, type Stored } from './fields.ts';
import { PROJECT_MIGRATIONS } from './migrations.ts';
import { loadPropModel, propModelSchema } from './storedProps.ts';
import { loadRig, MOST_CHANNELS, rigSchema } from './storedRig.ts';
import { loadSequence, sequenceSchema } from './storedSequence.ts';
import { checkSteering, steeringSchema } from './storedSteering.ts';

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
  withoutProps: z.boolean().optional(),
  baseName: z.string().optional(),
} satisfies Shape<ExportSettings>);

const idCount = z
  .int()
  .min(0)
  .max(2 * MAX_ID_NUMBER);

const folder = z.strictObject({
  name: z.string().min(1),
  sequences: list(id, LIMITS.sequences, 'sequences'),
} satisfies Shape<Folder>);

const outlineSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  frameRate: z.number().min(FRAME_RATE_RANGE.min).max(FRAME_RATE_RANGE.max),
  sequences: list(z.unknown(), LIMITS.sequences, 'sequences'),
  folders: list(folder, LIMITS.sequences, 'folders'),
  collapsedFolders: list(z.string(), LIMITS.sequences, 'folders'),
  graph: z.strictObject({
    transitions: list(transition),
    steering: steeringSchema.optional(),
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
  rigs: list(z.unknown(), LIMITS.sequences, 'rigs'),
  propModels: list(z.unknown(), MAX_PROPS * LIMITS.sequences, 'models'),
} satisfies Shape<Project & { format: string; version: number; propModels: unknown }>);

/** All of a file but the insides of its sequences, rigs and props' models, which are nearly all of it and are taken one at a time. */
type Outline = Stored<z.output<typeof outlineSchema>>;

const headerSchema = z.looseObject({ format: z.literal(FORMAT), version: z.unknown() });

/** Brings a file's data up to this version, checks its outline, and puts the fields in their set order. */
export function parseOutline(data: unknown): Outline {
  const header = headerSchema.safeParse(data);
  ensure(header.success, ['format'], `this is not a Manikin project, which starts with "format": "${FORMAT}".`);
  const version = Number(header.data.version);
  ensure(
    !(version > VERSION),
    ['version'],
    `this project has format version ${version}, and this Manikin reads up to version ${VERSION}. Update Manikin to open it.`,
  );
  return parseAt(outlineSchema, migrate(header.data, PROJECT_MIGRATIONS), []);
}

/** Its sequences, rigs and models are still the document's own objects. */
export function storeOutline(project: Project): Outline {
  const placed = Object.entries(project.graph.positions).sort(([a], [b]) => (a < b ? -1 : 1));
  const graph = { ...project.graph, positions: Object.fromEntries(placed) };
  // A selection of a project's sequences keeps just its own places in the folders.
  const ids = new Set(project.sequences.map((sequence) => sequence.id));
  const folders = project.folders.map((each) => ({ ...each, sequences: each.sequences.filter((one) => ids.has(one)) }));
  return { ...project, graph, folders, propModels: propModelsOf(project.sequences), format: FORMAT, version: VERSION };
}

type Lookup<Item> = (id: string, path: Path) => Item;

export function lookupById<Item extends { readonly id: string }>(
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

function checkGraph({ graph }: Outline, sequences: readonly Sequence[], sequenceOf: Lookup<unknown>): void {
  if (graph.steering)
    checkSteering(
      graph.steering,
      sequences.map((sequence) => sequence.id),
    );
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

function checkMixer({ mixer }: Outline, sequenceOf: Lookup<unknown>): void {
  lookupById(mixer.layers, ['mixer', 'layers'], 'layer');
  for (const [at, { sequence }] of mixer.layers.entries()) sequenceOf(sequence, ['mixer', 'layers', at, 'sequence']);
}

function checkFolders({ folders }: Outline, sequenceOf: Lookup<unknown>): void {
  const names = new Set<string>();
  const placed = new Set<string>();
  for (const [at, { name, sequences }] of folders.entries()) {
    ensure(!names.has(name), ['folders', at, 'name'], `another folder is called ${quoted(name)}.`);
    names.add(name);
    for (const [position, each] of sequences.entries()) {
      const place = ['folders', at, 'sequences', position];
      sequenceOf(each, place);
      ensure(!placed.has(each), place, `the sequence ${quoted(each)} is in a folder already.`);
      placed.add(each);
    }
  }
}

function checkKeyCount(count: number): void {
  if (count <= LIMITS.projectKeys) return;
  throw new Fault(['sequences'], `the project is past the limit of ${formatCount(LIMITS.projectKeys)} keys.`);
}

/** Checks what the parts of a project say of each other. */
export function checkReferences(outline: Outline, rigs: readonly Rig[], sequences: readonly Sequence[]): void {
  checkKeyCount(totalKeys(sequences));
  const sequenceOf = lookupById(sequences, ['sequences'], 'sequence');
  checkGraph(outline, sequences, sequenceOf);
  checkMixer(outline, sequenceOf);
  checkFolders(outline, sequenceOf);
  for (const [at, { format }] of outline.exports.entries()) {
    const isFirst = outline.exports.findIndex((other) => other.format === format) === at;
    ensure(isFirst, ['exports', at, 'format'], `another export has the format ${quoted(format)}.`);
  }
  const rigOf = lookupById(rigs, ['rigs'], 'rig', BUILT_IN_RIGS);
  for (const [at, { rig }] of sequences.entries()) {
    const place = ['sequences', at, 'rig'];
    ensure(rigOf(rig.id, place).channels.length === rig.channels.length, place, 'its rig has other channels.');
  }
  lookupById(outline.poses, ['poses'], 'pose');
  for (const [at, { rig, values }] of outline.poses.entries()) {
    const { length } = rigOf(rig, ['poses', at, 'rig']).channels;
    ensure(values.length === length, ['poses', at, 'values'], `expected ${plural(length, 'value')}, one a channel.`);
  }
}

/** Checks a file's data, of any version, and builds the document, a rig or a sequence a step. */
export function* loadProject(data: unknown): Steps<Project> {
  yield 0;
  const outline = parseOutline(data);
  const rigs: Rig[] = [];
  for (const [at, each] of outline.rigs.entries()) {
    rigs.push(loadRig(parseAt(rigSchema, each, ['rigs', at]), ['rigs', at]));
    yield 0;
  }
  const rigOf = lookupById(rigs, ['rigs'], 'rig', BUILT_IN_RIGS);
  const models: PropModel[] = [];
  for (const [at, each] of outline.propModels.entries()) {
    models.push(loadPropModel(parseAt(propModelSchema, each, ['propModels', at]), ['propModels', at]));
    yield 0;
  }
  const modelOf = lookupById(models, ['propModels'], 'model');
  const sequences: Sequence[] = [];
  let keyCount = 0;
  for (const [at, each] of outline.sequences.entries()) {
    const path = ['sequences', at];
    const stored = parseAt(sequenceSchema, each, path);
    keyCount += stored.tracks.reduce((sum, { values }) => sum + values.length, 0);
    checkKeyCount(keyCount);
    sequences.push(loadSequence(stored, rigOf(stored.rig, [...path, 'rig']), modelOf, path));
    yield sequences.length / outline.sequences.length;
  }
  checkReferences(outline, rigs, sequences);
  const { format: _format, version: _version, propModels: _models, ...fields } = outline;
  return withIdsCounted({ ...fields, rigs, sequences });
}
