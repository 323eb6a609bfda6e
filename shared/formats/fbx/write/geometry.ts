import { axisOf, transformDirection, transformPoint } from '../../../base/math/matrix.ts';
import { range } from '../../../base/math/scalar.ts';
import { AXES, cross, dot, length, normalize, type Vec3, vectorAt, vectorOf } from '../../../base/math/vector.ts';
import type { Decoded } from '../../gltf/accessors.ts';
import type { GltfJson } from '../../gltf/schema.ts';
import { type FbxRecord, group, int, record } from './binary.ts';
import { animatable, type FbxDocument, properties, version } from './document.ts';
import { inverse, type Matrix } from './scene.ts';

type Mesh = GltfJson['meshes'][number];
type Primitive = Mesh['primitives'][number];

const MODES = { triangles: 4, strip: 5, fan: 6 };

/** One of a mesh's primitives, among the vertices of them all. */
export interface MeshPart {
  readonly primitive: Primitive;
  readonly first: number;
  readonly count: number;
  /** An attribute's numbers, if the primitive has it. */
  readonly read: (attribute: string) => Float32Array | undefined;
}

/** Points and lines are left out. */
export function partsOf(mesh: Mesh, decoded: Decoded): MeshPart[] {
  let next = 0;
  return mesh.primitives
    .filter(({ mode = MODES.triangles, attributes }) => Number(mode) >= MODES.triangles && 'POSITION' in attributes)
    .map((primitive) => {
      const read = (attribute: string): Float32Array | undefined => decoded.get(primitive.attributes[attribute]);
      const count = (read('POSITION')?.length ?? 0) / 3;
      next += count;
      return { primitive, first: next - count, count, read };
    });
}

function trianglesOf({ primitive, first, count }: MeshPart, decoded: Decoded): Vec3[] {
  const indices = decoded.get(primitive.indices ?? -1) ?? range(count);
  const at = (...corners: number[]): Vec3 => vectorOf((corner) => first + indices[corners[corner]]);
  const joined = range(Math.max(indices.length - 2, 0));
  if (primitive.mode === MODES.strip)
    return joined.map((each) => at(each, each + 1 + (each % 2), each + 2 - (each % 2)));
  if (primitive.mode === MODES.fan) return joined.map((each) => at(0, each + 1, each + 2));
  return range(Math.floor(indices.length / 3)).map((each) => at(3 * each, 3 * each + 1, 3 * each + 2));
}

function perVertex(
  parts: readonly MeshPart[],
  value: (part: MeshPart, vertex: number) => readonly number[],
): number[][] {
  return parts.flatMap((part) => range(part.count).map((vertex) => [...value(part, vertex)]));
}

function layer(kind: string, name: string, mapping: string, reference: string, ...data: FbxRecord[]): FbxRecord {
  const ways = [record('MappingInformationType', mapping), record('ReferenceInformationType', reference)];
  return group(`LayerElement${kind}`, [int(0)], [version(101), record('Name', name), ...ways, ...data]);
}

/** The normals, texture coordinates and colours that the mesh has. */
function vertexLayers(parts: readonly MeshPart[], corners: Int32Array, placement: Matrix): FbxRecord[] {
  const has = (attribute: string): boolean => parts.some(({ read }) => read(attribute));
  const layers: FbxRecord[] = [];
  if (parts.every(({ read }) => read('NORMAL'))) {
    const back = inverse(placement);
    const normals = perVertex(parts, ({ read }, vertex) => {
      const normal = vectorAt(read('NORMAL') ?? [], 3 * vertex);
      return normalize(vectorOf((axis) => dot(axisOf(back, 0, axis), normal)));
    });
    const data = Float64Array.from([...corners].flatMap((vertex) => normals[vertex]));
    layers.push(layer('Normal', '', 'ByPolygonVertex', 'Direct', record('Normals', data)));
  }
  if (has('TEXCOORD_0')) {
    const places = perVertex(parts, ({ read }, vertex) => {
      const [u = 0, v = 0] = read('TEXCOORD_0')?.subarray(2 * vertex, 2 * vertex + 2) ?? [];
      return [u, 1 - v];
    });
    const data = [record('UV', Float64Array.from(places.flat())), record('UVIndex', corners)];
    layers.push(layer('UV', 'UVMap', 'ByPolygonVertex', 'IndexToDirect', ...data));
  }
  if (has('COLOR_0')) {
    const colours = perVertex(parts, ({ read, count }, vertex) => {
      const width = (read('COLOR_0')?.length ?? 0) / count;
      return range(4).map((channel) => (channel < width ? (read('COLOR_0')?.[width * vertex + channel] ?? 1) : 1));
    });
    const data = [record('Colors', Float64Array.from(colours.flat())), record('ColorIndex', corners)];
    layers.push(layer('Color', 'Color', 'ByPolygonVertex', 'IndexToDirect', ...data));
  }
  return layers;
}

