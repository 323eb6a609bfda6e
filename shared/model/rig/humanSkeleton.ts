import { frameAlong, invert, type Quat, rotate } from '../../base/math/quaternion.ts';
import { add, cross, FORWARD, normalize, scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import type { BonePoint, Side } from './rig.ts';

/** A bone of the built-in human at rest. Places are in stage space, in mm. */
export interface HumanBone {
  readonly name: string;
  readonly parent: string;
  readonly head: Vec3;
  /** What the bone's +Y points at. */
  readonly tail: Vec3;
}

/** A line of bones, each the parent of the next. It has one place more than it has names. */
function chain(parent: string, names: readonly string[], places: readonly Vec3[]): HumanBone[] {
  return names.map((name, at) => ({ name, parent: names[at - 1] ?? parent, head: places[at], tail: places[at + 1] }));
}

export const DIGITS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'] as const;
export type Digit = (typeof DIGITS)[number];

export function digitBones(digit: Digit): string[] {
  return ['Proximal', 'Intermediate', 'Distal'].map((part) => `Left${digit}${part}`);
}

function digit(name: Digit, knuckle: Vec3, direction: Vec3, lengths: Vec3): HumanBone[] {
  const reaches = [0, lengths[0], lengths[0] + lengths[1], lengths[0] + lengths[1] + lengths[2]];
  const places = reaches.map((reach) => add(knuckle, scale(normalize(direction), reach)));
  return chain('LeftHand', digitBones(name), places);
}

// The elbow and the knee rest a few degrees bent, which tells an engine's IK which way they go.
// biome-ignore format: a table of places
const LEFT_ARM: readonly HumanBone[] = [
  ...chain('Chest', ['LeftShoulder', 'LeftUpperArm', 'LeftLowerArm', 'LeftHand'],
    [[30, 1445, -20], [188, 1445, -20], [475, 1445, -27], [730, 1445, -20], [824, 1445, -20]]),
  ...digit('Thumb', [752, 1437, 0], [0.74, -0.24, 0.63], [44, 33, 29]),
  ...digit('Index', [822, 1445, 12], [1, 0, 0.04], [42, 26, 23]),
  ...digit('Middle', [825, 1445, -10], [1, 0, 0], [46, 29, 24]),
  ...digit('Ring', [821, 1445, -31], [1, 0, -0.04], [43, 27, 23]),
  ...digit('Little', [813, 1445, -51], [1, 0, -0.09], [34, 21, 21]),
];

// biome-ignore format: a table of places
const LEFT_LEG: readonly HumanBone[] = chain('Hips', ['LeftUpperLeg', 'LeftLowerLeg', 'LeftFoot', 'LeftToes'],
  [[94, 940, 0], [94, 510, 0], [94, 80, -22], [94, 20, 115], [94, 19, 190]]);

export function mirroredName(name: string): string {
  return name.replace(/^Left/, 'Right');
}

export function mirroredPlace([x, y, z]: Vec3): Vec3 {
  return [-x, y, z];
}

function bothSides(left: readonly HumanBone[]): HumanBone[] {
  const right = left.map(({ name, parent, head, tail }) => ({
    name: mirroredName(name),
    parent: mirroredName(parent),
    head: mirroredPlace(head),
    tail: mirroredPlace(tail),
  }));
  return [...left, ...right];
}

/** The names are those of Unity's humanoid, which Godot's and Unreal's mappers know too. */
// biome-ignore format: a table of places
export const HUMAN_BONES: readonly HumanBone[] = [
  ...chain('', ['Root', 'Hips', 'Spine', 'Chest', 'Neck', 'Head'],
    [[0, 0, 0], [0, 985, 0], [0, 1085, -5], [0, 1235, -10], [0, 1505, -25], [0, 1615, -5], [0, 1800, -5]]),
  ...bothSides(LEFT_ARM),
  ...bothSides(LEFT_LEG),
];

const INDICES = new Map(HUMAN_BONES.map(({ name }, bone) => [name, bone]));

/** −1 for a name that is no bone's. */
export function humanBone(name: string): number {
  return INDICES.get(name) ?? -1;
}

export function sideOfName(name: string): Side | undefined {
  if (name.startsWith('Left')) return 'left';
  return name.startsWith('Right') ? 'right' : undefined;
}

/** Each bone's rotation at rest, in stage space: +Y along it, and +Z as near to forward as that allows. */
export const HUMAN_FRAMES: readonly Quat[] = HUMAN_BONES.map(({ head, tail }) => {
  const direction = subtract(tail, head);
  return frameAlong(direction, cross(direction, FORWARD));
});

/** A place at rest, in mm, as a point in a bone's space, in metres. */
export function humanPoint(bone: number, place: Vec3): BonePoint {
  return { bone, point: rotate(invert(HUMAN_FRAMES[bone]), scale(subtract(place, HUMAN_BONES[bone].head), 0.001)) };
}

/** A cross-section of the left foot: how far forward it is, its inner and outer edge from the ankle, and its sole's height. */
export type SoleSection = readonly [z: number, inner: number, outer: number, lift: number];

/** From the back of the heel to the tip of the toes. Both ends curl up, so that the foot can roll. */
export const SOLE: readonly SoleSection[] = [
  [-84, -16, 16, 7],
  [-64, -30, 31, 0],
  [-15, -33, 35, 0],
  [50, -35, 43, 0],
  [115, -46, 50, 0],
  [160, -43, 39, 0],
  [190, -28, 14, 5],
];

/** The two edges of a section of the left sole, inner first. */
export function soleEdges([z, inner, outer, lift]: SoleSection): Vec3[] {
  const [x] = HUMAN_BONES[humanBone('LeftFoot')].head;
  return [inner, outer].map((edge) => [x + edge, lift, z]);
}

/** The toes carry the sole from the ball forward, so the ball stays put while the heel rises. */
export function soleBone([, , z]: Vec3): string {
  return z < HUMAN_BONES[humanBone('LeftToes')].head[2] ? 'LeftFoot' : 'LeftToes';
}
