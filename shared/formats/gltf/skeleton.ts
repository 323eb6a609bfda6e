import { MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Transform } from '../../base/math/matrix.ts';
import { IDENTITY, normalizeQuat, type Quat } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { ONE, ZERO } from '../../base/math/vector.ts';
import { createNamer, formatCount } from '../../base/text.ts';
import type { Bone } from '../../model/rig/rig.ts';
import { restBone } from '../../tools/rigging/skeleton.ts';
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
  return { bones, nodes, joints: range(nodes.length).filter((bone) => posed.has(nodes[bone])) };
}
