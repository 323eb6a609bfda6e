import { ZERO } from '../../base/math/vector.ts';
import type { BonePoint, Limb, Rig } from './rig.ts';

/** The parts of a limb that say which bones it has. */
export type Chain = Pick<Limb, 'root' | 'bones' | 'end' | 'tip' | 'followers'>;

/** A chain that carries its own foot or hand, and has no clavicle. */
export function plainChain(bones: readonly number[], end: number): Chain {
  return { root: bones[0], bones, end, tip: { bone: end, point: ZERO }, followers: [] };
}

/** Whether the foot or hand is a bone of its own, which can turn while the chain stays. */
export function hasEndBone({ bones, end }: Chain): boolean {
  return !bones.includes(end);
}

/** Whether the foot or hand hangs elsewhere in the hierarchy, so that bending the chain does not move it. */
export function isDetached({ tip, end }: Chain): boolean {
  return tip.bone !== end;
}

/** The point that a goal places: the origin of the foot or hand, or the tip of a limb that has none. */
export function endPoint(limb: Chain): BonePoint {
  return isDetached(limb) ? { bone: limb.end, point: ZERO } : limb.tip;
}

/** The hip or shoulder, each joint below it, and the tip. */
export function jointPoints({ bones, tip }: Chain): BonePoint[] {
  return [...bones.map((bone) => ({ bone, point: ZERO })), tip];
}

/** The bone that starts at the knee or elbow. A limb of one bone gives that bone. */
export function kneeOf({ bones }: Chain): number {
  return bones[Math.min(1, bones.length - 1)];
}

/** The chain and then its end, with no bone twice. */
export function bonesToEnd(limb: Chain): number[] {
  return hasEndBone(limb) ? [...limb.bones, limb.end] : [...limb.bones];
}

export function limbsOfKind(rig: Rig, kind: Limb['kind']): Limb[] {
  return rig.limbs.filter((limb) => limb.kind === kind);
}

/** The sign of X on a limb's side of the stage. */
export function outward({ side }: Limb): number {
  return side === 'left' ? 1 : side === 'right' ? -1 : 0;
}
