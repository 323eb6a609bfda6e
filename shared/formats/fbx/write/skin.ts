import { MATRIX_SIZE } from '../../../base/math/matrix.ts';
import type { Decoded } from '../../gltf/accessors.ts';
import type { GltfJson } from '../../gltf/schema.ts';
import { record } from './binary.ts';
import { type FbxDocument, version } from './document.ts';
import { type MeshPart, partsOf } from './geometry.ts';
import { type FbxScene, inverse, type Matrix, matrixOf, product } from './scene.ts';

type Skin = GltfJson['skins'][number];

/** Readers keep one bind matrix a bone, whatever the mesh. So all skins are brought to one bind pose. */
export interface BindPose {
  /** By skin: takes its meshes' vertices to where the skeleton stands. */
  readonly placements: readonly Matrix[];
  /** By node, for each model. */
  readonly bound: ReadonlyMap<number, Matrix>;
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

export function bindPoseOf(json: GltfJson, scene: FbxScene, decoded: Decoded): BindPose {
  const worlds = new Map<number, Matrix>();
  const placements = json.skins.map((skin, index) => {
    const stored = decoded.get(skin.inverseBindMatrices ?? -1);
    const inverseBind = (joint: number): Matrix =>
      stored ? Float64Array.from(stored.subarray(MATRIX_SIZE * joint, MATRIX_SIZE * (joint + 1))) : matrixOf({});
    const parts = json.nodes.flatMap(({ mesh, skin: own }) =>
      own === index && mesh !== undefined ? partsOf(json.meshes[mesh], decoded) : [],
    );
    const weights = weightsOf(skin, parts);
    // A joint that moves no vertex need not have a true bind matrix, so it is bound where it rests.
    const used = scene.models.map(({ node }) => skin.joints.indexOf(node)).filter((joint) => weights[joint]?.size > 0);
    const anchor = used.find((joint) => worlds.has(skin.joints[joint])) ?? used[0] ?? 0;
    const placement = product(worlds.get(skin.joints[anchor]) ?? scene.rest[skin.joints[anchor]], inverseBind(anchor));
    for (const joint of used) worlds.set(skin.joints[joint], product(placement, inverse(inverseBind(joint))));
    return placement;
  });
  const bound = scene.models.map(({ node, unscale }): [number, Matrix] => [
    node,
    product(worlds.get(node) ?? scene.rest[node], unscale),
  ]);
  return { placements, bound: new Map(bound) };
}

/** @param ids The models, by node. */
export function addSkin(
  document: FbxDocument,
  geometry: bigint,
  source: Skin,
  parts: readonly MeshPart[],
  pose: BindPose,
  ids: ReadonlyMap<number, bigint>,
): void {
  const skin = document.add('Deformer', 'Skin', 'Skin', [version(101), record('Link_DeformAcuracy', 50)]);
  document.connect(skin, geometry);
  for (const [joint, weights] of weightsOf(source, parts).entries()) {
    const node = source.joints[joint];
    const bound = pose.bound.get(node);
    if (!bound) continue;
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
