import type { Axis } from '../../base/math/vector.ts';
import { idleChannel, moveChannel, rotateChannel } from './channel.ts';
import { figureBone, figureRig, UNITS_PER_MILLIMETRE } from './figure.ts';
import type { Rig } from './rig.ts';

/** MANEDIT's twelve angle pairs, in file order. Each turns its part about X, then about the axis given. */
export const JOINT_PAIRS: readonly (readonly [part: string, secondAxis: Axis])[] = [
  ['body', 1],
  ['rightUpperArm', 1],
  ['rightForearm', 1],
  ['rightThigh', 1],
  ['rightShin', 1],
  ['rightFoot', 2],
  ['leftUpperArm', 1],
  ['leftForearm', 1],
  ['leftThigh', 1],
  ['leftShin', 1],
  ['leftFoot', 2],
  ['weapon', 2],
];

const [bodyPair, ...partPairs] = JOINT_PAIRS.map(([part, secondAxis]) => [
  rotateChannel(figureBone(part), 0),
  rotateChannel(figureBone(part), secondAxis),
]);

/** MANEDIT's figure: the rig of `.ROT` files. */
export const CLASSIC_RIG: Rig = figureRig('classic', 'Classic figure', [
  idleChannel('Undrawn offset'),
  { ...moveChannel(0, 2, UNITS_PER_MILLIMETRE), name: 'Height' },
  ...bodyPair,
  // Files list the yaw before pair 0, but it is the body's innermost rotation.
  { ...rotateChannel(0, 2), name: 'Yaw' },
  ...partPairs.flat(),
]);

export function isClassic(rig: Rig): boolean {
  return rig.id === CLASSIC_RIG.id;
}
