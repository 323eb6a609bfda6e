import { IDENTITY } from '../../base/math/quaternion.ts';
import { ONE, subtract, type Vec3, ZERO } from '../../base/math/vector.ts';
import { plainChain } from './limb.ts';
import type { Bone, Channel, Limb, MirrorPair, Rig, Side } from './rig.ts';

// What the two built-in rigs have in common. Their space is MANEDIT's: +X right, +Y forward, +Z up, in 1/1024 m.

/** Figure units in one stored millimetre, as MANEDIT converts them. */
export const UNITS_PER_MILLIMETRE = 1048 / 1024;

type Part = readonly [name: string, parent: string, offset: Vec3];

function armParts(side: Side, outward: number): Part[] {
  return [
    [`${side}UpperArm`, 'body', [204 * outward, 0, 1413]],
    [`${side}Forearm`, `${side}UpperArm`, [0, 0, -327]],
    [`${side}Hand`, `${side}Forearm`, [0, 0, -245]],
  ];
}

function legParts(side: Side, outward: number): Part[] {
  return [
    [`${side}Thigh`, 'body', [81 * outward, 0, 993]],
    [`${side}Shin`, `${side}Thigh`, [0, 0, -471]],
    [`${side}Foot`, `${side}Shin`, [0, 0, -378]],
    [`${side}Toe`, `${side}Foot`, [0, 122, -143]],
  ];
}

/** The body frame, then MANEDIT's 19 parts in its order. */
const PARTS: readonly Part[] = [
  ['body', '', ZERO],
  ['pelvis', 'body', [0, 0, 993]],
  ['torso', 'pelvis', [0, 0, 92]],
  ['neck', 'torso', [0, 0, 327]],
  ['head', 'neck', [0, 0, 153]],
  ...armParts('right', 1),
  ['weapon', 'rightHand', [-20, -20, -81]],
  ...armParts('left', -1),
  ...legParts('right', 1),
  ...legParts('left', -1),
];

/** A part's bone index, the same in both built-in rigs. */
export function figureBone(name: string): number {
  return PARTS.findIndex(([partName]) => partName === name);
}

function restOrigin(name: string): Vec3 {
  if (name === '') return ZERO;
  const [, parent, [x, y, z]] = PARTS[figureBone(name)];
  const origin = restOrigin(parent);
  return [origin[0] + x, origin[1] + y, origin[2] + z];
}

function figureLimbs(side: Side): Limb[] {
  const bone = (part: string): number => figureBone(side + part);
  const title = side === 'left' ? 'Left' : 'Right';
  const [arm, thigh, foot] = [bone('UpperArm'), bone('Thigh'), bone('Foot')];
  return [
    {
      name: `${title} arm`,
      kind: 'arm',
      side,
      ...plainChain([arm, bone('Forearm')], bone('Hand')),
      bend: [0, 0, -1],
      contacts: [],
    },
    {
      name: `${title} leg`,
      kind: 'leg',
      side,
      ...plainChain([thigh, bone('Shin')], foot),
      bend: [0, 0, 1],
      contacts: [
        { bone: foot, point: [0, -81, -143] },
        { bone: foot, point: [0, 122, -143] },
        { bone: bone('Toe'), point: [0, 102, 0] },
      ],
    },
  ];
}

/** Reflecting in X keeps turns about X and moves along Y and Z, and negates the rest. */
function figureMirror(channels: readonly Channel[]): MirrorPair[] {
  return channels.flatMap((channel, right): MirrorPair[] => {
    const name = PARTS[channel.bone]?.[0];
    if (name === undefined || name === 'weapon' || name.startsWith('left')) return [];
    const partner = figureBone(name.replace(/^right/, 'left'));
    const left = channels.findIndex(
      ({ bone, kind, axis }) => bone === partner && kind === channel.kind && axis === channel.axis,
    );
    return [{ left, right, sign: (channel.kind === 'rotate') === (channel.axis === 0) ? 1 : -1 }];
  });
}

/** `parents` hangs parts from other parts than MANEDIT does, leaving them where they are at rest. */
export function figureRig(
  id: string,
  name: string,
  channels: readonly Channel[],
  parents: Readonly<Record<string, string>> = {},
): Rig {
  const bones = PARTS.map(([part, originalParent]): Bone => {
    const parent = parents[part] ?? originalParent;
    const translation = subtract(restOrigin(part), restOrigin(parent));
    return { name: part, parent: figureBone(parent), translation, pre: IDENTITY, post: IDENTITY, scale: ONE };
  });
  return {
    id,
    name,
    bones,
    channels,
    mirror: figureMirror(channels),
    limbs: [...figureLimbs('right'), ...figureLimbs('left')],
    body: 0,
    head: figureBone('head'),
    millimetresPerCount: 1,
    // (x, y, z) becomes (−x, z, y).
    stage: { rotation: [0, Math.SQRT1_2, Math.SQRT1_2, 0], metresPerUnit: 1 / 1024, offset: ZERO },
    look: { kind: 'mannequin' },
  };
}
