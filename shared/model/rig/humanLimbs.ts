import { lerp } from '../../base/math/scalar.ts';
import { distance, dot, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { DIGITS, type Digit, digitBones, HUMAN_BONES, humanBone, SOLE, soleBone, soleEdges } from './humanSkeleton.ts';
import type { Finish } from './mannequin.ts';
import { type Binding, ball, between, loft, type Ring, rigid, type Section, type Shell, tube } from './shell.ts';

// The built-in human's left arm and leg, in mm. Rigid shells meet over balls, so that no joint collapses in any pose.

const LIMB_SIDES = 10;
const BALL_SIDES = 8;
const DIGIT_SIDES = 6;

function part(bone: string, finish: Finish, sections: readonly Section[], sides = LIMB_SIDES): Shell {
  const { head, tail } = HUMAN_BONES[humanBone(bone)];
  return loft(tube(head, tail, sides, sections), finish, rigid(bone));
}

function joint(bone: string, radius: number): Shell {
  return part(bone, 'joint', ball(radius), BALL_SIDES);
}

/** The radius of each digit at its root, at its two knuckles, and near its tip. */
const DIGIT_RADII: Readonly<Record<Digit, readonly number[]>> = {
  Thumb: [20, 14.5, 12, 10],
  Index: [12, 11, 10, 8.5],
  Middle: [12, 11.5, 10, 8.5],
  Ring: [11.5, 11, 9.5, 8],
  Little: [10.5, 9.5, 8.5, 7.5],
};

/** One tube, whose ring at each knuckle goes halfway with either bone. */
function digit(name: Digit): Shell {
  const names = digitBones(name);
  const bones = names.map((each) => HUMAN_BONES[humanBone(each)]);
  const [{ head }, , { tail }] = bones;
  const [radii, reach] = [DIGIT_RADII[name], distance(head, tail)];
  const knuckles = bones.map((bone) => distance(head, bone.head));
  const round = (along: number, radius: number): Section => [along, radius, radius, radius, radius];
  const sections = [
    round(-8, 0.7 * radii[0]),
    ...knuckles.map((along, at) => round(along + (at === 0 ? 6 : 0), radii[at])),
    round(reach - 6, radii[3]),
    round(reach, 0.5 * radii[3]),
  ];
  const axis = normalize(subtract(tail, head));
  return loft(tube(head, tail, DIGIT_SIDES, sections), 'left', (place) => {
    const along = dot(subtract(place, head), axis);
    const at = knuckles.findLastIndex((knuckle) => along > knuckle - 9);
    return between(names[at - 1] ?? 'LeftHand', names[at], along, knuckles[at] - 8, knuckles[at] + 8);
  });
}

/** For each section of the sole, the height of the foot over it, and the share of its width that is left at the top. */
// biome-ignore format: a table of shapes
const UPPERS: readonly (readonly [height: number, topWidth: number])[] = [
  [52, 0.7], [78, 0.7], [88, 0.72], [68, 0.52], [43, 0.62], [33, 0.62], [22, 0.6],
];
const SOLE_THICKNESS = 11;

function foot(): Shell {
  const rings = SOLE.map((section, at): Ring => {
    const [[inner, lift, z], [outer]] = soleEdges(section);
    const [height, topWidth] = UPPERS[at];
    const side = (edge: number, outward: number): Vec3[] => [
      [edge, lift, z],
      [edge + 2 * outward, lift + SOLE_THICKNESS, z],
      [edge + outward, lerp(lift + SOLE_THICKNESS, height, 0.55), z],
      [lerp((inner + outer) / 2, edge, topWidth), height, z],
    ];
    return [...side(outer, 1), ...side(inner, -1).reverse()];
  });
  const [, , ballAt] = HUMAN_BONES[humanBone('LeftToes')].head;
  const bind = (place: Vec3): Binding =>
    place[2] === ballAt && place[1] > 0 ? ['LeftFoot', 'LeftToes', 0.5] : rigid(soleBone(place))(place);
  return loft(rings, (_, around) => (around === 0 || around > 5 ? 'joint' : 'left'), bind);
}

// biome-ignore format: a table of shapes
export function leftLimbShells(): Shell[] {
  return [
    joint('LeftUpperArm', 52),
    part('LeftUpperArm', 'left', [
      [-30, 34, 34, 36, 26, 0, -14], [-4, 55, 55, 58, 42, 0, -12], [48, 60, 60, 63, 48], [112, 48, 52, 49, 45],
      [172, 51, 49, 44, 43], [236, 41, 41, 38, 37], [268, 34, 36, 35, 34, -10],
    ]),
    joint('LeftLowerArm', 36),
    part('LeftLowerArm', 'left', [
      [18, 34, 36, 35, 34, 10], [70, 46, 44, 42, 41], [140, 38, 37, 33, 33], [212, 29, 29, 23, 23], [243, 28, 28, 21, 21],
    ]),
    joint('LeftHand', 23),
    part('LeftHand', 'left', [[9, 27, 27, 17, 17], [38, 42, 42, 19, 22], [78, 48, 46, 16, 16, 4], [95, 46, 44, 12, 12, 6]], 8),
    ...DIGITS.map(digit),
    joint('LeftUpperLeg', 72),
    part('LeftUpperLeg', 'left', [
      [26, 66, 66, 66, 56, 0, -52], [46, 84, 84, 82, 72, 0, -50], [130, 94, 86, 86, 80, 0, -14], [235, 85, 74, 76, 68],
      [340, 66, 58, 58, 58], [402, 54, 46, 50, 50, 16],
    ]),
    joint('LeftLowerLeg', 50),
    part('LeftLowerLeg', 'left', [
      [24, 52, 46, 48, 48, -18], [70, 51, 62, 54, 53], [135, 49, 78, 61, 60], [215, 43, 62, 51, 49],
      [325, 35, 38, 35, 34], [408, 35, 35, 33, 33],
    ]),
    joint('LeftFoot', 35),
    foot(),
  ];
}
