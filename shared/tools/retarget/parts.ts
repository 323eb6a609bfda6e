import { limbRoles } from '../../evaluate/kinematics/roles.ts';
import { hasEndBone } from '../../model/rig/limb.ts';
import { lineage } from '../../model/rig/structure.ts';
import { digitsOf, leaderOf } from './fingers.ts';
import type { Match } from './match.ts';
import { neckOf, spineOf } from './trunk.ts';
import { placesInChain } from './turns.ts';

/** For each of the target's bones that follows one, the source's bone that does most to move it. */
function leadersOf({ from, to, pairs }: Match): Map<number, number> {
  const leaders = new Map<number, number>([
    [to.mover, from.mover],
    [to.hub, from.hub],
  ]);
  const share = (theirs: readonly number[], ours: readonly number[], first = 0): void => {
    for (const [index, place] of placesInChain(from.rig, theirs, to.rig, ours).entries()) {
      // Only a chain's first bone follows the other's first, so a list that leaves out the hips keeps the whole spine.
      const leader = index === 0 ? 0 : Math.min(Math.max(Math.round(place), 1), theirs.length - 1);
      if (index >= first) leaders.set(ours[index], theirs[leader]);
    }
  };
  share(spineOf(from), spineOf(to));
  share(neckOf(from), neckOf(to), 1);
  for (const pair of pairs) {
    leaders.set(pair.to.root, pair.from.root);
    share(pair.from.bones, pair.to.bones);
    for (const bone of [...(hasEndBone(pair.to) ? [pair.to.end] : []), ...pair.to.followers])
      leaders.set(bone, pair.from.end);
    const [theirToe, ourToe] = [limbRoles(from.rig, pair.from).toe, limbRoles(to.rig, pair.to).toe];
    if (theirToe >= 0 && ourToe >= 0) leaders.set(ourToe, theirToe);
    for (const digit of digitsOf(to.rig, pair.to)) {
      const leader = leaderOf(digit, digitsOf(from.rig, pair.from));
      if (leader) share(leader.bones, digit.bones);
    }
  }
  return leaders;
}

/** The target's bone that follows one of the source's, or else the nearest above it that is followed. */
export function followerOf(match: Match, bone: number): number {
  const followers = new Map([...leadersOf(match)].reverse().map(([follower, leader]) => [leader, follower]));
  for (const { from, to } of match.pairs) followers.set(from.end, to.end);
  followers.set(match.from.chest, match.to.chest).set(match.from.pelvis, match.to.pelvis);
  return followers.get(lineage(match.from.rig, bone).find((each) => followers.has(each)) ?? -1) ?? match.to.mover;
}

/** A part list in the target's bones. */
export function matchedParts(match: Match, parts: readonly number[] | null): number[] | null {
  if (!parts) return null;
  const listed = new Set(parts);
  const known = leadersOf(match);
  // Any other bone goes with its parent, and those above the body with the body.
  const leaders: number[] = [];
  for (const [bone, { parent }] of match.to.rig.bones.entries())
    leaders.push(known.get(bone) ?? leaders[parent] ?? match.from.mover);
  const bones = leaders.flatMap((leader, bone) => (listed.has(leader) ? [bone] : []));
  return bones.length === match.to.rig.bones.length ? null : bones;
}
