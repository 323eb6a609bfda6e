import { createMatrices, type Matrices, premultiply, transformPoint, writeTransform } from '../../base/math/matrix.ts';
import { IDENTITY } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { ONE, type Vec3, vectorOf, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { humanSurface } from '../../model/rig/humanSurface.ts';
import type { RigModel } from '../../model/rig/model.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { INFLUENCES, NO_SKIN, type Skin } from '../../model/rig/skin.ts';
import { parentsOfNodes } from './check.ts';
import { unpackGlb } from './container.ts';
import { COMPONENT_COUNTS, type GltfAsset } from './schema.ts';
import { nodeTransform } from './skeleton.ts';

/** A denser model is thinned evenly. */
const MAX_VERTICES = 60_000;
/** A bone that moves a vertex by less than this share is left out. */
const MIN_WEIGHT = 0.01;

/** By glTF's component type: its size, how to read it, and its largest value when normalised. */
const COMPONENTS: Readonly<Record<number, readonly [number, (view: DataView, at: number) => number, number]>> = {
  5120: [1, (view, at) => view.getInt8(at), 127],
  5121: [1, (view, at) => view.getUint8(at), 255],
  5122: [2, (view, at) => view.getInt16(at, true), 32767],
  5123: [2, (view, at) => view.getUint16(at, true), 65535],
  5125: [4, (view, at) => view.getUint32(at, true), 1],
  5126: [4, (view, at) => view.getFloat32(at, true), 1],
};

type Reader = (element: number, component: number) => number;

/** Reads single numbers in place, so that a large mesh is not decoded whole. What lies outside the data is NaN. */
function readerOf({ json, views }: GltfAsset, index = -1): Reader | undefined {
  const accessor = json.accessors[index];
  const bytes = views[accessor?.bufferView ?? -1];
  if (!bytes) return undefined;
  const [size, read, full] = COMPONENTS[accessor.componentType];
  const stride = json.bufferViews[accessor.bufferView ?? -1].byteStride ?? size * COMPONENT_COUNTS[accessor.type];
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return (element, component) => {
    const at = (accessor.byteOffset ?? 0) + element * stride + component * size;
    return at + size <= bytes.length ? read(view, at) / (accessor.normalized ? full : 1) : Number.NaN;
  };
}

/** For each joint of a mesh node, or for the node itself if it is rigid: a bone, and the matrix from the mesh to it. */
function carriersOf(
  asset: GltfAsset,
  node: number,
  boneOf: ReadonlyMap<number, number>,
  parents: readonly number[],
  isSkinned: boolean,
): { bones: number[]; matrices: Matrices } {
  const { json } = asset;
  const skin = isSkinned ? json.skins[json.nodes[node].skin ?? -1] : undefined;
  const matrices = createMatrices(skin?.joints.length ?? 1);
  for (const joint of range(skin?.joints.length ?? 1)) {
    writeTransform(matrices, joint, { translation: ZERO, rotation: IDENTITY, scale: ONE });
  }
  if (skin) {
    const inverse = readerOf(asset, skin.inverseBindMatrices);
    if (inverse) for (const at of matrices.keys()) matrices[at] = inverse(at >> 4, at & 15);
    return { bones: skin.joints.map((joint) => boneOf.get(joint) ?? -1), matrices };
  }
  const local = createMatrices(1);
  let at = node;
  for (; at >= 0 && !boneOf.has(at); at = parents[at]) {
    writeTransform(local, 0, nodeTransform(json.nodes[at]));
    premultiply(matrices, 0, local, 0);
  }
  return { bones: [boneOf.get(at) ?? -1], matrices };
}

/**
 * The vertices that bones carry, skinned or rigid. Scenery that hangs from no bone is left out.
 * @param nodes For each bone, its node.
 */
export function readSkin(asset: GltfAsset, nodes: readonly number[]): Skin {
  const { json } = asset;
  const parents = parentsOfNodes(json, 'The model');
  const boneOf = new Map(nodes.map((node, bone) => [node, bone]));
  const parts = json.nodes.flatMap(({ mesh }, node) =>
    (json.meshes[mesh ?? -1]?.primitives ?? []).map(({ attributes }) => ({
      node,
      attributes,
      size: json.accessors[attributes.POSITION]?.count ?? 0,
    })),
  );
  const total = parts.reduce((sum, { size }) => sum + size, 0);
  const every = Math.ceil(total / MAX_VERTICES) || 1;
  const slots = INFLUENCES * Math.ceil(total / every);
  const [bones, weights, points] = [new Uint16Array(slots), new Float32Array(slots), new Float32Array(3 * slots)];
  let [count, vertex] = [0, 0];
  for (const { node, attributes, size } of parts) {
    const position = vertex < size ? readerOf(asset, attributes.POSITION) : undefined;
    const sets = [0, 1].flatMap((set) => {
      const [joint, weight] = ['JOINTS', 'WEIGHTS'].map((name) => readerOf(asset, attributes[`${name}_${set}`]));
      return joint && weight && json.nodes[node].skin !== undefined ? [{ joint, weight }] : [];
    });
    const carriers = position && carriersOf(asset, node, boneOf, parents, sets.length > 0);
    for (; vertex < size; vertex += every) {
      if (!position || !carriers) continue;
      const place: Vec3 = vectorOf((axis) => position(vertex, axis));
      const pulls: number[][] = [];
      for (const { joint, weight } of sets) {
        for (let at = 0; at < 4; at++) if (weight(vertex, at) > 0) pulls.push([joint(vertex, at), weight(vertex, at)]);
      }
      const kept = (sets.length > 0 ? pulls : [[0, 1]])
        .filter(([joint, weight]) => weight >= MIN_WEIGHT && carriers.bones[joint] >= 0)
        .sort((a, b) => b[1] - a[1])
        .slice(0, INFLUENCES)
        .map(([joint, weight]) => ({ joint, weight, point: transformPoint(carriers.matrices, joint, place) }));
      const sum = kept.reduce((all, { weight }) => all + weight, 0);
      const isSound = sum < Infinity && kept.every(({ point }) => point.every((value) => Math.abs(value) < 1e15));
      if (kept.length === 0 || !isSound) continue;
      for (const [index, { joint, weight, point }] of kept.entries()) {
        const slot = count * INFLUENCES + index;
        bones[slot] = carriers.bones[joint];
        weights[slot] = weight / sum;
        points.set(point, 3 * slot);
      }
      count++;
    }
    vertex -= size;
  }
  return { count, bones, weights, points };
}

const skinOfModel = memoize(({ glb, nodes }: RigModel): Skin => {
  try {
    return readSkin(unpackGlb(glb), nodes);
  } catch {
    // A project with a damaged model must still open. Drawing or exporting it reports the damage.
    return NO_SKIN;
  }
});

/** Empty for bare bones, and for the classic mannequin, whose parts are rigid. */
export function skinOf({ look }: Rig): Skin {
  if (look.kind === 'human') return humanSurface().skin;
  return look.kind === 'model' ? skinOfModel(look.model) : NO_SKIN;
}
