import { MATRIX_SIZE } from '../../../base/math/matrix.ts';
import type { Decoded } from '../../gltf/accessors.ts';
import type { GltfJson } from '../../gltf/schema.ts';
import { record } from './binary.ts';
import { type FbxDocument, version } from './document.ts';
import type { MeshPart } from './geometry.ts';
import { type FbxScene, inverse, type Matrix, matrixOf, product } from './scene.ts';

type Skin = GltfJson['skins'][number];

export interface Binding {
  /** Takes the mesh's vertices to where the skeleton stands. */
  readonly placement: Matrix;
  /** For each joint: its node, its model's matrix when it was bound, and its weight by vertex. */
  readonly joints: readonly {
    readonly node: number;
    readonly bound: Matrix;
    readonly weights: ReadonlyMap<number, number>;
  }[];
}

function weightsOf(skin: Skin, parts: readonly MeshPart[]): Map<number, number>[] {
  const byJoint = skin.joints.map(() => new Map<number, number>());
  for (const { first, read } of parts) {
    for (let set = 0; read(`JOINTS_${set}`); set++) {
      const joints = read(`JOINTS_${set}`) ?? [];
      for (const [slot, weight] of read(`WEIGHTS_${set}`)?.entries() ?? []) {
        const [weights, vertex] = [byJoint[joints[slot]], first + Math.floor(slot / 4)];
        if (weight > 0) weights?.set(vertex, weight + (weights.get(vertex) ?? 0));
      }
    }
  }
  return byJoint;
}

export function bindingOf(scene: FbxScene, skin: Skin, parts: readonly MeshPart[], decoded: Decoded): Binding {
  const stored = decoded.get(skin.inverseBindMatrices ?? -1);
  const inverseBind = (joint: number): Matrix =>
    stored ? Float64Array.from(stored.subarray(MATRIX_SIZE * joint, MATRIX_SIZE * (joint + 1))) : matrixOf({});
  const weights = weightsOf(skin, parts);
  // A joint that moves no vertex need not have a true bind matrix, so it is bound where it rests.
  const isUsed = (joint: number): boolean => weights[joint].size > 0;
  const top =
    scene.models.map(({ node }) => skin.joints.indexOf(node)).find((joint) => joint >= 0 && isUsed(joint)) ?? 0;
  const placement = product(scene.rest[skin.joints[top]], inverseBind(top));
  const joints = scene.models.flatMap(({ node, unscale }) => {
    const joint = skin.joints.indexOf(node);
    if (joint < 0) return [];
    const world = isUsed(joint) ? product(placement, inverse(inverseBind(joint))) : scene.rest[node];
    return [{ node, bound: product(world, unscale), weights: weights[joint] }];
  });
  return { placement, joints };
}

/** @param ids The models, by node. */
export function addSkin(
  document: FbxDocument,
  geometry: bigint,
  { joints }: Binding,
  ids: ReadonlyMap<number, bigint>,
): void {
  const skin = document.add('Deformer', 'Skin', 'Skin', [version(101), record('Link_DeformAcuracy', 50)]);
  document.connect(skin, geometry);
  for (const { node, bound, weights } of joints) {
    const pulls = [
      record('Indexes', Int32Array.from(weights.keys())),
      record('Weights', Float64Array.from(weights.values())),
    ];
    const cluster = document.add('Deformer', `Joint${node}`, 'Cluster', [
      version(100),
      record('UserData', '', ''),
      ...(weights.size > 0 ? pulls : []),
      record('Transform', inverse(bound)),
      record('TransformLink', bound),
    ]);
    document.connect(cluster, skin);
    document.connect(ids.get(node) ?? 0n, cluster);
  }
}
