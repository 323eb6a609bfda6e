import { extractGeometry, type FBXGeometryData } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { axisOf, type Matrices, transformDirection, transformPoint } from '../../base/math/matrix.ts';
import { clamp, isIndex } from '../../base/math/scalar.ts';
import { AXES, add, cross, dot, length, normalize, scale, UP, type Vec3, vectorAt } from '../../base/math/vector.ts';
import { formatCount } from '../../base/text.ts';
import type { GltfJson } from '../gltf/schema.ts';
import type { MeshMaterial } from './materials.ts';
import type { FbxModel } from './models.ts';
import { boundsOf, INDICES, type Output, VERTICES } from './output.ts';
import { type FbxFile, type FbxObject, faultAt, numbersOf } from './parse.ts';
import { addTargets, type ShapeChannel, shapeWeights, targetNames } from './shapes.ts';
import { INFLUENCES, type Skin } from './skin.ts';

/** Cutting a polygon into triangles takes time by the square of its corners. */
const MAX_POLYGON_CORNERS = 4096;
export const MAX_UV_SETS = 2;

/** @throws InputError if the meshes, each counted as often as it is shown, have too many corners. */
export function checkMeshSize(file: FbxFile, models: readonly FbxModel[]): void {
  const corners = models.reduce((sum, { geometry }) => sum + numbersOf(geometry?.node, 'PolygonVertexIndex').length, 0);
  if (corners <= LIMITS.fbxCorners) return;
  const cause = `its polygons’ ${formatCount(corners)} corners are past the limit of ${formatCount(LIMITS.fbxCorners)}.`;
  throw fileError(file.name, null, cause);
}

/** Triangles, with a vertex for each distinct corner. @throws InputError for a corner that has no control point. */
export function readGeometry(file: FbxFile, { id, node }: FbxObject): FBXGeometryData {
  const pointCount = Math.floor(numbersOf(node, 'Vertices').length / 3);
  let corners = 0;
  for (const index of numbersOf(node, 'PolygonVertexIndex')) {
    // A polygon's last corner is stored as its complement.
    if (!isIndex(index < 0 ? -1 - index : index, pointCount)) {
      throw faultAt(file, node, 'a polygon refers to a vertex that the mesh does not have.');
    }
    corners = index < 0 ? 0 : corners + 1;
    if (corners >= MAX_POLYGON_CORNERS) {
      throw faultAt(file, node, `a polygon is past the limit of ${formatCount(MAX_POLYGON_CORNERS)} corners.`);
    }
  }
  // Engines work out their own tangents.
  let uvSets = 0;
  const children = node.children.filter(({ name }) =>
    name === 'LayerElementUV' ? ++uvSets <= MAX_UV_SETS : !/^LayerElement(Tangent|Binormal)$/.test(name),
  );
  return extractGeometry({ ...node, children }, id);
}

function mapVectors(vectors: Float64Array, convert: (vector: Vec3) => Vec3): Float32Array {
  const converted = new Float32Array(vectors.length);
  for (let at = 0; at < vectors.length; at += 3) converted.set(convert(vectorAt(vectors, at)), at);
  return converted;
}

/** What a matrix does to normals, with their length kept if its scale is uniform; and whether it is a reflection. */
function normalSpace(matrix: Matrices): { turn: (normal: Vec3) => Vec3; reflects: boolean } {
  const [x, y, z] = AXES.map((axis) => axisOf(matrix, 0, axis));
  const volume = dot(cross(x, y), z);
  const factor = Math.cbrt(Math.abs(volume)) / volume;
  const [a, b, c] = [cross(y, z), cross(z, x), cross(x, y)].map((column) => scale(column, factor));
  return { turn: ([i, j, k]) => add(add(scale(a, i), scale(b, j)), scale(c, k)), reflects: volume < 0 };
}

function perVertex<Data extends Uint16Array | Float32Array>(data: Data, into: Data, points: Uint32Array): Data {
  for (let at = 0; at < into.length; at++) {
    into[at] = data[points[Math.floor(at / INFLUENCES)] * INFLUENCES + (at % INFLUENCES)];
  }
  return into;
}

