import type { RotationOrder } from '../../base/math/euler.ts';
import { IDENTITY, invert, multiply, shortestTurn } from '../../base/math/quaternion.ts';
import { AXES, mainAxis, nearestAxis, normalize, ONE, subtract, ZERO } from '../../base/math/vector.ts';
import { moveChannel, rotateChannel } from './channel.ts';
import {
  HUMAN_BONES,
  HUMAN_FRAMES,
  type HumanBone,
  humanBone,
  humanPoint,
  mirroredName,
  mirroredPlace,
  SOLE,
  sideOfName,
  soleBone,
  soleEdges,
} from './humanSkeleton.ts';
import { plainChain } from './limb.ts';
import type { Bone, Channel, Limb, MirrorPair, Rig, Side } from './rig.ts';

const MILLIMETRES_PER_COUNT = 0.1;
const HIPS = humanBone('Hips');

/** The channels turn about the stage's axes, tilted on a limb so that one lies along the bone, as an imported rig's do. */
function boneOf({ name, parent: parentName, head, tail }: HumanBone, index: number): Bone {
  const parent = humanBone(parentName);
  const direction = normalize(subtract(tail, head));
  const axes = sideOfName(name) ? shortestTurn(nearestAxis(direction), direction) : IDENTITY;
  return {
    name,
    parent,
    translation: parent < 0 ? ZERO : humanPoint(parent, head).point,
    pre: multiply(invert(HUMAN_FRAMES[parent] ?? IDENTITY), axes),
    post: multiply(invert(axes), HUMAN_FRAMES[index]),
    scale: ONE,
  };
}

/** A bone's usual swing comes first and its twist last, which keeps it far from gimbal lock. */
function rotationOrder({ name, head, tail }: HumanBone): RotationOrder {
  if (name === 'Hips') return [1, 0, 2];
  if (name.endsWith('UpperArm')) return [2, 0, 1];
  const along = mainAxis(subtract(tail, head));
  if (along === 0) return [1, 2, 0];
  return along === 1 ? [0, 2, 1] : [0, 1, 2];
}

/** Root has none: only the path moves it. */
const CHANNELS: readonly Channel[] = [
  ...AXES.map((axis) => moveChannel(HIPS, axis, MILLIMETRES_PER_COUNT / 1000)),
  ...HUMAN_BONES.flatMap((each, bone) =>
    bone < HIPS ? [] : rotationOrder(each).map((axis) => rotateChannel(bone, axis)),
  ),
];

/** Reflecting in X keeps turns about X and moves along Y and Z, and negates the rest. */
const MIRROR: readonly MirrorPair[] = CHANNELS.flatMap(({ bone, kind, axis }, left): MirrorPair[] => {
  const { name } = HUMAN_BONES[bone];
  if (sideOfName(name) === 'right') return [];
  const partner = humanBone(mirroredName(name));
  const right = CHANNELS.findIndex((other) => other.bone === partner && other.kind === kind && other.axis === axis);
  return [{ left, right, sign: (kind === 'rotate') === (axis === 0) ? 1 : -1 }];
});

function limbsOf(side: Side): Limb[] {
  const title = side === 'left' ? 'Left' : 'Right';
  const bone = (part: string): number => humanBone(title + part);
  // The first and the last give the foot its direction, so they are the two nearest to its middle line.
  const contacts = SOLE.flatMap(soleEdges).map((place) =>
    side === 'left'
      ? humanPoint(humanBone(soleBone(place)), place)
      : humanPoint(humanBone(mirroredName(soleBone(place))), mirroredPlace(place)),
  );
  return [
    {
      name: `${title} arm`,
      kind: 'arm',
      side,
      ...plainChain([bone('UpperArm'), bone('LowerArm')], bone('Hand')),
      root: bone('Shoulder'),
      bend: [0, 0, -1],
      contacts: [],
    },
    {
      name: `${title} leg`,
      kind: 'leg',
      side,
      ...plainChain([bone('UpperLeg'), bone('LowerLeg')], bone('Foot')),
      bend: [0, 0, 1],
      contacts: [contacts[1], contacts[0], ...contacts.slice(2)],
    },
  ];
}

/**
 * A person 1.8 m tall in a T-pose, with the skeleton that engines map to their humanoids. Its space is the stage's.
 * Projects name it by its id alone, so its bones and channels must never change.
 */
export const HUMAN_RIG: Rig = {
  id: 'human',
  name: 'Human',
  bones: HUMAN_BONES.map(boneOf),
  channels: CHANNELS,
  mirror: MIRROR,
  limbs: [...limbsOf('right'), ...limbsOf('left')],
  body: HIPS,
  head: humanBone('Head'),
  millimetresPerCount: MILLIMETRES_PER_COUNT,
  stage: { rotation: IDENTITY, metresPerUnit: 1, offset: ZERO },
  look: { kind: 'human' },
};
