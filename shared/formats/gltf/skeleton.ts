import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { createMatrices, type Transform, transformPoint, writeTransform } from '../../base/math/matrix.ts';
import { IDENTITY, normalizeQuat, type Quat } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { ONE, type Vec3, vectorOf, ZERO } from '../../base/math/vector.ts';
import { createNamer, formatCount } from '../../base/text.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { Bone, Rig } from '../../model/rig/rig.ts';
import { restBone } from '../../tools/rigging/skeleton.ts';
import type { Decoded } from './accessors.ts';
import { nodesInOrder, parentsOfNodes } from './check.ts';
import type { GltfAnimation, GltfJson, GltfNode } from './schema.ts';

export const TRANSFORM_PATHS = ['translation', 'rotation', 'scale'] as const;

/** Whether an animation's channel becomes keys. The others, such as morph weights, stay in the model. */
export function movesNode({ target }: GltfAnimation['channels'][number]): boolean {
  return target.node !== undefined && TRANSFORM_PATHS.some((path) => path === target.path);
}

export function unitQuat(values: ArrayLike<number>): Quat {
  const rotation = normalizeQuat([values[0], values[1], values[2], values[3]]);
  return Number.isNaN(rotation[3]) ? IDENTITY : rotation;
}

export function nodeTransform(node: GltfNode): Transform {
  const translation = [...(node.translation ?? ZERO)] as vec3;
  const rotation = [...(node.rotation ?? IDENTITY)] as vec4;
  const scale = [...(node.scale ?? ONE)] as vec3;
  if (node.matrix) MathUtils.decompose(node.matrix as mat4, translation, rotation, scale);
  return { translation, rotation: unitQuat(rotation), scale };
}

/** A transform as a node's fields, less those that glTF assumes. */
export function transformFields(transform: Transform): Pick<GltfNode, (typeof TRANSFORM_PATHS)[number]> {
  const assumed = nodeTransform({});
  const differing = TRANSFORM_PATHS.filter((path) =>
    transform[path].some((value, at) => Math.abs(value - assumed[path][at]) > 1e-12),
  );
  return Object.fromEntries(differing.map((path) => [path, [...transform[path]]]));
}

export function withTransform(
  { matrix, translation, rotation, scale, ...node }: GltfNode,
  transform: Transform,
): GltfNode {
  return { ...node, ...transformFields(transform) };
}

export interface GltfSkeleton {
  readonly bones: readonly Bone[];
  /** For each bone, its node. */
  readonly nodes: readonly number[];
  /** The bones that can be posed. The others only hold these. */
  readonly joints: readonly number[];
  readonly parents: readonly number[];
}

/** Skins' joints and animated nodes are bones, with all above them. With no skin, so is every node that has a mesh. */
export function readSkeleton(json: GltfJson, fileName: string): GltfSkeleton {
  const parents = parentsOfNodes(json, fileName);
  const order = nodesInOrder(json, parents);
  const withAncestors = (wanted: ReadonlySet<number>): number[] => {
    const all = new Set(wanted);
    for (const node of order.toReversed()) if (all.has(node)) all.add(parents[node]);
    return order.filter((node) => all.has(node));
  };
  const animated = json.animations.flatMap(({ channels }) =>
    channels.filter(movesNode).flatMap(({ target }) => target.node ?? []),
  );
  let posed = new Set([...json.skins.flatMap(({ joints }) => joints), ...animated]);
  if (json.skins.length === 0) {
    const parts = order.filter((node) => json.nodes[node].mesh !== undefined);
    // Empty nodes are a rigid figure's pivots, and all that a bare skeleton has.
    const rigid = withAncestors(new Set(parts.length > 0 ? [...posed, ...parts] : order));
    if (rigid.length <= LIMITS.bones || posed.size === 0) posed = new Set(rigid);
  }
  const nodes = withAncestors(posed);
  if (nodes.length === 0) throw fileError(fileName, null, 'has no nodes, so there is nothing to animate.');
  if (nodes.length > LIMITS.bones) {
    throw fileError(
      fileName,
      null,
      `its ${formatCount(nodes.length)} bones are past the limit of ${formatCount(LIMITS.bones)}.`,
    );
  }
  const freshName = createNamer();
  const bones = nodes.map((node) => {
    const name = freshName(json.nodes[node].name || `Node ${node}`);
    return restBone(name, nodes.indexOf(parents[node]), nodeTransform(json.nodes[node]));
  });
  return { bones, nodes, joints: range(nodes.length).filter((bone) => posed.has(nodes[bone])), parents };
}

/** The largest value of each normalised component type. */
const FULL_SCALE: Readonly<Record<number, number>> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** Two opposite corners of the box around the meshes at rest, in the file's space. None if there is no mesh. */
export function meshBounds(json: GltfJson, { nodes, parents }: GltfSkeleton, bare: Rig, decoded: Decoded): Vec3[] {
  const local = createMatrices(1);
  const placed = (node: number, point: Vec3): Vec3 => {
    let moved = point;
    for (let at = node; at >= 0; at = parents[at]) {
      const bone = nodes.indexOf(at);
      if (bone >= 0) return transformPoint(restMatrices(bare), bone, moved);
      writeTransform(local, 0, nodeTransform(json.nodes[at]));
      moved = transformPoint(local, 0, moved);
    }
    return moved;
  };
  const corners = json.nodes.flatMap(({ mesh, skin }, node) =>
    (json.meshes[mesh ?? -1]?.primitives ?? []).flatMap(({ attributes }) => {
      const { min, max, normalized, componentType } = json.accessors[attributes.POSITION] ?? {};
      if (min?.length !== 3 || max?.length !== 3) return [];
      const unit = normalized ? FULL_SCALE[componentType] : 1;
      const box = range(8).map((corner) => vectorOf((axis) => ((corner >> axis) & 1 ? max : min)[axis] / unit));
      if (skin === undefined) return box.map((corner) => placed(node, corner));
      const { joints, inverseBindMatrices = -1 } = json.skins[skin];
      const bind = Float64Array.from(decoded.get(inverseBindMatrices)?.subarray(0, 16) ?? []);
      return box.map((corner) => placed(joints[0], bind.length === 16 ? transformPoint(bind, 0, corner) : corner));
    }),
  );
  if (corners.length === 0) return [];
  return [Math.min, Math.max].map((pick) => corners.reduce((a, b) => vectorOf((axis) => pick(a[axis], b[axis]))));
}
