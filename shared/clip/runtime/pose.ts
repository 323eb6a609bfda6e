import { InputError } from '../../errors.ts';
import { MATRIX_SIZE, type Transform } from '../../math/matrix.ts';
import { normalizeQuat } from '../../math/quaternion.ts';
import { IDENTITY_TRANSFORM, TRANSFORM_SIZE, transformAt } from './channel.ts';
import { decomposeMatrix } from './decompose.ts';
import { type BoneRef, requireBone, type Skeleton } from './skeleton.ts';

/** A pose places bones. A difference holds changes to add to a pose. */
export type PoseKind = 'pose' | 'difference';

function composeModel(locals: Float32Array, parents: Int32Array, model: Float32Array): void {
  for (let bone = 0; bone < parents.length; bone++) {
    const from = bone * TRANSFORM_SIZE;
    const tx = locals[from];
    const ty = locals[from + 1];
    const tz = locals[from + 2];
    const x = locals[from + 3];
    const y = locals[from + 4];
    const z = locals[from + 5];
    const w = locals[from + 6];
    const sx = locals[from + 7];
    const sy = locals[from + 8];
    const sz = locals[from + 9];
    const x2 = x + x;
    const y2 = y + y;
    const z2 = z + z;
    const xx = (1 - y * y2 - z * z2) * sx;
    const xy = (x * y2 + w * z2) * sx;
    const xz = (x * z2 - w * y2) * sx;
    const yx = (x * y2 - w * z2) * sy;
    const yy = (1 - x * x2 - z * z2) * sy;
    const yz = (y * z2 + w * x2) * sy;
    const zx = (x * z2 + w * y2) * sz;
    const zy = (y * z2 - w * x2) * sz;
    const zz = (1 - x * x2 - y * y2) * sz;
    // Slot 0 holds the identity, which serves as the parent of roots.
    const parent = (parents[bone] + 1) * MATRIX_SIZE;
    const at = (bone + 1) * MATRIX_SIZE;
    for (let row = 0; row < 3; row++) {
      const px = model[parent + row];
      const py = model[parent + row + 4];
      const pz = model[parent + row + 8];
      model[at + row] = px * xx + py * xy + pz * xz;
      model[at + row + 4] = px * yx + py * yy + pz * yz;
      model[at + row + 8] = px * zx + py * zy + pz * zz;
      model[at + row + 12] = px * tx + py * ty + pz * tz + model[parent + row + 12];
    }
  }
}

/** A skeleton's local transforms and, once composed, its model matrices. It starts at rest. */
export class Pose {
  readonly skeleton: Skeleton;
  /** Ten floats a bone, in its parent's space: translation, rotation (x, y, z, w), scale. Write through `edit`. */
  readonly locals: Float32Array;
  private heldKind: PoseKind = 'pose';
  private modelCurrent = false;
  private readonly identityThenModel: Float32Array;
  private readonly matrices: Float32Array;

  constructor(skeleton: Skeleton) {
    this.skeleton = skeleton;
    this.locals = skeleton.rest.slice();
    this.identityThenModel = new Float32Array((skeleton.boneCount + 1) * MATRIX_SIZE);
    this.matrices = this.identityThenModel.subarray(MATRIX_SIZE);
    for (let at = 0; at < MATRIX_SIZE; at += 5) this.identityThenModel[at] = 1;
    for (let at = MATRIX_SIZE - 1; at < this.matrices.length; at += MATRIX_SIZE) this.matrices[at] = 1;
  }

  get kind(): PoseKind {
    return this.heldKind;
  }

  get isModelCurrent(): boolean {
    return this.modelCurrent;
  }

  /** A column-major 4×4 matrix for each bone, from its own space to model space. Refused while stale. */
  get model(): Float32Array {
    if (!this.modelCurrent) throw new InputError('The model matrices are stale. Call computeModel() first.');
    return this.matrices;
  }

  /** Gives `locals` to write to, and marks the model matrices stale. */
  edit(kind: PoseKind = this.heldKind): Float32Array {
    this.heldKind = kind;
    this.modelCurrent = false;
    return this.locals;
  }

  /** Goes to the rest pose, or to the difference that changes nothing. */
  reset(kind: PoseKind = 'pose'): this {
    const locals = this.edit(kind);
    if (kind === 'pose') locals.set(this.skeleton.rest);
    else for (let at = 0; at < locals.length; at += TRANSFORM_SIZE) locals.set(IDENTITY_TRANSFORM, at);
    return this;
  }

  copyFrom(other: Pose): this {
    requireMatch(other, this.skeleton, other.kind);
    this.edit(other.kind).set(other.locals);
    return this;
  }

  getLocal(bone: BoneRef): Transform {
    return transformAt(this.locals, requireBone(this.skeleton, bone));
  }

  /** Sets the given parts of a bone's transform. The rotation is normalised. */
  setLocal(bone: BoneRef, parts: Partial<Transform>): void {
    const index = requireBone(this.skeleton, bone);
    const { translation, rotation, scale } = { ...transformAt(this.locals, index), ...parts };
    const values = Float32Array.of(...translation, ...(parts.rotation ? normalizeQuat(rotation) : rotation), ...scale);
    if (!values.every(Number.isFinite)) {
      throw new InputError(
        `Bone "${this.skeleton.names[index]}" needs finite values, and a rotation that is not zero.`,
      );
    }
    this.edit().set(values, index * TRANSFORM_SIZE);
  }

  /** Composes the model matrices if they are stale, and gives them. */
  computeModel(): Float32Array {
    requireMatch(this, this.skeleton, 'pose');
    if (!this.modelCurrent) composeModel(this.locals, this.skeleton.parents, this.identityThenModel);
    this.modelCurrent = true;
    return this.matrices;
  }

  /** A bone's model matrix, split into translation, rotation and scale. Refused while stale. */
  getModelTransform(bone: BoneRef): Transform {
    return decomposeMatrix(this.model, requireBone(this.skeleton, bone));
  }
}

/** Refuses a pose of another skeleton, or of the other kind. */
export function requireMatch(pose: Pose, skeleton: Skeleton, kind: PoseKind): void {
  if (pose.skeleton !== skeleton && pose.skeleton.identity !== skeleton.identity) {
    throw new InputError('These poses belong to different skeletons.');
  }
  if (pose.kind !== kind) throw new InputError(`A ${kind} is needed here, and this is a ${pose.kind}.`);
}
