import { InputError } from '../../base/errors.ts';
import { MATRIX_SIZE, type Transform } from '../../base/math/matrix.ts';
import { normalizeQuat } from '../../base/math/quaternion.ts';
import { ANYTHING, only, requireShape } from '../../base/shape.ts';
import { cache, type Slot } from '../kernels/memory.ts';
import { IDENTITY_TRANSFORM, TRANSFORM_SIZE, transformAt } from './channel.ts';
import { decomposeMatrix } from './decompose.ts';
import { type BoneRef, requireBone, type Skeleton } from './skeleton.ts';
import { type Workspace, workspaceOf } from './workspace.ts';

/** A pose places bones. A difference holds changes to add to a pose. */
export type PoseKind = 'pose' | 'difference';

const TRANSFORM_PARTS = only({ translation: ANYTHING, rotation: ANYTHING, scale: ANYTHING });

/** A skeleton's local transforms and, once composed, its model matrices. It starts at rest. */
export class Pose {
  readonly skeleton: Skeleton;
  /** Ten floats a bone, in its parent's space: translation, rotation (x, y, z, w), scale. Write through `edit`. */
  readonly locals: Float32Array;
  /** @internal From this bone on, translations and scales are as `reset` leaves them, so blends need not read them. */
  turnsOnlyFrom = 0;
  /** @internal */
  readonly workspace: Workspace;
  /** The slot that `locals` was copied from, which has the same values while it has this stamp. */
  private source: Slot | null = null;
  private stamp = 0;
  private heldKind: PoseKind = 'pose';
  private modelCurrent = false;
  private readonly matrices: Float32Array;

  constructor(skeleton: Skeleton) {
    this.skeleton = skeleton;
    this.locals = skeleton.rest.slice();
    this.workspace = workspaceOf(skeleton);
    this.matrices = new Float32Array(skeleton.boneCount * MATRIX_SIZE);
  }

  /** @internal Becomes what a kernel wrote. */
  take(slot: Slot, kind: PoseKind, turnsOnlyFrom: number): this {
    this.locals.set(slot.values);
    this.heldKind = kind;
    this.source = slot;
    this.stamp = slot.stamp;
    this.turnsOnlyFrom = turnsOnlyFrom;
    this.modelCurrent = false;
    return this;
  }

  /** @internal Where kernels find its values. If they are nowhere, they are copied into `spare`. */
  addressIn(spare: Slot): number {
    const { source } = this;
    if (source !== null && source.stamp === this.stamp && source.epoch === cache.epoch) return source.address;
    spare.values.set(this.locals);
    return spare.address;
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
    this.source = null;
    this.turnsOnlyFrom = this.skeleton.boneCount;
    this.modelCurrent = false;
    return this.locals;
  }

  /** Goes to the rest pose, or to the difference that changes nothing. */
  reset(kind: PoseKind = 'pose'): this {
    const locals = this.edit(kind);
    if (kind === 'pose') locals.set(this.skeleton.rest);
    else for (let at = 0; at < locals.length; at += TRANSFORM_SIZE) locals.set(IDENTITY_TRANSFORM, at);
    this.turnsOnlyFrom = 0;
    return this;
  }

  copyFrom(other: Pose): this {
    requireMatch(other, this.skeleton, other.kind);
    const { turnsOnlyFrom } = other;
    this.edit(other.kind).set(other.locals);
    this.turnsOnlyFrom = turnsOnlyFrom;
    return this;
  }

  getLocal(bone: BoneRef): Transform {
    return transformAt(this.locals, requireBone(this.skeleton, bone));
  }

  /** Sets the given parts of a bone's transform. The rotation is normalised. */
  setLocal(bone: BoneRef, parts: Partial<Transform>): void {
    requireShape(TRANSFORM_PARTS, parts, 'transform');
    const index = requireBone(this.skeleton, bone);
    const { translation, rotation, scale } = { ...transformAt(this.locals, index), ...parts };
    if (translation.length !== 3 || rotation.length !== 4 || scale.length !== 3) {
      throw new InputError('A translation and a scale are lists of 3 numbers, and a rotation is a list of 4.');
    }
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
    if (this.modelCurrent) return this.matrices;
    const { workspace } = this;
    workspace.load();
    workspace.compose(this.addressIn(workspace.first), this.turnsOnlyFrom);
    this.matrices.set(workspace.model);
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
