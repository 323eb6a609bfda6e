import { multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { pitchBy, tilted } from '../../base/math/stageTurns.ts';
import { aimLimb } from '../../evaluate/kinematics/inverse.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { outward } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';

/** In degrees: the upper arm forward from hanging and away from the body, the elbow's bend, and its turn inward. */
export interface ArmPose {
  readonly forward: number;
  readonly outward: number;
  readonly elbow: number;
  readonly inward: number;
}

/** Poses an arm, whatever its rest pose. The angles are from `chest`, the turn of what carries it. */
export function placeArm(
  poser: Poser,
  arm: Limb,
  pose: ArmPose,
  chest: Quat = turnFromRest(poser, poser.rig.bones[arm.bones[0]].parent),
): void {
  const shoulder = multiply(chest, tilted(-pose.forward, outward(arm) * pose.outward, -outward(arm) * pose.inward));
  const lower = rotate(multiply(shoulder, pitchBy(-pose.elbow)), [0, -1, 0]);
  aimLimb(poser, arm, rotate(shoulder, [0, -1, 0]), lower, rotate(shoulder, [-1, 0, 0]));
}
