import { MATRIX_SIZE } from '../../base/math/matrix.ts';
import { memoize } from '../../base/memoize.ts';
import { MODEL } from '../kernels/compiled.ts';
import { STEP_SIZE, STEP_TRANSLATIONS, SUMS_SIZE } from '../kernels/layout.ts';
import { aligned, Block, instantiate, Slot } from '../kernels/memory.ts';
import { IDENTITY_TRANSFORM, LAYOUT, TRANSFORM_SIZE } from './channel.ts';
import type { Skeleton } from './skeleton.ts';

const { composeModel } = /* @__PURE__ */ instantiate<'composeModel'>(MODEL);

export const IDENTITY_MATRIX: readonly number[] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const MATRIX_BYTES = 4 * MATRIX_SIZE;

/**
 * The bones two by two, each after its parent. They go level by level, so that a pair seldom waits for the one before
 * it. A bone that has no partner is listed twice.
 */
function inPairs(parents: Int32Array): number[] {
  const depths: number[] = [];
  for (const parent of parents) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  const queue = [...depths.keys()].sort((a, b) => depths[a] - depths[b]);
  const paired: number[] = [];
  for (let at = 0; at < queue.length; at++) {
    if (
      parents[queue[at + 1]] === queue[at] &&
      at + 2 < queue.length &&
      depths[queue[at + 2]] === depths[queue[at + 1]]
    ) {
      [queue[at + 1], queue[at + 2]] = [queue[at + 2], queue[at + 1]];
    }
    const isAlone = at + 1 === queue.length || parents[queue[at + 1]] === queue[at];
    paired.push(queue[at], isAlone ? queue[at] : queue[++at]);
  }
  return paired;
}

/** What the kernels need to blend and compose the poses of one skeleton. */
export class Workspace extends Block {
  readonly byteLength: number;
  /** For poses that are not in the kernels' memory already. */
  readonly first = new Slot();
  readonly second = new Slot();
  readonly result = new Slot();
  readonly rest = new Slot();
  readonly noChange = new Slot();
  /** `result` has the translations and scales of `rest`, or else of `noChange`, from this bone on. */
  restFrom = 0;
  isResultPose = true;
  /** The parent of the roots. It is the identity, except while a crowd is placed. */
  origin: Float32Array = new Float32Array();
  /** Follows `origin`. */
  model: Float32Array = new Float32Array();
  mask: Float64Array = new Float64Array();
  sums = 0;
  private steps = 0;
  private readonly skeleton: Skeleton;
  private readonly pairs: readonly number[];
  /** The bone after the last that has a scale at rest. */
  private readonly unscaledFrom: number;

  constructor(skeleton: Skeleton) {
    super();
    const { boneCount, parents } = skeleton;
    this.skeleton = skeleton;
    this.pairs = inPairs(parents);
    const lastScale = skeleton.rest.findLastIndex(
      (value, at) => at % TRANSFORM_SIZE >= LAYOUT.scale.offset && value !== 1,
    );
    this.unscaledFrom = Math.floor(lastScale / TRANSFORM_SIZE) + 1;
    const parts = [
      (boneCount + 1) * MATRIX_BYTES,
      8 * boneCount,
      (STEP_SIZE * this.pairs.length) / 2,
      SUMS_SIZE * Math.ceil(boneCount / 2),
    ];
    this.byteLength = parts.reduce((sum, bytes) => sum + aligned(bytes), 5 * aligned(4 * TRANSFORM_SIZE * boneCount));
  }

  /** @param bone −1 for `origin`. */
  matrixAddress(bone: number): number {
    return this.address + (bone + 1) * MATRIX_BYTES;
  }

  protected fill(buffer: ArrayBuffer): void {
    const { boneCount, parents, rest } = this.skeleton;
    this.origin = new Float32Array(buffer, this.address, MATRIX_SIZE);
    this.origin.set(IDENTITY_MATRIX);
    this.model = new Float32Array(buffer, this.matrixAddress(0), boneCount * MATRIX_SIZE);
    let at = this.matrixAddress(boneCount);
    for (const slot of [this.first, this.second, this.result, this.rest, this.noChange])
      at = slot.place(buffer, at, rest.length);
    this.rest.values.set(rest);
    for (let bone = 0; bone < boneCount; bone++) this.noChange.values.set(IDENTITY_TRANSFORM, bone * TRANSFORM_SIZE);
    this.restFrom = boneCount;
    this.mask = new Float64Array(buffer, at, boneCount);
    this.steps = at + aligned(8 * boneCount);
    const [integers, doubles] = [new Int32Array(buffer), new Float64Array(buffer)];
    for (const [index, bone] of this.pairs.entries()) {
      const [step, lane] = [this.steps + STEP_SIZE * (index >> 1), index & 1];
      integers.set(
        [4 * TRANSFORM_SIZE * bone, this.matrixAddress(parents[bone]), this.matrixAddress(bone)],
        step / 4 + 3 * lane,
      );
      for (let axis = 0; axis < 3; axis++)
        doubles[(step + STEP_TRANSLATIONS) / 8 + 2 * axis + lane] = rest[TRANSFORM_SIZE * bone + axis];
    }
    this.sums = this.steps + aligned((STEP_SIZE * this.pairs.length) / 2);
  }

  /** Writes `model` for the pose at an address. */
  compose(pose: number, turnsOnlyFrom: number): void {
    composeModel(
      pose,
      this.steps,
      this.pairs.length >> 1,
      4 * TRANSFORM_SIZE * Math.max(turnsOnlyFrom, this.unscaledFrom),
    );
  }

  /** The address of a layer's mask, or 0 for none. */
  maskAddress(mask: ArrayLike<number> | undefined): number {
    if (!mask) return 0;
    this.mask.set(mask);
    return this.mask.byteOffset;
  }
}

export const workspaceOf = memoize((skeleton: Skeleton): Workspace => new Workspace(skeleton));
