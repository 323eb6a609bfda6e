import { fromAxisAngle, IDENTITY, invert, type Quat, rotate } from '@manikin/shared/base/math/quaternion';
import { range } from '@manikin/shared/base/math/scalar';
import { AXES, normalize, ONE, type Vec3, ZERO } from '@manikin/shared/base/math/vector';
import { moveChannel, rotateChannel } from '@manikin/shared/model/rig/channel';
import { plainChain } from '@manikin/shared/model/rig/limb';
import type { Bone, Limb, MirrorPair, Rig, Side } from '@manikin/shared/model/rig/rig';

/**
 * A two-legged creature with a tail, which shares nothing with the classic figure: its rest poses are rotated, and its
 * rotation order is Z, Y, X. Each joint has three rotations, and the body three moves as well.
 */
export function madeUpRig(jointCount = 8): Rig {
  const bones: Bone[] = [];
  const add = (name: string, parent: number, translation: Vec3, pre: Quat): number =>
    bones.push({ name, parent, translation, pre, post: IDENTITY, scale: ONE }) - 1;
  const lean = fromAxisAngle([1, 0, 0], 0.3);
  add('Hips', -1, [0, 90, 0], lean);
  const limbs = (['left', 'right'] as const).map((side: Side): Limb => {
    const outward = side === 'left' ? 1 : -1;
    const splay = fromAxisAngle(normalize([1, outward, 2 * outward]), 0.4);
    const upper = add(`Thigh ${side}`, 0, [12 * outward, -5, 0], splay);
    const middle = add(`Shin ${side}`, upper, rotate(invert(splay), [0, -42, 14]), invert(splay));
    const end = add(`Foot ${side}`, middle, [0, -38, 10], invert(lean));
    const contacts = [-5, 15].map((forward) => ({ bone: end, point: [0, -2, forward] as const }));
    return { name: `${side} leg`, kind: 'leg', side, ...plainChain([upper, middle], end), bend: [0, 0, 1], contacts };
  });
  for (const index of range(jointCount - bones.length)) {
    add(`Tail ${index + 1}`, index === 0 ? 0 : bones.length - 1, [0, 0, -3], fromAxisAngle([1, 0, 0], 0.02));
  }
  const channels = [
    ...AXES.map((axis) => moveChannel(0, axis, 0.01)),
    ...bones.flatMap((_, bone) => AXES.toReversed().map((axis) => rotateChannel(bone, axis))),
  ];
  const mirror = channels.flatMap(({ bone, kind, axis }, right): MirrorPair[] => {
    if (bones[bone].name.endsWith('left')) return [];
    const left = bones[bone].name.endsWith('right') ? right - 9 : right;
    return [{ left, right, sign: (kind === 'rotate') === (axis === 0) ? 1 : -1 }];
  });
  return {
    id: `made-up-${jointCount}`,
    name: 'Made-up creature',
    bones,
    channels,
    mirror,
    limbs,
    body: 0,
    millimetresPerCount: 0.1,
    stage: { rotation: IDENTITY, metresPerUnit: 0.01, offset: ZERO },
    look: { kind: 'bones' },
  };
}
