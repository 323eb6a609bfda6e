import { Group, type Object3D } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { type Clip, Driver, GraphClips, type GraphFile, Pose, type Skeleton } from '../shared/index.ts';
import { boneNodes } from './boneNodes.ts';

/** Floats a bone in `Pose.locals`. */
const TRANSFORM_SIZE = 10;

/** The opened files of an export of built clips. */
export interface BuiltFiles {
  readonly graph: GraphFile;
  readonly skeleton: Skeleton;
  /** One for each of the graph's sequences, in its order. */
  readonly clips: readonly Clip[];
}

/**
 * A model that a graph plays and moves over its parent's floor.
 *
 * @example
 * const hero = new Character(gltf.scene, { graph, skeleton, clips });
 * hero.driver.setParameter('forward', 1.5);
 * hero.update(1 / 60);
 */
export class Character extends Group {
  readonly model: Object3D;
  readonly files: BuiltFiles;
  /** Steer the character through this. Its `placement` sets the character's `position` and `rotation.y`. */
  readonly driver: Driver;
  /** The pose of the last update. */
  readonly pose: Pose;
  /** For each of the skeleton's bones, its node. */
  readonly bones: readonly Object3D[];
  readonly #clips: GraphClips;
  readonly #drivers: readonly Driver[];

  /** @throws InputError if the model lacks one of the skeleton's bones. */
  constructor(model: Object3D, files: BuiltFiles) {
    super();
    this.model = model;
    this.files = files;
    this.bones = boneNodes(model, files.skeleton);
    this.#clips = new GraphClips(files.graph, files.skeleton, files.clips);
    this.driver = new Driver(files.graph);
    this.#drivers = [this.driver];
    this.pose = new Pose(files.skeleton);
    for (const [bone, { parent }] of this.bones.entries()) {
      // The bones below an added root are posed from their own parent's origin.
      if (parent !== (this.bones[files.skeleton.parents[bone]] ?? model)) parent?.position.set(0, 0, 0);
    }
    // three.js takes a skin's bounds once, and a pose can leave them.
    model.traverse((node) => {
      if ('isSkinnedMesh' in node) node.frustumCulled = false;
    });
    this.add(model);
    this.update(0);
  }

  /** Plays on by a time in seconds, poses the bones and moves the character. */
  update(seconds: number): void {
    this.driver.update(seconds);
    const { locals } = this.#clips.sample(this.#drivers, this.pose);
    for (let bone = 0; bone < this.bones.length; bone++) {
      const node = this.bones[bone];
      node.position.fromArray(locals, TRANSFORM_SIZE * bone);
      node.quaternion.fromArray(locals, TRANSFORM_SIZE * bone + 3);
      node.scale.fromArray(locals, TRANSFORM_SIZE * bone + 7);
    }
    const { place } = this.driver;
    this.position.x = place[0];
    if (this.driver.groundHeight) this.position.y = place[1];
    this.position.z = place[2];
    this.rotation.y = place[3];
  }

  /** Another character at the same place, with a new driver. It shares the clips, geometry and materials. */
  override clone(): this {
    const other = new (this.constructor as typeof Character)(clone(this.model), this.files);
    other.copy(this, false);
    other.driver.placement = { ...this.driver.placement };
    other.update(0);
    return other as this;
  }
}
