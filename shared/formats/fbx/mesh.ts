import { axisOf, type Matrices, transformDirection, transformPoint } from '../../base/math/matrix.ts';
import { clamp, isIndex } from '../../base/math/scalar.ts';
import { AXES, cross, dot, length, normalize, scale, UP, type Vec3, vectorAt } from '../../base/math/vector.ts';
import type { GltfJson } from '../gltf/schema.ts';
import type { Geometry } from './geometry.ts';
import type { MeshMaterial } from './materials.ts';
import type { FbxModel } from './models.ts';
import { boundsOf, INDICES, type Output, VERTICES } from './output.ts';
import { type FbxFile, faultAt } from './parse.ts';
import { addTargets, type ShapeChannel, shapeWeights, targetNames } from './shapes.ts';
import { INFLUENCES, type Skin } from './skin.ts';

function mapVectors(vectors: Float64Array, convert: (vector: Vec3) => Vec3): Float32Array {
  const converted = new Float32Array(vectors.length);
  for (let at = 0; at < vectors.length; at += 3) {
    const vector = convert(vectorAt(vectors, at));
    for (let axis = 0; axis < 3; axis++) converted[at + axis] = vector[axis];
  }
  return converted;
}

/** What a matrix does to normals, with their length kept if its scale is uniform; and whether it is a reflection. */
function normalSpace(matrix: Matrices): { turn: (normal: Vec3) => Vec3; reflects: boolean } {
  const [x, y, z] = AXES.map((axis) => axisOf(matrix, 0, axis));
  const volume = dot(cross(x, y), z);
  const factor = Math.cbrt(Math.abs(volume)) / volume;
  const inverseTransposed = Float64Array.from(
    [cross(y, z), cross(z, x), cross(x, y)].flatMap((column) => [...scale(column, factor), 0]),
  );
  return { turn: (normal) => transformDirection(inverseTransposed, 0, normal), reflects: volume < 0 };
}

function perVertex<Data extends Uint16Array | Float32Array>(data: Data, into: Data, points: Uint32Array): Data {
  for (let at = 0; at < into.length; at++) {
    into[at] = data[points[Math.floor(at / INFLUENCES)] * INFLUENCES + (at % INFLUENCES)];
  }
  return into;
}

export interface MeshParts {
  readonly model: FbxModel;
  readonly geometry: Geometry;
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
  const { points } = geometry;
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
  for (const [set, { values }] of geometry.uvSets.entries()) {
    // V runs up an FBX image, and down a glTF one.
    const flipped = new Float32Array(values).map((value, at) =>
      Math.abs(value) < 1e30 ? (at % 2 ? 1 - value : value) : 0,
    );
    attributes[`TEXCOORD_${set}`] = output.accessor(flipped, 'VEC2', VERTICES);
  }
  if (skin) {
    const count = points.length * INFLUENCES;
    attributes.JOINTS_0 = output.accessor(perVertex(skin.slots, new Uint16Array(count), points), 'VEC4', VERTICES);
    attributes.WEIGHTS_0 = output.accessor(perVertex(skin.weights, new Float32Array(count), points), 'VEC4', VERTICES);
  }
  // glTF always tints by vertex colours. Under a texture they are usually a shader's masks, not a tint.
  const isTinted = !materials.some(({ isTextured }) => isTextured);
  if (isTinted && geometry.colours?.some((value, at) => at % 4 < 3 && value > 0)) {
    const colours = new Float32Array(geometry.colours).map((value) => clamp(value || 0, 0, 1));
    attributes.COLOR_0 = output.accessor(colours, 'VEC4', VERTICES);
  }
  const move = (change: Vec3): Vec3 => transformDirection(matrix, 0, change);
  const targets = addTargets(output, channels, points, { move, turn }, geometry.normals !== undefined);

  const cornersOf = new Map<number, number[]>();
  for (let at = 0; at < geometry.indices.length; at += 3) {
    const wanted = geometry.slots[at / 3];
    const slot = isIndex(wanted, materials.length) ? wanted : 0;
    const corners = cornersOf.get(slot) ?? [];
    if (corners.length === 0) cornersOf.set(slot, corners);
    corners.push(
      geometry.indices[at],
      geometry.indices[at + (reflects ? 2 : 1)],
      geometry.indices[at + (reflects ? 1 : 2)],
    );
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
