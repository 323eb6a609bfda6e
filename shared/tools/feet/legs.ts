import { InputError } from '../../base/errors.ts';
import { memoize } from '../../base/memoize.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { bonesOfContact } from '../../model/rig/skin.ts';
import { channelsOfBones, withAncestors } from '../../model/rig/structure.ts';

/** The classic figure's leg from hip to ankle, in metres. Lengths that suit it are scaled for other rigs. */
export const HUMAN_REACH = 849 / 1024;

/** The limbs that can stand on the floor. */
export const legsOf = memoize((rig: Rig): readonly Limb[] => rig.limbs.filter(({ contacts }) => contacts.length > 0));

/** @throws InputError for a rig with no feet. */
export function requireLegs(rig: Rig): readonly Limb[] {
  if (legsOf(rig).length === 0) throw new InputError(`"${rig.name}" has no legs to stand on.`);
  return legsOf(rig);
}

/** How large a rig is beside a person, by the length of its legs. */
export const sizeOf = memoize((rig: Rig): number => {
  const reaches = legsOf(rig).map((leg) => limbShape(rig, leg).reach);
  return reaches.length === 0 ? 1 : Math.max(...reaches) / HUMAN_REACH;
});

/** The channels that can move a sole. */
export const soleChannels = memoize((rig: Rig): readonly number[] => {
  const bones = legsOf(rig).flatMap(({ contacts }) => contacts.flatMap(bonesOfContact));
  return channelsOfBones(rig, withAncestors(rig, bones));
});
