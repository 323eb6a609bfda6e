import { orientationOf } from '../../base/math/matrix.ts';
import { invert, multiply, type Quat } from '../../base/math/quaternion.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { restMatrices } from './forward.ts';
import type { Poser } from './poser.ts';

/** How a bone has turned from rest, in stage space. */
export function turnFromRest(poser: Poser, bone: number): Quat {
  return multiply(poser.rotation(bone), invert(orientationOf(restMatrices(poser.rig), bone)));
}

/** The rotation in stage space of a bone that has made this turn from rest. */
export function turnedFromRest(rig: Rig, bone: number, turn: Quat): Quat {
  return multiply(turn, orientationOf(restMatrices(rig), bone));
}
