import { fromAxisAngle, IDENTITY, invert, multiply, type Quat, slerp } from '../../base/math/quaternion.ts';
import { clamp } from '../../base/math/scalar.ts';
import { across, cross, distance, dot, normalize, scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { FINGER_NAMES, type Finger, limbRoles } from '../../evaluate/kinematics/roles.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import type { LimbPair } from './match.ts';
import { setTurn } from './turns.ts';

/** How far each joint of a fist is bent, from the knuckle on, in radians. */
const FIST = { finger: [1.45, 1.65, 1.1], thumb: [0.35, 0.65, 0.9] };
/** The share of a fist that a hand makes at ease. */
const RELAXED = 0.2;

/** A finger from its knuckle on. */
export interface Digit extends Finger {
  /** The axis about which it closes, at rest. */
  readonly axis: Vec3;
  /** How far each joint is closed at rest, in radians. */
  readonly restBends: readonly number[];
}

function fromKnuckle(at: readonly Vec3[], hand: number, { name, bones }: Finger): Finger {
  const [first, second] = bones.map((bone) => at[bone]);
  const hasPalmBone = name !== 'thumb' && bones.length > 2 && distance(first, at[hand]) < distance(first, second);
  return { name, bones: bones.slice(hasPalmBone ? 1 : 0).slice(0, FIST.finger.length) };
}

const digitsByArm = memoize((rig: Rig) =>
  memoize((arm: Limb): Digit[] => {
    const at = restOrigins(rig);
    const fingers = limbRoles(rig, arm).fingers.map((finger) => fromKnuckle(at, arm.end, finger));
    // One or two lone bones beyond the wrist only mark where the hand ends, or hold a prop.
    if (fingers.length < 3 && fingers.every(({ bones }) => bones.length === 1)) return [];
    const knuckles = fingers.filter(({ name }) => name !== 'thumb').map(({ bones }) => at[bones[0]]);
    const thumbward =
      knuckles.length > 1 ? normalize(subtract(knuckles[0], knuckles[knuckles.length - 1])) : scale(arm.bend, -1);
    const along = normalize(
      subtract(knuckles[knuckles.length >> 1] ?? at[arm.end], at[knuckles.length > 0 ? arm.end : arm.bones[0]]),
    );
    const palmward = scale(normalize(cross(along, thumbward)), arm.side === 'right' ? -1 : 1);
    return fingers.map(({ name, bones }) => {
      const ways = bones.slice(1).map((bone, above) => normalize(subtract(at[bone], at[bones[above]])));
      const isThumb = name === 'thumb';
      const axis = normalize(
        isThumb ? cross(ways[0] ?? along, subtract(scale(palmward, 0.3), thumbward)) : cross(along, palmward),
      );
      const restBends = ways.map((way, joint) => {
        const before = across(ways[joint - 1] ?? (isThumb ? way : along), axis);
        return Math.atan2(dot(cross(before, way), axis), dot(before, way));
      });
      return { name, bones, axis, restBends };
    });
  }),
);

export function digitsOf(rig: Rig, arm: Limb): readonly Digit[] {
  return digitsByArm(rig)(arm);
}

/** The finger of the same name, or else the nearest to it. Only a thumb leads a thumb. */
export function leaderOf(digit: Digit, leaders: readonly Digit[]): Digit | undefined {
  const gap = ({ name }: Digit): number => Math.abs(FINGER_NAMES.indexOf(name) - FINGER_NAMES.indexOf(digit.name));
  return leaders
    .filter(({ name }) => (name === 'thumb') === (digit.name === 'thumb'))
    .sort((a, b) => gap(a) - gap(b))[0];
}

/** A joint's turn within the one before it, when the finger is closed by a share of a fist. */
export function closedTurn({ name, axis, restBends }: Digit, joint: number, share: number): Quat {
  const angle = share * FIST[name === 'thumb' ? 'thumb' : 'finger'][joint];
  return fromAxisAngle(axis, clamp(angle - (restBends[joint] ?? 0), 0, angle));
}

/**
 * Bends each finger as its leader bends. Those with none to follow are held at ease.
 * @param turnLike The turn that a bone of the target's hand takes from a bone of the source's.
 * @param shape See `Adjustments.handShape`.
 */
export function followFingers(
  { from, to }: LimbPair,
  source: Rig,
  target: Poser,
  turnLike: (bone: number) => Quat,
  shape: number,
): void {
  const leaders = digitsOf(source, from);
  for (const digit of digitsOf(target.rig, to)) {
    const chain = [from.end, ...(leaderOf(digit, leaders)?.bones ?? [])].map(turnLike);
    let turn = turnFromRest(target, to.end);
    for (const [joint, bone] of digit.bones.entries()) {
      const own = chain[joint + 1]
        ? multiply(invert(chain[joint]), chain[joint + 1])
        : closedTurn(digit, joint, chain.length > 1 ? 0 : RELAXED);
      turn = multiply(turn, slerp(own, shape < 0 ? IDENTITY : closedTurn(digit, joint, 1), Math.abs(shape)));
      setTurn(target, bone, turn);
    }
  }
}
