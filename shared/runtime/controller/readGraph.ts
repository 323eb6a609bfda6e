import { asBytes, type Bytes } from '../../base/bytes.ts';
import { fileError, InputError, messageOf } from '../../base/errors.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { FINITE, having, listOf, nullable, satisfying, TEXT } from '../../base/shape.ts';
import { compileGraph, type DriverGraph, GRAPH_SHAPE, type GraphSequence } from './graph.ts';

export const GRAPH_FORMAT = 'manikin-graph';
export const GRAPH_VERSION = 1;

export interface FileSequence extends GraphSequence {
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

const VECTOR = satisfying('three numbers', (value) => !listOf(FINITE)(value) && (value as Vec3).length === 3);
const FILE_SHAPE = having({
  skeleton: TEXT,
  sequences: listOf(having({ clip: nullable(TEXT), travel: nullable(having({ bone: TEXT, velocity: VECTOR })) })),
});

/**
 * Checks and opens a `.graph.json` file, given as its bytes or its text.
 * @throws InputError that names the file, and the field or the sequence and frame at fault.
 */
export function readGraph(contents: Bytes | string, fileName = 'The graph file'): GraphFile {
  const text = typeof contents === 'string' ? contents : new TextDecoder().decode(asBytes(contents, fileName));
  let json: (GraphFile & { format?: unknown; version?: unknown }) | null;
  try {
    // Node leaves a byte order mark in the text that it reads. To `trim`, that is white space.
    json = JSON.parse(text.trim());
  } catch (error) {
    throw fileError(fileName, null, `this is not JSON. ${messageOf(error)}`);
  }
  if (json?.format !== GRAPH_FORMAT) {
    throw fileError(fileName, null, `this is not a graph: its "format" is not "${GRAPH_FORMAT}".`);
  }
  if (json.version !== GRAPH_VERSION) {
    const cause = `this graph is version ${JSON.stringify(json.version)}, and this Manikin reads version ${GRAPH_VERSION}.`;
    throw fileError(fileName, null, cause);
  }
  const fault = GRAPH_SHAPE(json) ?? FILE_SHAPE(json);
  if (fault) throw fileError(fileName, fault.path.slice(1), fault.cause);
  const graph = { skeleton: json.skeleton, sequences: json.sequences, transitions: json.transitions };
  try {
    compileGraph(graph);
  } catch (error) {
    throw error instanceof InputError ? fileError(fileName, null, error.message) : error;
  }
  return graph;
}
