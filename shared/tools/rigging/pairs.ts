import { range } from '../../base/math/scalar.ts';
import { distance, dot, mean, scale, subtract, UNIT_VECTORS, type Vec3 } from '../../base/math/vector.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { childrenOf, subtree } from '../../model/rig/structure.ts';
import { sizeOf } from './skeleton.ts';

export type BonePair = readonly [left: number, right: number];

/** "left" anywhere, or an L that starts a word or ends one in camel case: thigh_l, Thigh.L, LHip, lfemur, handL. */
const LEFT_MARKS = /left|Left|LEFT|(?<![A-Za-z])[lL]|(?<=[a-z])L(?![a-z])/g;

/** What a left bone's partner might be called, in lower case. */
function rightNames(name: string): string[] {
  return [...name.matchAll(LEFT_MARKS)].map(({ 0: mark, index }) =>
    (name.slice(0, index) + (mark.length > 1 ? 'right' : 'r') + name.slice(index + mark.length)).toLowerCase(),
  );
}

/** Pairs whose names say which is the left. */
export function pairsByName({ bones }: Rig): BonePair[] {
  const pairs: BonePair[] = [];
  const paired = new Set<number>();
  // Some exporters end every name with a running number: LeftHand_011, RightHand_08.
  for (const names of [bones.map(({ name }) => name), bones.map(({ name }) => name.replace(/_\d+(?= End$|$)/, ''))]) {
    const free = range(bones.length).filter((bone) => !paired.has(bone));
    for (const left of free) {
      const wanted = rightNames(names[left]);
      if (paired.has(left) || wanted.length === 0) continue;
      const right = free.find((bone) => !paired.has(bone) && wanted.includes(names[bone].toLowerCase()));
      if (right === undefined) continue;
      pairs.push([left, right]);
      paired.add(left).add(right);
    }
  }
  return pairs;
}

/**
 * Adds to `known` the branches that have the same build and mirror each other at rest. Of each pair added, the first is
 * the farther along `sideways`, a unit vector.
 */
export function pairsByShape(rig: Rig, sideways: Vec3, known: readonly BonePair[] = []): BonePair[] {
  const at = restOrigins(rig);
  const children = childrenOf(rig.bones);
  const branches = rig.bones.map((_, bone) => subtree(rig, bone));
  const centres = branches.map((branch) => mean(branch.map((bone) => at[bone])));
  const least = 0.01 * sizeOf(at);
  const pairs = [...known];
  const paired = new Set(known.flat());

  const match = (leftParent: number, rightParent: number): void => {
    const plane = dot(mean([at[leftParent], at[rightParent]]), sideways);
    for (const left of children[leftParent]) {
      const out = dot(centres[left], sideways) - plane;
      if (paired.has(left) || (leftParent === rightParent && out <= least)) continue;
      const image = subtract(centres[left], scale(sideways, 2 * out));
      const gap = (right: number): number => distance(centres[right], image);
      const [right] = children[rightParent]
        .filter((bone) => bone !== left && !paired.has(bone) && branches[bone].length === branches[left].length)
        .sort((a, b) => gap(a) - gap(b));
      if (right === undefined || (leftParent === rightParent && gap(right) > 0.75 * out)) continue;
      pairs.push([left, right]);
      paired.add(left).add(right);
    }
  };
  // Parents come first, so each pair is known by the time that its children are looked at.
  for (const bone of range(rig.bones.length)) {
    const pair = paired.has(bone) ? pairs.find(([left]) => left === bone) : [bone, bone];
    if (pair) match(pair[0], pair[1]);
  }
  return pairs.sort((a, b) => a[0] - b[0]);
}

/** The axis across which most bones find a partner. */
export function symmetryAxis(rig: Rig): Vec3 {
  const counts = UNIT_VECTORS.map((axis) => pairsByShape(rig, axis).length);
  return UNIT_VECTORS[counts.indexOf(Math.max(...counts))];
}
