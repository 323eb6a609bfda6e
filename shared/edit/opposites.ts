import type { Rig } from '../model/rig/rig.ts';
import { jointOf, oppositeBone, subtree } from '../model/rig/structure.ts';

/** An index into the rig's limbs. A limb with no partner is its own opposite. */
export function oppositeLimb(rig: Rig, limb: number): number {
  const upper = oppositeBone(rig, rig.limbs[limb].bones[0]);
  const opposite = rig.limbs.findIndex((each) => each.bones[0] === upper);
  return opposite < 0 ? limb : opposite;
}

/** A bone with no channels, such as the classic figure's hand, has the same place below the opposite joint. */
export function oppositePart(rig: Rig, bone: number): number {
  const joint = jointOf(rig, bone);
  return joint < 0 ? bone : (subtree(rig, oppositeBone(rig, joint))[subtree(rig, joint).indexOf(bone)] ?? bone);
}
