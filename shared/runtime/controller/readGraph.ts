import { asBytes, type Bytes } from '../../base/bytes.ts';
import { decodeText } from '../../base/decodeText.ts';
import { fileError, InputError, messageOf } from '../../base/errors.ts';
import { scale, type Vec3, ZERO } from '../../base/math/vector.ts';
import { having, listOf, nullable, type Shape, TEXT } from '../../base/shape.ts';
import { VECTOR } from './figure.ts';
import { compileGraph, type DriverGraph, GRAPH_SHAPE, type GraphSequence } from './graph.ts';

export const GRAPH_FORMAT = 'manikin-graph';
export const GRAPH_VERSION = 2;

/** The bone that an export with root motion moves along the path. The vectors are in its parent's space. */
export interface TravelBone {
  readonly bone: string;
  /** What the forward speed adds to its translation each second. */
  readonly velocity: Vec3;
  /** The middle of the floor, and one metre from there to the left and forward. */
  readonly origin: Vec3;
  readonly left: Vec3;
  readonly forward: Vec3;
}

export interface FileSequence extends GraphSequence {
  /** A `.clip` file, or null beside a GLB. */
  readonly clip: string | null;
  /** Null for a sequence that has no path. */
  readonly travel: TravelBone | null;
}

/** A graph, with the names of the files beside it that hold its poses. */
export interface GraphFile extends DriverGraph {
  /** The `.skeleton` file, or the GLB that holds every sequence as an animation of the same name. */
  readonly skeleton: string;
  readonly sequences: readonly FileSequence[];
}

function fileShape(version: number): Shape {
  const axes: Record<string, Shape> = version === 1 ? {} : { origin: VECTOR, left: VECTOR, forward: VECTOR };
  const travel = nullable(having({ bone: TEXT, velocity: VECTOR, ...axes }));
  return having({ skeleton: TEXT, sequences: listOf(having({ clip: nullable(TEXT), travel })) });
}

/** In version 1 a path was a forward speed, so only that axis of the floor is known, or needed. */
function fromVersion1(sequence: FileSequence): FileSequence {
  const { travel, speed } = sequence;
  const forward = travel && speed !== 0 ? scale(travel.velocity, 1 / speed) : ZERO;
  const moving = travel && { ...travel, origin: ZERO, left: ZERO, forward };
  return { ...sequence, sideways: 0, turnRate: 0, path: null, travel: moving };
}

/**
 * Checks and opens a `.graph.json` file, given as its bytes or its text.
 * @throws InputError that names the file, and the field or the sequence and frame at fault.
 */
export function readGraph(contents: Bytes | string, fileName = 'The graph file'): GraphFile {
  const text = typeof contents === 'string' ? contents : decodeText(asBytes(contents, fileName), fileName);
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
  if (json.version !== 1 && json.version !== GRAPH_VERSION) {
    const cause = `this graph is version ${JSON.stringify(json.version)}, and this Manikin reads versions 1 to ${GRAPH_VERSION}.`;
    throw fileError(fileName, null, cause);
  }
  const fault = GRAPH_SHAPE(json) ?? fileShape(json.version)(json);
  if (fault) throw fileError(fileName, fault.path.slice(1), fault.cause);
  const { format: _, version, ...fields } = json;
  const { skeleton, sequences, transitions } = fields;
  const graph = version === 1 ? { skeleton, sequences: sequences.map(fromVersion1), transitions } : fields;
  try {
    compileGraph(graph);
  } catch (error) {
    throw error instanceof InputError ? fileError(fileName, null, error.message) : error;
  }
  return graph;
}
