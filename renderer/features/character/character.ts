import { MATRIX_SIZE, type Matrices } from '@manikin/shared/base/math/matrix';
import { stageMatrix } from '@manikin/shared/evaluate/kinematics/forward';
import type { RigModel } from '@manikin/shared/model/rig/model';
import type { Rig } from '@manikin/shared/model/rig/rig';
import {
  AnimationMixer,
  Group,
  Light,
  LoopOnce,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
  Texture,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { ktx2Textures } from './ktx2.ts';

/** The stage has nothing for metal to reflect, so a fully metallic surface would be black. */
const MAX_METALLIC = 0.4;

/** A user's model, ready to draw. */
export interface Character {
  readonly object: Object3D;
  pose(rig: Rig, matrices: Matrices): void;
  /** Plays what a stored animation kept, such as morph weights, at a fraction of its duration. */
  morph(animation: number | undefined, fraction: number): void;
  /** Frees what the GPU holds of it. It can still be drawn again. */
  dispose(): void;
}

export async function loadCharacter({ glb, nodes }: Pick<RigModel, 'glb' | 'nodes'>): Promise<Character> {
  const { scene, parser, animations } = await new GLTFLoader()
    .register(ktx2Textures)
    .parseAsync(glb.slice().buffer, '');
  const bones: Object3D[] = await Promise.all(nodes.map((node) => parser.getDependency('node', node)));
  const scenery = new Group();
  if (scene) scenery.add(scene);
  // Stage matrices are complete, so the bones leave their hierarchy. Whatever else hangs on a bone goes with it.
  const object = new Group().add(scenery, ...bones);
  object.name = 'model';
  for (const placed of [scenery, ...bones]) placed.matrixAutoUpdate = false;

  const meshes: Mesh[] = [];
  object.traverse((part) => {
    if (part instanceof Light) part.intensity = 0;
    if (part instanceof Mesh) meshes.push(part);
  });
  const materials = new Set(meshes.flatMap((mesh) => mesh.material));
  for (const mesh of meshes) Object.assign(mesh, { castShadow: true, frustumCulled: false });
  for (const material of materials) {
    if (material instanceof MeshStandardMaterial) material.metalness = Math.min(material.metalness, MAX_METALLIC);
  }

  const mixer = new AnimationMixer(object);
  let playing: number | undefined;
  return {
    object,
    pose(rig: Rig, matrices: Matrices): void {
      scenery.matrix.fromArray(stageMatrix(rig));
      for (const [index, bone] of bones.entries()) bone.matrix.fromArray(matrices, index * MATRIX_SIZE);
      object.updateMatrixWorld(true);
    },
    morph(animation: number | undefined, fraction: number): void {
      if (animation !== playing) mixer.stopAllAction();
      playing = animation;
      if (animation === undefined || !animations[animation]) return;
      const action = mixer.clipAction(animations[animation]).setLoop(LoopOnce, 1).play();
      action.time = (fraction * parser.json.animations[animation].manikinDuration) / 1000;
      mixer.update(0);
    },
    dispose(): void {
      for (const mesh of meshes) {
        mesh.geometry.dispose();
        if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
      }
      for (const material of materials) {
        for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
        material.dispose();
      }
    },
  };
}
