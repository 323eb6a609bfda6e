import { angleBetween, IDENTITY, invert, multiply, type Quat } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { FINGER_NAMES } from '../../evaluate/kinematics/roles.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import type { ChannelValues, Limb, PoseValues, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, pickValues } from '../../model/rig/structure.ts';
import { closedTurn, type Digit, digitsOf } from '../retarget/fingers.ts';
import { setTurn } from '../retarget/turns.ts';

/** How far each finger is closed, from the thumb to the little one: 0 as it was modelled, 1 in a fist. */
export type HandShape = readonly number[];

export const HAND_SHAPES = {
  Open: [0, 0, 0, 0, 0],
  Relaxed: [0.15, 0.18, 0.23, 0.28, 0.33],
  Grip: [0.7, 0.62, 0.66, 0.7, 0.72],
  Fist: [1, 1, 1, 1, 1],
  Point: [0.9, 0, 1, 1, 1],
  'Thumb up': [0, 1, 1, 1, 1],
} as const satisfies Record<string, HandShape>;

export function evenCurl(share: number): HandShape {
  return FINGER_NAMES.map(() => share);
}

function fingerChannels(rig: Rig, arm: Limb): number[] {
  return digitsOf(rig, arm).flatMap(({ bones }) => bones.flatMap((bone) => channelsOfKind(rig, bone, 'rotate')));
}

/** The arms whose fingers can bend. */
export function handsOf(rig: Rig): Limb[] {
  return limbsOfKind(rig, 'arm').filter((arm) => fingerChannels(rig, arm).length > 0);
}

/** The values of a hand's fingers in a shape. They do not depend on the rest of the pose. */
export function shapedHand(rig: Rig, arm: Limb, shape: HandShape): ChannelValues {
  const poser = new Poser(rig);
  for (const digit of digitsOf(rig, arm)) {
    let turn: Quat = IDENTITY;
    for (const [joint, bone] of digit.bones.entries()) {
      turn = multiply(turn, closedTurn(digit, joint, shape[FINGER_NAMES.indexOf(digit.name)]));
      setTurn(poser, bone, turn);
    }
  }
  return pickValues(poser.values, fingerChannels(rig, arm));
}

/** The even curl, in whole hundredths of a fist, that bends the fingers as much in all as a pose does. */
export function curlOf(rig: Rig, arm: Limb, values: PoseValues): number {
  const poser = new Poser(rig, values);
  const bending = digitsOf(rig, arm).flatMap((digit) =>
    [...digit.bones.entries()]
      .filter(([, bone]) => channelsOfKind(rig, bone, 'rotate').length > 0)
      .map(([joint, bone]) => ({ digit, joint, bone })),
  );
  const total = (turnOf: (each: { digit: Digit; joint: number; bone: number }) => Quat): number =>
    bending.reduce((sum, each) => sum + angleBetween(turnOf(each), IDENTITY), 0);
  const bent = total(({ bone }) =>
    multiply(invert(turnFromRest(poser, rig.bones[bone].parent)), turnFromRest(poser, bone)),
  );
  const misses = range(101).map((percent) =>
    Math.abs(total(({ digit, joint }) => closedTurn(digit, joint, percent / 100)) - bent),
  );
  return misses.indexOf(Math.min(...misses)) / 100;
}
