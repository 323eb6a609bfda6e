import { z } from 'zod';
import { fileError, InputError, messageOf } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { rounded } from '../../base/math/scalar.ts';
import { scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import type { Project } from '../../model/project/project.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { compileGraph, type DriverGraph, type GraphSequence } from '../../runtime/controller/graph.ts';
import { driverGraph } from '../../tools/transitions/driverGraph.ts';
import { travelBone } from '../export/rootMotion.ts';
import { sourceMotion } from '../export/sourceMotion.ts';

export const GRAPH_EXTENSION = '.graph.json';
const FORMAT = 'manikin-graph';
const VERSION = 1;

interface FileSequence extends GraphSequence {
  /** A `.clip` file, or null beside a GLB. */
  readonly clip: string | null;
  /** What an export with root motion adds to one bone's local translation each second. Null at a speed of 0. */
  readonly travel: { readonly bone: string; readonly velocity: Vec3 } | null;
}

/** A graph, with the names of the files beside it that hold its poses. */
export interface GraphFile extends DriverGraph {
  /** The `.skeleton` file, or the GLB that holds every sequence as an animation of the same name. */
  readonly skeleton: string;
  readonly sequences: readonly FileSequence[];
}

export interface GraphFileNames {
  readonly skeleton: string;
  /** One for each sequence. */
  readonly clips?: readonly string[];
}

function travelOf(sequence: Sequence): FileSequence['travel'] {
  if (sequence.speed === 0 || sequence.duration === 0) return null;
  const bone = travelBone(sequence);
  const [inPlace, travelling] = [false, true].map(
    (withTravel) => sourceMotion(sequence, withTravel).local(bone, sequence.duration).translation,
  );
  const [x, y, z] = scale(subtract(travelling, inPlace), 1000 / sequence.duration).map((value) => rounded(value, 9));
  return { bone: sequence.rig.bones[bone].name, velocity: [x, y, z] };
}

/** The graph file for sequences of one rig. Transitions to sequences that are not among them are left out. */
export function writeGraph(project: Project, sequences: readonly Sequence[], names: GraphFileNames): Uint8Array {
  const graph = driverGraph(project, sequences);
  // What could not be read back is not written.
  compileGraph(graph);
  const file = {
    format: FORMAT,
    version: VERSION,
    skeleton: names.skeleton,
    sequences: graph.sequences.map(({ name, ...rest }, index) => ({
      name,
      clip: names.clips?.[index] ?? null,
      ...rest,
      travel: travelOf(sequences[index]),
    })),
    transitions: graph.transitions,
  };
  return new TextEncoder().encode(`${JSON.stringify(file, null, 2)}\n`);
}

function fileSchema(): z.ZodType<GraphFile> {
  const seconds = z.number().nonnegative();
  const sequence = z.object({
    name: z.string(),
    clip: z.string().nullable(),
    type: z.enum(['once', 'cycle']),
    frameCount: z.int().min(1).max(LIMITS.frames),
    duration: seconds,
    frameDurations: z.array(seconds).nullable(),
    speed: z.number(),
    priority: z.number(),
    parts: z.array(z.string()).nullable(),
    travel: z.object({ bone: z.string(), velocity: z.tuple([z.number(), z.number(), z.number()]) }).nullable(),
  });
  const transition = z.object({
    from: z.string(),
    to: z.string(),
    exits: z.array(z.int()),
    entry: z.int(),
    blend: z.number(),
    movement: z.object({ x: z.number(), z: z.number(), heading: z.number() }).nullable(),
  });
  return z.object({
    skeleton: z.string(),
    sequences: z.array(sequence).min(1).max(LIMITS.sequences),
    transitions: z.array(transition),
  });
}

/** @throws InputError that names the file, and the field or the sequence and frame at fault. */
export function readGraph(bytes: Uint8Array, fileName = 'The graph file'): GraphFile {
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw fileError(fileName, null, `this is not JSON. ${messageOf(error)}`);
  }
  if (json?.format !== FORMAT) throw fileError(fileName, null, `this is not a graph: its "format" is not "${FORMAT}".`);
  if (json.version !== VERSION) {
    throw fileError(
      fileName,
      null,
      `this graph is version ${JSON.stringify(json.version)}, and this Manikin reads version ${VERSION}.`,
    );
  }
  const parsed = fileSchema().safeParse(json);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw fileError(fileName, z.core.toDotPath(path), message);
  }
  try {
    compileGraph(parsed.data);
  } catch (error) {
    throw error instanceof InputError ? fileError(fileName, null, error.message) : error;
  }
  return parsed.data;
}
