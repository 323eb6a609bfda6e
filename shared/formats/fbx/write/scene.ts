import {
  createMatrices,
  inverseOf,
  MATRIX_SIZE,
  type Matrices,
  premultiply,
  type Transform,
  writeTransform,
} from '../../../base/math/matrix.ts';
import { IDENTITY } from '../../../base/math/quaternion.ts';
import { ONE, vectorOf, ZERO } from '../../../base/math/vector.ts';
import { createNamer } from '../../../base/text.ts';
import type { GltfJson } from '../../gltf/schema.ts';
import { nodeTransform } from '../../gltf/skeleton.ts';
import { fbxName } from './document.ts';

// Engines want the top bone at the top of the file, and no scale at rest. So what is above the skeleton is folded into
// the top bones, and each node's scale at rest into the lengths below it. Nothing moves by this.

/** One matrix. */
export type Matrix = Matrices;

export function product(outer: Matrix, inner: Matrix): Matrix {
  const result = inner.slice(0, MATRIX_SIZE);
  premultiply(result, 0, outer, 0);
  return result;
}

export function inverse(matrix: Matrix): Matrix {
  return Float64Array.from(inverseOf(matrix, 0));
}

export function matrixOf(transform: Partial<Transform>): Matrix {
  const matrix = createMatrices(1);
  writeTransform(matrix, 0, { translation: ZERO, rotation: IDENTITY, scale: ONE, ...transform });
  return matrix;
}

/** A node of the glTF that has a model in the FBX. */
export interface SceneNode {
  readonly node: number;
  readonly name: string;
  /** A node, or −1. */
  readonly parent: number;
  readonly isBone: boolean;
  /** Takes a node's world matrix to its model's. */
  readonly unscale: Matrix;
}

export interface FbxScene {
  /** Parents first. */
  readonly models: readonly SceneNode[];
  /** The nodes with a mesh that has no model among these, since a skin or nothing at all moves it. */
  readonly looseMeshes: readonly number[];
  /** By node, in centimetres. */
  readonly rest: readonly Matrix[];
  /** Gives a name that no model has yet. */
  readonly freshName: (wanted: string) => string;
  /** Each model's transform under its parent, from each node's. */
  readonly pose: (local: (node: number) => Transform) => Transform[];
}

/** A node that is smaller than this at rest is a hidden one, and keeps its scale. */
const LEAST_SCALE = 1e-9;

/** @param placement From the glTF's space to the FBX's. */
export function fbxScene(json: GltfJson, placement: Matrix): FbxScene {
  const parents = new Map<number, number>();
  const order = [...(json.scenes[json.scene ?? 0]?.nodes ?? [])];
  for (const node of order) {
    for (const child of json.nodes[node].children ?? []) {
      parents.set(child, node);
      order.push(child);
    }
  }
  const above = (node: number): number[] => {
    const parent = parents.get(node);
    return parent === undefined ? [] : [parent, ...above(parent)];
  };
  const joints = new Set(json.skins.flatMap((skin) => skin.joints));
  const overJoints = new Set([...joints].flatMap(above));
  const isInSkeleton = (node: number): boolean => [node, ...above(node)].some((each) => joints.has(each));
  const isSkinned = (node: number): boolean => json.nodes[node].skin !== undefined;
  const overRigid = new Set(
    order
      .filter((node) => json.nodes[node].mesh !== undefined && !isSkinned(node))
      .flatMap((node) => [node, ...above(node)]),
  );
  const isKept = (node: number): boolean =>
    joints.size === 0 ||
    (isInSkeleton(node)
      ? joints.has(node) || overJoints.has(node) || !isSkinned(node)
      : !overJoints.has(node) && overRigid.has(node));
  const isBone = (node: number): boolean =>
    joints.size === 0
      ? json.nodes[node].mesh === undefined
      : joints.has(node) || overJoints.has(node) || !overRigid.has(node);

  const worlds = (local: (node: number) => Transform): Matrix[] => {
    const world: Matrix[] = [];
    for (const node of order) world[node] = product(world[parents.get(node) ?? -1] ?? placement, matrixOf(local(node)));
    return world;
  };
  const rest = worlds((node) => nodeTransform(json.nodes[node]));
  const freshName = createNamer([], '_');
  const kept = new Set(order.filter(isKept));
  const models = [...kept].map((node): SceneNode => {
    const { scale } = nodeTransform({ matrix: [...rest[node]] });
    return {
      node,
      name: freshName(fbxName(json.nodes[node].name || `Node${node}`)),
      parent: above(node).find((each) => kept.has(each)) ?? -1,
      isBone: isBone(node),
      unscale: matrixOf({ scale: vectorOf((axis) => (Math.abs(scale[axis]) > LEAST_SCALE ? 1 / scale[axis] : 1)) }),
    };
  });
  const byNode = new Map(models.map((model) => [model.node, model]));
  const rescales = new Map(models.map(({ node, unscale }) => [node, inverse(unscale)]));
  const folded = models.map(({ node, parent }) => [
    node,
    ...above(node).filter((each) => !kept.has(each) && (parent < 0 || above(each).includes(parent))),
  ]);
  return {
    models,
    looseMeshes: order.filter((node) => json.nodes[node].mesh !== undefined && (isSkinned(node) || !byNode.has(node))),
    rest,
    freshName,
    pose: (local) =>
      models.map(({ parent, unscale }, index) => {
        const own = folded[index].reduce((inner, node) => product(matrixOf(local(node)), inner), unscale);
        return nodeTransform({ matrix: [...product(rescales.get(parent) ?? placement, own)] });
      }),
  };
}
