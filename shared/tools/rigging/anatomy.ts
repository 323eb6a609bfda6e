import {
  across,
  cross,
  dot,
  FORWARD,
  LEFT,
  length,
  mean,
  nearestAxis,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../base/math/vector.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { chainFrom } from '../../evaluate/kinematics/paths.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { type LimbPair, limbCandidates, limbLength } from './limbs.ts';
import { type BonePair, pairsByName, pairsByShape, symmetryAxis } from './pairs.ts';

/** What a skeleton's names, structure and rest pose say of it. Directions are unit vectors in the file's space. */
export interface Anatomy {
  readonly pairs: readonly BonePair[];
  /** The likeliest legs first. */
  readonly limbs: readonly LimbPair[];
  readonly left: Vec3;
  /** Whether names told the left from the right. If not, `left` may be the right. */
  readonly sidesKnown: boolean;
}

/** A figure within about 20° of an axis is taken to be square to it. */
function squared(direction: Vec3): Vec3 {
  const axis = nearestAxis(direction);
  return dot(axis, normalize(direction)) > 0.94 ? axis : normalize(direction);
}

export function guessAnatomy(rig: Rig): Anatomy {
  const at = restOrigins(rig);
  const named = pairsByName(rig);
  // Hips and shoulders show the facing whatever the pose; hands and feet may be anywhere.
  const joints = limbCandidates(rig, named).map(([left, right]): BonePair => [left.upper, right.upper]);
  const span = mean((joints.length > 0 ? joints : named).map(([left, right]) => subtract(at[left], at[right])));
  const sidesKnown = length(span) > 0;
  const left = sidesKnown ? squared(span) : symmetryAxis(rig);
  const pairs = pairsByShape(rig, left, named);
  return { pairs, limbs: limbCandidates(rig, pairs), left, sidesKnown };
}

/** From the feet to the hips, in a pose. */
export function legDirection(legs: LimbPair, at: readonly Vec3[]): Vec3 {
  return mean(legs.map(({ upper, end }) => subtract(at[upper], at[end])));
}

/** Settles which side is the left, for a figure that stands along `up`: toes and knees point forward. */
export function standing(rig: Rig, anatomy: Anatomy, up: Vec3): Anatomy {
  const level = across(anatomy.left, up);
  const hasSides = length(level) > 0.5 && (anatomy.sidesKnown || anatomy.limbs.length > 0);
  if (!hasSides) return { ...anatomy, left: Math.abs(up[0]) > 0.5 ? cross(up, FORWARD) : LEFT };
  const left = normalize(level);
  if (anatomy.sidesKnown) return { ...anatomy, left };

  const at = restOrigins(rig);
  const forward = cross(left, up);
  const [[leg]] = anatomy.limbs;
  const toes = subtract(at[chainFrom(rig, leg.end).at(-1) ?? leg.end], at[leg.end]);
  const knee = subtract(at[leg.middle], mean([at[leg.upper], at[leg.end]]));
  const signs = [toes, knee].map((part) => dot(part, forward) / limbLength(rig, leg));
  const facesForward = (signs.find((sign) => Math.abs(sign) > 0.01) ?? 0) >= 0;
  if (facesForward) return { ...anatomy, left };
  return {
    pairs: anatomy.pairs.map(([a, b]) => [b, a]),
    limbs: anatomy.limbs.map(([a, b]) => [b, a]),
    left: scale(left, -1),
    sidesKnown: false,
  };
}
