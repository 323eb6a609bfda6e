import type { Rig } from '../../model/rig/rig.ts';

// Names are weak evidence: files call arms `Front_Leg`, and put `l-thigh` on the right. They only tip a close balance.

export const NAMES = {
  leg: /leg|thigh|femur|knee|calf|shin|ankle|foot/i,
  wing: /wing/i,
  tail: /tail/i,
  head: /head/i,
  hand: /hand(?!le)|wrist/i,
  elbow: /fore_?arm|lower_?arm|elbow|radius/i,
  twist: /twist|roll/i,
  control: /(?<![a-z])(ik|mch|pole|ctrl|control|target|effector)(?![a-z])/i,
} as const;

export function isNamed({ bones }: Rig, some: readonly number[], as: keyof typeof NAMES): boolean {
  return some.some((bone) => NAMES[as].test(bones[bone].name));
}

/** "left" anywhere, or an L that starts a word or ends one in camel case: thigh_l, Thigh.L, LHip, lfemur, handL. */
const LEFT_MARKS = /left|Left|LEFT|(?<![A-Za-z])[lL]|(?<=[a-z])L(?![a-z])/g;

/** For each bone that is named as a left one, the bone named as its right. */
export function rightByName({ bones }: Rig): Map<number, number> {
  const partners = new Map<number, number>();
  // Some exporters end every name with a running number: LeftHand_011, RightHand_08.
  for (const names of [bones.map(({ name }) => name.replace(/_\d+(?= End$|$)/, '')), bones.map(({ name }) => name)]) {
    const byName = new Map(names.map((name, bone) => [name.toLowerCase(), bone]));
    for (const [left, name] of names.entries()) {
      for (const { 0: mark, index } of name.matchAll(LEFT_MARKS)) {
        const other = name.slice(0, index) + (mark.length > 1 ? 'right' : 'r') + name.slice(index + mark.length);
        const right = byName.get(other.toLowerCase());
        if (right !== undefined) partners.set(left, right);
      }
    }
  }
  return partners;
}