/**
 * @param placement Is applied to the vertices.
 * @param slots For each part, its place among the model's materials.
 */
export function geometryFields(
  parts: readonly MeshPart[],
  decoded: Decoded,
  placement: Matrix,
  slots: readonly number[],
): FbxRecord[] {
  const [x, y, z] = AXES.map((axis) => axisOf(placement, 0, axis));
  const isMirrored = dot(cross(x, y), z) < 0;
  const triangles = parts.map((part) => trianglesOf(part, decoded));
  const corners = Int32Array.from(triangles.flat().flatMap(([a, b, c]) => (isMirrored ? [a, c, b] : [a, b, c])));
  const places = perVertex(parts, ({ read }, vertex) =>
    transformPoint(placement, 0, vectorAt(read('POSITION') ?? [], 3 * vertex)),
  );
  const materials = Int32Array.from(triangles.flatMap((own, part) => own.map(() => slots[part])));
  const layers = [
    ...vertexLayers(parts, corners, placement),
    layer('Material', '', 'ByPolygon', 'IndexToDirect', record('Materials', materials)),
  ];
  const listed = layers.map(({ name }) =>
    group('LayerElement', [], [record('Type', name), record('TypedIndex', int(0))]),
  );
  return [
    record('GeometryVersion', int(124)),
    record('Vertices', Float64Array.from(places.flat())),
    // The last corner of a polygon has its bits turned over.
    record(
      'PolygonVertexIndex',
      corners.map((vertex, at) => (at % 3 === 2 ? ~vertex : vertex)),
    ),
    ...layers,
    group('Layer', [int(0)], [version(100), ...listed]),
  ];
}

/** Gives the id of each blend shape's channel. */
export function addShapes(
  document: FbxDocument,
  geometry: bigint,
  mesh: Mesh,
  parts: readonly MeshPart[],
  decoded: Decoded,
  placement: Matrix,
): bigint[] {
  const count = parts[0].primitive.targets?.length ?? 0;
  if (count === 0) return [];
  const deformer = document.add('Deformer', 'Shapes', 'BlendShape', [version(100)]);
  document.connect(deformer, geometry);
  return range(count).map((target) => {
    const name = String(Object(mesh.extras).targetNames?.[target] ?? `Shape${target + 1}`);
    const moves = parts.flatMap(({ primitive, count: vertices }) => {
      const own = decoded.get(primitive.targets?.[target]?.POSITION ?? -1) ?? new Float32Array(3 * vertices);
      return range(vertices).map((vertex) => transformDirection(placement, 0, vectorAt(own, 3 * vertex)));
    });
    // Readers refuse a shape with no vertices.
    const moved = range(moves.length).filter((vertex) => vertex === 0 || length(moves[vertex]) > 0);
    const shape = document.add('Geometry', name, 'Shape', [
      version(100),
      record('Indexes', Int32Array.from(moved)),
      record('Vertices', Float64Array.from(moved.flatMap((vertex) => moves[vertex]))),
      record('Normals', new Float64Array(3 * moved.length)),
    ]);
    const percent = 100 * Number(Object(mesh.weights)[target] ?? 0);
    const channel = document.add('Deformer', name, 'BlendShapeChannel', [
      version(100),
      properties(animatable('DeformPercent', 'Number', percent)),
      record('DeformPercent', percent),
      record('FullWeights', Float64Array.of(100)),
    ]);
    document.connect(channel, deformer);
    document.connect(shape, channel);
    return channel;
  });
}
