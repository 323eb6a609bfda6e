import type { Bytes } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import type { Transform } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { checkStoredValue, LAYOUT, TRANSFORM_SIZE, transformAt } from './channel.ts';
import { Container, type Section } from './container.ts';
import { HeaderField, MAX_BONES, NO_PARENT, SkeletonTag, skeletonIdentity } from './format.ts';
import { NameReader } from './names.ts';

/** A bone's name, or its index in the built skeleton. */
export type BoneRef = string | number;

/** Bones in depth-first order, so that a bone's descendants follow it directly. Never write to its arrays. */
export interface Skeleton {
  /** A hash of the names, parents and rest pose. Clips record it, and refuse any other skeleton. */
  readonly identity: bigint;
  readonly boneCount: number;
  readonly names: readonly string[];
  /** −1 for a root. */
  readonly parents: Int32Array;
  /** For each bone, the index after its last descendant. */
  readonly subtreeEnds: Int32Array;
  /** Ten floats a bone, laid out as a pose's `locals`. */
  readonly rest: Float32Array;
  /** The bone's index, or −1 if there is no such bone. */
  findBone(bone: BoneRef): number;
  getRest(bone: BoneRef): Transform;
}

export function requireBone(skeleton: Skeleton, bone: BoneRef): number {
  const index = skeleton.findBone(bone);
  if (index < 0) throw new InputError(`The skeleton has no bone ${JSON.stringify(bone)}.`);
  return index;
}

/** Of bones in depth-first order. */
export function subtreeEndsOf(parents: ArrayLike<number>): Int32Array {
  const ends = Int32Array.from(parents, (_, bone) => bone + 1);
  for (let bone = parents.length - 1; bone >= 0; bone--) {
    if (parents[bone] >= 0) ends[parents[bone]] = Math.max(ends[parents[bone]], ends[bone]);
  }
  return ends;
}

function readParents(section: Section, boneCount: number): Int32Array {
  const parents = new Int32Array(boneCount);
  for (let bone = 0; bone < boneCount; bone++) {
    const parent = section.u16(bone * 2) === NO_PARENT ? -1 : section.u16(bone * 2);
    let ancestor = bone - 1;
    while (ancestor > parent) ancestor = parents[ancestor];
    if (ancestor !== parent) section.refuse(bone * 2, `bone ${bone} is not in depth-first order.`);
    parents[bone] = parent;
  }
  return parents;
}

function readRest(section: Section): Float32Array {
  const rest = section.floats();
  for (let at = 0; at < rest.length; at += TRANSFORM_SIZE) {
    for (const { offset, width } of Object.values(LAYOUT)) checkStoredValue(section, rest, at + offset, width);
  }
  return rest;
}

function readNames(container: Container, boneCount: number): string[] {
  const hashes = container.take(SkeletonTag.nameHashes, boneCount * 8);
  const order = container.take(SkeletonTag.hashOrder, boneCount * 2);
  const ranges = container.take(SkeletonTag.nameRanges, boneCount * 8);
  const reader = new NameReader(container.take(SkeletonTag.names));
  const names = range(boneCount).map((bone) => reader.read(ranges, bone * 8, hashes, bone * 8));
  reader.finish();
  let previous = -1n;
  for (let at = 0; at < boneCount * 2; at += 2) {
    const bone = order.u16(at);
    if (bone >= boneCount || hashes.u64(bone * 8) <= previous) order.refuse(at, 'the name index is out of order.');
    previous = hashes.u64(bone * 8);
  }
  return names;
}

/**
 * Checks and opens the bytes of a `.skeleton` file.
 * @throws BuiltFileError with the offset of the first bad byte.
 */
export function openSkeleton(bytes: Bytes, fileName = 'skeleton'): Skeleton {
  const container = new Container(bytes, fileName, 'skeleton');
  const boneCount = container.take(SkeletonTag.parents).bytes.length >>> 1;
  if (boneCount < 1 || boneCount > MAX_BONES) {
    container.file.refuse(HeaderField.sectionCount, `a skeleton has 1 to ${MAX_BONES} bones, not ${boneCount}.`);
  }
  const parents = readParents(container.take(SkeletonTag.parents, boneCount * 2), boneCount);
  const subtreeEnds = subtreeEndsOf(parents);
  const storedEnds = container.take(SkeletonTag.subtreeEnds, boneCount * 2);
  const wrongEnd = subtreeEnds.findIndex((end, bone) => storedEnds.u16(bone * 2) !== end);
  if (wrongEnd >= 0) storedEnds.refuse(wrongEnd * 2, `bone ${wrongEnd}'s subtree does not match the parents.`);
  const rest = readRest(container.take(SkeletonTag.rest, boneCount * TRANSFORM_SIZE * 4));
  const names = readNames(container, boneCount);
  const identity = skeletonIdentity(boneCount, (tag) => container.take(tag).bytes);
  container.finish(identity);

  const indices = new Map(names.map((name, bone) => [name, bone]));
  const skeleton: Skeleton = {
    identity,
    boneCount,
    names,
    parents,
    subtreeEnds,
    rest,
    findBone(bone): number {
      if (typeof bone === 'string') return indices.get(bone) ?? -1;
      return Number.isInteger(bone) && bone >= 0 && bone < boneCount ? bone : -1;
    },
    getRest: (bone) => transformAt(rest, requireBone(skeleton, bone)),
  };
  return skeleton;
}