export interface MeshParts {
  readonly model: FbxModel;
  readonly geometry: FBXGeometryData;
  /** Is applied to the vertices. */
  readonly matrix: Matrices;
  readonly skin: Skin | undefined;
  readonly channels: readonly ShapeChannel[];
  /** In the order that the polygons count them. */
  readonly materials: readonly MeshMaterial[];
}

/** A primitive for each material. Gives the new mesh's index. */
export function addMesh(file: FbxFile, output: Output, parts: MeshParts): number {
  const { model, geometry, matrix, skin, channels, materials } = parts;
  const points = geometry.controlPointIndices ?? new Uint32Array();
  const positions = mapVectors(geometry.positions, (point) => transformPoint(matrix, 0, point));
  if (!positions.every(Number.isFinite) || skin?.inverseBinds.every(Number.isFinite) === false) {
    throw faultAt(file, model.node, 'a vertex or a matrix of its mesh is not a number.');
  }
  const { turn, reflects } = normalSpace(matrix);
  const attributes: Record<string, number> = {
    POSITION: output.accessor(positions, 'VEC3', VERTICES, boundsOf(positions)),
  };
  if (geometry.normals) {
    const normals = mapVectors(geometry.normals, (normal) => {
      const unit = normalize(turn(normal));
      return Math.abs(length(unit) - 1) < 1e-3 ? unit : UP;
    });
    attributes.NORMAL = output.accessor(normals, 'VEC3', VERTICES);
  }
  for (const [set, { data }] of geometry.uvSets.entries()) {
    // V runs up an FBX image, and down a glTF one.
    const flipped = Float32Array.from(data, (value, at) => (Math.abs(value) < 1e30 ? (at % 2 ? 1 - value : value) : 0));
    attributes[`TEXCOORD_${set}`] = output.accessor(flipped, 'VEC2', VERTICES);
  }
  if (skin) {
    const count = points.length * INFLUENCES;
    attributes.JOINTS_0 = output.accessor(perVertex(skin.slots, new Uint16Array(count), points), 'VEC4', VERTICES);
    attributes.WEIGHTS_0 = output.accessor(perVertex(skin.weights, new Float32Array(count), points), 'VEC4', VERTICES);
  }
  // glTF always tints by vertex colours. Under a texture they are usually a shader's masks, not a tint.
  const isTinted = !materials.some(({ isTextured }) => isTextured);
  if (isTinted && geometry.colors?.some((value, at) => at % 4 < 3 && value > 0)) {
    const colours = geometry.colors.map((value) => clamp(value || 0, 0, 1));
    attributes.COLOR_0 = output.accessor(colours, 'VEC4', VERTICES);
  }
  const move = (change: Vec3): Vec3 => transformDirection(matrix, 0, change);
  const targets = addTargets(output, channels, points, { move, turn }, geometry.normals !== null);

  const cornersOf = new Map<number, number[]>();
  for (let at = 0; at < geometry.indices.length; at += 3) {
    const wanted = geometry.materialIndices?.[at / 3] ?? 0;
    const slot = isIndex(wanted, materials.length) ? wanted : 0;
    const [a, b, c] = vectorAt(geometry.indices, at);
    const corners = cornersOf.get(slot) ?? [];
    corners.push(a, reflects ? c : b, reflects ? b : c);
    cornersOf.set(slot, corners);
  }
  const Indices = points.length < 65535 ? Uint16Array : Uint32Array;
  const mesh: GltfJson['meshes'][number] = {
    name: model.name,
    primitives: [...cornersOf].map(([slot, corners]) => ({
      attributes: { ...attributes },
      indices: output.accessor(new Indices(corners), 'SCALAR', INDICES),
      material: materials[slot].index,
      targets: targets.length > 0 ? targets.map((target) => ({ ...target })) : undefined,
    })),
  };
  if (targets.length > 0) {
    mesh.weights = channels.flatMap((channel) => shapeWeights(channel, channel.deformPercent || 0));
    mesh.extras = { targetNames: targetNames(channels) };
  }
  return output.asset.json.meshes.push(mesh) - 1;
}
