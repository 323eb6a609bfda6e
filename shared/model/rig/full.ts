import { AXES } from '../../base/math/vector.ts';
import { idleChannel, moveChannel, rotateChannel } from './channel.ts';
import { CLASSIC_RIG } from './classic.ts';
import { figureRig, UNITS_PER_MILLIMETRE } from './figure.ts';
import type { Rig } from './rig.ts';

/** The mannequin with three axes on every part and a root that moves. Every classic channel has its equal here. */
export const FULL_RIG: Rig = figureRig(
  'full',
  'Full figure',
  [
    idleChannel('Undrawn offset'),
    moveChannel(0, 0, UNITS_PER_MILLIMETRE),
    moveChannel(0, 1, UNITS_PER_MILLIMETRE),
    { ...moveChannel(0, 2, UNITS_PER_MILLIMETRE), name: 'Height' },
    ...CLASSIC_RIG.bones.flatMap((_, bone) => AXES.map((axis) => rotateChannel(bone, axis))),
  ],
  { rightUpperArm: 'torso', leftUpperArm: 'torso', rightThigh: 'pelvis', leftThigh: 'pelvis' },
);
