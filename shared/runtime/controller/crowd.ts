import { InputError } from '../../base/errors.ts';
import { MATRIX_SIZE } from '../../base/math/matrix.ts';
import { Pose } from '../clip/pose.ts';
import { type BoneRef, requireBone } from '../clip/skeleton.ts';
import { IDENTITY_MATRIX, MATRIX_BYTES, type Workspace } from '../clip/workspace.ts';
import { SKIN } from '../kernels/compiled.ts';
import { aligned, Block, cache, instantiate, loadBoth } from '../kernels/memory.ts';
import type { Driver } from './driver.ts';
import type { GraphClips } from './graphClips.ts';

const { skin: multiplyJoints } = /* @__PURE__ */ instantiate<'skin'>(SKIN);

/** What a mesh is bound to. Matrices are column-major 4×4. */
export interface CrowdSkin {
  /** Null is the model itself. */
  readonly joints: readonly (BoneRef | null)[];
  /** A matrix for each joint, from the mesh's space to the joint's. */
  readonly inverseBinds: ArrayLike<number>;
  /** From the skeleton's space to a figure's, in metres and facing +Z. The identity, if absent. */
  readonly stand?: ArrayLike<number>;
}

class SkinBlock extends Block {
  readonly byteLength: number;
  /** One character's skinning matrices. */
  matrices: Float32Array = new Float32Array();
  private readonly bones: readonly number[];
  private readonly inverseBinds: Float32Array;
  private readonly workspace: Workspace;

  constructor(workspace: Workspace, bones: readonly number[], inverseBinds: Float32Array) {
    super();
    this.workspace = workspace;
    this.bones = bones;
    this.inverseBinds = inverseBinds;
    this.byteLength = 2 * inverseBinds.byteLength + aligned(4 * bones.length);
  }

  protected fill(buffer: ArrayBuffer): void {
    const { byteLength, length } = this.inverseBinds;
    new Float32Array(buffer, this.address).set(this.inverseBinds);
    this.matrices = new Float32Array(buffer, this.address + byteLength, length);
    new Int32Array(buffer, this.address + 2 * byteLength).set(this.bones.map((bone) => (bone + 1) * MATRIX_BYTES));
  }

  /** Writes `matrices` from the workspace's model. */
  multiply(): void {
    const { address, bones } = this;
    const size = bones.length * MATRIX_BYTES;
    multiplyJoints(this.workspace.address, address + 2 * size, address, address + size, bones.length);
  }
}

/**
 * Many characters that share a graph's clips and a mesh.
 *
 * @example
 * const crowd = new Crowd(clips, drivers, { joints: skeleton.names, inverseBinds });
 * upload(crowd.update(1 / 60));
 */
export class Crowd {
  readonly drivers: readonly Driver[];
  /** For each driver in turn, a matrix for each joint, which takes the mesh to where that character stands. */
  readonly matrices: Float32Array;
  readonly #clips: GraphClips;
  readonly #alone: readonly (readonly Driver[])[];
  readonly #pose: Pose;
  readonly #skin: SkinBlock;
  readonly #stand: Float64Array;

  constructor(
    clips: GraphClips,
    drivers: readonly Driver[],
    { joints, inverseBinds, stand = IDENTITY_MATRIX }: CrowdSkin,
  ) {
    if (inverseBinds.length !== MATRIX_SIZE * joints.length || stand.length !== MATRIX_SIZE) {
      throw new InputError(
        `A skin needs ${MATRIX_SIZE} numbers for each of its ${joints.length} joints, and for its stand.`,
      );
    }
    this.drivers = [...drivers];
    this.matrices = new Float32Array(drivers.length * inverseBinds.length);
    this.#clips = clips;
    this.#alone = drivers.map((driver) => [driver]);
    this.#pose = new Pose(clips.skeleton);
    const bones = joints.map((joint) => (joint === null ? -1 : requireBone(clips.skeleton, joint)));
    this.#skin = new SkinBlock(this.#pose.workspace, bones, Float32Array.from(inverseBinds));
    this.#stand = Float64Array.from(stand);
  }

  /** Plays every driver on by a time in seconds, and gives `matrices`. */
  update(seconds: number): Float32Array {
    const pose = this.#pose;
    const skin = this.#skin;
    const { workspace } = pose;
    for (let member = 0; member < this.drivers.length; member++) {
      this.drivers[member].update(seconds);
      this.#clips.sample(this.#alone[member], pose);
      if (skin.epoch !== cache.epoch || workspace.epoch !== cache.epoch) loadBoth(skin, workspace);
      this.#place(this.drivers[member].place, workspace.origin);
      workspace.compose(pose.addressIn(workspace.first), pose.turnsOnlyFrom);
      skin.multiply();
      this.matrices.set(skin.matrices, member * skin.matrices.length);
      for (let at = 0; at < MATRIX_SIZE; at++) workspace.origin[at] = IDENTITY_MATRIX[at];
    }
    return this.matrices;
  }

  #place(place: Float64Array, out: Float32Array): void {
    const stand = this.#stand;
    const sine = Math.sin(place[3]);
    const cosine = Math.cos(place[3]);
    for (let at = 0; at < MATRIX_SIZE; at += 4) {
      const isOrigin = stand[at + 3];
      out[at] = cosine * stand[at] + sine * stand[at + 2] + isOrigin * place[0];
      out[at + 1] = stand[at + 1] + isOrigin * place[1];
      out[at + 2] = cosine * stand[at + 2] - sine * stand[at] + isOrigin * place[2];
    }
  }
}
