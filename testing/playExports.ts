import { originOf } from '@manikin/shared/base/math/matrix';
import { ORIGIN, placedPoint } from '@manikin/shared/base/math/placement';
import { distance, type Vec3 } from '@manikin/shared/base/math/vector';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { placementAt } from '@manikin/shared/evaluate/path';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { timeToFrame } from '@manikin/shared/model/sequence/time';
import { type AnimationClip, AnimationMixer, LoopOnce, type Object3D, Texture, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// Exports as three.js's own loaders and mixer play them.

export function loadGlb(bytes: Uint8Array): Promise<GLTF> {
  // Node cannot decode images.
  const noTextures = { name: 'no textures', loadTexture: async () => new Texture() };
  return new GLTFLoader().register(() => noTextures).parseAsync(bytes.slice().buffer, '');
}

export function loadBvh(bytes: Uint8Array): { root: Object3D; clip: AnimationClip } {
  const { skeleton, clip } = new BVHLoader().parse(new TextDecoder().decode(bytes));
  return { root: skeleton.bones[0], clip };
}

/** Poses the scene at a time in ms, holding its end. */
export function playerOf(root: Object3D, clip: AnimationClip): (time: number) => void {
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  return (time) => {
    action.time = time / 1000;
    mixer.update(0);
    root.updateMatrixWorld(true);
  };
}

export function placeOf(node: Object3D): Vec3 {
  return new Vector3().setFromMatrixPosition(node.matrixWorld).toArray();
}

/** Each bone's origin in the smooth pose, in stage space, with the travel if asked. */
export function smoothOrigins(sequence: Sequence, time: number, travel = false): Vec3[] {
  const matrices = poseMatrices(sequence.rig, sampleFrame(sequence, timeToFrame(sequence, time)));
  const placement = travel ? placementAt(sequence, time) : ORIGIN;
  return sequence.rig.bones.map((_, bone) => placedPoint(placement, originOf(matrices, bone)));
}

/** In mm: the furthest that a node named as a bone is from that bone's smooth pose, at the given times in ms. */
export function worstMiss(
  sequence: Sequence,
  { root, clip }: { root: Object3D; clip: AnimationClip },
  times: readonly number[],
  { travel = false, only = (_: string): boolean => true } = {},
): number {
  const play = playerOf(root, clip);
  const nodes = sequence.rig.bones.map(({ name }) => {
    const node = root.getObjectByName(name);
    if (!node) throw new Error(`No node is called ${name}`);
    return node;
  });
  let worst = 0;
  for (const time of times) {
    play(time);
    const wanted = smoothOrigins(sequence, time, travel);
    for (const [bone, node] of nodes.entries()) {
      if (only(node.name)) worst = Math.max(worst, 1000 * distance(placeOf(node), wanted[bone]));
    }
  }
  return worst;
}

/** Times from 0 to the duration, in ms, at a spacing that keeps clear of frames and keys. */
export function scatteredTimes({ duration }: Sequence, count: number): number[] {
  const golden = (Math.sqrt(5) - 1) / 2;
  return [0, ...Array.from({ length: count }, (_, index) => (((index + 1) * golden) % 1) * duration), duration];
}
