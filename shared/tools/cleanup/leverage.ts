import { COUNTS_PER_DEGREE } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { standingHeight } from '../../evaluate/boneShapes.ts';
import { longestBranches } from '../../evaluate/kinematics/longestBranches.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { hasEndBone } from '../../model/rig/limb.ts';
import type { Rig } from '../../model/rig/rig.ts';

/** A person's, in metres. */
const HEIGHT = 1.8;
/** How far a person's skull, hand or toe goes on past its joint, in metres. */
const BEYOND = { head: 0.3, other: 0.08 };
const MAX_LEVER = 1;
/** Less than a foot's length, since it slaps down at every step. */
const FOOT_LEVER = 0.1;

/**
 * For each channel, how far one count moves the farthest part that it carries, in mm on a figure of a person's height.
 * That is what the eye sees: 3° at the hips is as much as 30° at a knuckle. 0 for a channel that scales or moves nothing.
 */
export const leverageOf = memoize((rig: Rig): readonly number[] =>
  rig.channels.map(({ bone, kind }) => {
    if (bone < 0 || kind === 'scale') return 0;
    const toPerson = HEIGHT / standingHeight(rig);
    if (kind === 'move') return rig.millimetresPerCount * toPerson;
    const { head, neck } = rolesOf(rig);
    const beyond = bone === head || neck.includes(bone) ? BEYOND.head : BEYOND.other;
    const isFoot = rig.limbs.some((limb) => limb.kind === 'leg' && limb.end === bone && hasEndBone(limb));
    const lever = isFoot ? FOOT_LEVER : Math.min(longestBranches(rig)[bone].length * toPerson + beyond, MAX_LEVER);
    return (1000 * lever * Math.PI) / 180 / COUNTS_PER_DEGREE;
  }),
);
