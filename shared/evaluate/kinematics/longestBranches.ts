import { distance } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { restOrigins } from './forward.ts';

/** For each bone, the child that leads farthest, or −1, and the length of that path. */
export const longestBranches = memoize((rig: Rig): readonly { readonly next: number; readonly length: number }[] => {
  const at = restOrigins(rig);
  const paths = rig.bones.map(() => ({ next: -1, length: 0 }));
  for (let bone = rig.bones.length - 1; bone >= 0; bone--) {
    const { parent } = rig.bones[bone];
    if (parent < 0) continue;
    const length = paths[bone].length + distance(at[bone], at[parent]);
    if (length >= paths[parent].length) paths[parent] = { next: bone, length };
  }
  return paths;
});

/** A bone and its longest path down to a leaf. */
export function chainFrom(rig: Rig, first: number): number[] {
  const chain: number[] = [];
  for (let bone = first; bone >= 0; bone = longestBranches(rig)[bone].next) chain.push(bone);
  return chain;
}
