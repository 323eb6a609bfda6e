import { joinBytes } from '../base/joinBytes.ts';
import { IDENTITY, normalizeQuat, type Quat, quatDot } from '../base/math/quaternion.ts';
import { ONE, ZERO } from '../base/math/vector.ts';
import { formatCount } from '../base/text.ts';
import { MAX_BONE_VALUE, MAX_BONES, SkeletonTag, skeletonIdentity } from '../runtime/clip/format.ts';
import { bytesOf } from '../runtime/clip/hash.ts';
import { subtreeEndsOf } from '../runtime/clip/skeleton.ts';
import { encodeUniqueNames } from './encodeNames.ts';
import { BuildError } from './refusal.ts';
import type { BoneSource } from './source.ts';
import { BONE_SOURCES, checkFields } from './sourceShapes.ts';
import { type Sections, writeContainer } from './writeContainer.ts';

export interface BuiltSkeleton {
  /** The contents of a `.skeleton` file. */
  readonly bytes: Uint8Array;
  /** For each source bone, its index in the built skeleton. */
  readonly order: readonly number[];
}

/** The source bones' indices in depth-first order, with siblings and roots as they were given. */
function depthFirst(bones: readonly BoneSource[]): number[] {
  const children = bones.map((): number[] => []);
  const pending: number[] = [];
  for (const [index, { name, parent }] of bones.entries()) {
    if (!Number.isInteger(parent) || parent < -1 || parent >= bones.length) {
      throw new BuildError('parent', `bone "${name}"`, `its parent, ${parent}, is neither a bone nor -1.`);
    }
    (parent < 0 ? pending : children[parent]).push(index);
  }
  const sorted = new Set<number>();
  pending.reverse();
  for (let bone = pending.pop(); bone !== undefined; bone = pending.pop()) {
    sorted.add(bone);
    for (const child of children[bone].reverse()) pending.push(child);
  }
  const stranded = bones.find((_, index) => !sorted.has(index));
  if (stranded) throw new BuildError('parent', `bone "${stranded.name}"`, 'its parents form a cycle.');
  return [...sorted];
}

function restOf({ name, translation = ZERO, rotation = IDENTITY, scale = ONE }: BoneSource): Float32Array {
  const rest = Float32Array.of(...translation, ...rotation, ...scale);
  if (!rest.every((value) => Math.abs(value) <= MAX_BONE_VALUE)) {
    throw new BuildError('value', `bone "${name}"`, 'its rest transform must be ten finite numbers within 2^64.');
  }
  const turn: Quat = [rest[3], rest[4], rest[5], rest[6]];
  if (quatDot(turn, turn) === 0) throw new BuildError('rotation', `bone "${name}"`, 'its rotation has no length.');
  rest.set(normalizeQuat(turn), 3);
  return rest;
}

/**
 * Builds a skeleton from bones in any order.
 * @throws BuildError with the reason and the bone.
 */
export function buildSkeleton(bones: readonly BoneSource[]): BuiltSkeleton {
  checkFields(BONE_SOURCES, bones, 'bones');
  if (bones.length < 1 || bones.length > MAX_BONES) {
    const cause = `it has ${formatCount(bones.length)} bones, and must have 1 to ${formatCount(MAX_BONES)}.`;
    throw new BuildError('limit', 'the skeleton', cause);
  }
  const { encoded, byHash } = encodeUniqueNames(
    bones.map(({ name }) => name),
    'bone',
  );
  const sorted = depthFirst(bones);
  const order = new Array<number>(bones.length);
  for (const [index, source] of sorted.entries()) order[source] = index;
  const parents = sorted.map((source) => order[bones[source].parent] ?? -1);
  const names = sorted.map((source) => encoded[source]);
  let nameEnd = 0;
  const nameRanges = names.flatMap(({ bytes }) => {
    nameEnd += bytes.length;
    return [nameEnd - bytes.length, bytes.length];
  });

  const sections: Sections = {
    [SkeletonTag.parents]: Int16Array.from(parents),
    [SkeletonTag.subtreeEnds]: Uint16Array.from(subtreeEndsOf(parents)),
    [SkeletonTag.rest]: joinBytes(sorted.map((source) => restOf(bones[source]))),
    [SkeletonTag.nameHashes]: BigUint64Array.from(names, ({ hash }) => hash),
    [SkeletonTag.hashOrder]: Uint16Array.from(byHash, (source) => order[source]),
    [SkeletonTag.nameRanges]: Uint32Array.from(nameRanges),
    [SkeletonTag.names]: joinBytes(names.map(({ bytes }) => bytes)),
  };
  const identity = skeletonIdentity(bones.length, (tag) => bytesOf(sections[tag]));
  return { bytes: writeContainer('skeleton', sections, identity), order };
}
