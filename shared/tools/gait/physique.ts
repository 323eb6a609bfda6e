import { clamp, lerp } from '../../base/math/scalar.ts';
import { DEGREE } from '../../base/math/stageTurns.ts';
import { distance, mean, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { limbsOfKind, outward } from '../../model/rig/limb.ts';
import type { Channel, Limb, Rig } from '../../model/rig/rig.ts';
import { contactPlace } from '../../model/rig/skin.ts';
import { channelsOfKind, commonAncestor, limbOf, lineage } from '../../model/rig/structure.ts';
import { GRAVITY } from '../feet/hovering.ts';
import { HUMAN_REACH, requireLegs } from '../feet/legs.ts';
import type { Flesh } from '../weight/flesh.ts';
import { Foot } from './foot.ts';

/** A `person` stands upright on two legs. A `biped` is any other that has two, such as a bird. */
export type BodyKind = 'person' | 'biped' | 'quadruped' | 'crawler';

export interface Leg {
  readonly limb: Limb;
  readonly foot: Foot;
  /** 0 for the hindmost pair. */
  readonly row: number;
  readonly restHip: Vec3;
  /** In metres: from hip to ankle when straight, and as modelled. */
  readonly reach: number;
  readonly restLength: number;
  /** Whether it has a person's knee, whose bend a gait can ask for. */
  readonly hasKnee: boolean;
  /** How far the modelled foot points outward, in degrees. */
  readonly splay: number;
}

/** What a gait needs to know of a body. */
export interface Physique {
  readonly rig: Rig;
  readonly kind: BodyKind;
  readonly legs: readonly Leg[];
  /** Lengths and times are these multiples of a person's. */
  readonly size: number;
  readonly tempo: number;
  /** As `size`, but by the whole figure's height, where that is more. */
  readonly bulk: number;
  /** In metres: how much further from the middle than a slim person's each foot is put, for wide hips, calves or feet. */
  readonly girth: number;
  /** From 1 for a person's hips down toward 0 for hips that are wide beside the legs, and so can turn and tip less. */
  readonly litheness: number;
  /** In m/s². A tiny figure is slowed so that it can be seen, and falls as slowly. */
  readonly gravity: number;
  /** Between the hindmost hips, at rest. */
  readonly hips: Vec3;
  /** The lowest bones that turn, and that move, both the legs and the chest. */
  readonly turner: number;
  readonly mover: number;
  /** Whether the hips can move across the floor. The classic figure can only tip about its feet. */
  readonly slides: boolean;
}

/** The cosine of the furthest from upright that a person's trunk is modelled. */
const UPRIGHT = 0.8;

function kindOf(rig: Rig, hips: Vec3): BodyKind {
  const { legRows, head, chest } = rolesOf(rig);
  if (legRows.length > 1) return legRows.length === 2 ? 'quadruped' : 'crawler';
  const trunk = subtract(restOrigins(rig)[head < 0 ? chest : head], hips);
  const isUpright = Math.hypot(trunk[0], trunk[2]) < 0.05 * hips[1] || normalize(trunk)[1] > UPRIGHT;
  const hasPlainLegs = legRows[0].every(({ bones }) => bones.length <= 2);
  return isUpright && hasPlainLegs && limbsOfKind(rig, 'arm').length > 0 ? 'person' : 'biped';
}

/** @throws InputError for a rig with no legs. */
export const physiqueOf = memoize((rig: Rig): Physique => {
  const limbs = requireLegs(rig);
  const { legRows, pelvis, chest } = rolesOf(rig);
  const rest = new Poser(rig);
  const hips = mean(legRows[legRows.length - 1].map(({ bones }) => rest.origin(bones[0])));
  const kind = kindOf(rig, hips);
  const legs = limbs.map((limb): Leg => {
    const [foot, restHip] = [new Foot(rig, limb), rest.origin(limb.bones[0])];
    const [x, , z] = subtract(rest.point(limb.contacts[limb.contacts.length - 1]), rest.point(limb.contacts[0]));
    return {
      limb,
      foot,
      row: legRows.length - 1 - legRows.findIndex((row) => row.includes(limb)),
      restHip,
      reach: limbShape(rig, limb).reach,
      restLength: distance(restHip, foot.restAnkle),
      hasKnee: kind === 'person' && limb.bones.length === 2 && foot.tilts,
      splay: z > 0 ? (outward(limb) * Math.atan2(x, z)) / DEGREE : 0,
    };
  });
  const size = Math.min(...legs.map((leg) => (leg.hasKnee ? leg.reach : leg.restLength))) / HUMAN_REACH;
  // Legs swing like pendulums, so a larger body is slower. A small one hurries less than that, to be seen at 30 fps.
  const tempo = clamp(size ** (size < 1 ? 0.25 : 0.45), 0.75, 3);
  const above = lineage(rig, Math.max(commonAncestor(rig, [pelvis, chest]), 0));
  const lowestWith = (channel: Channel['kind']): number =>
    above.find((bone) => channelsOfKind(rig, bone, channel).length > 0) ?? rig.body;
  const mover = lowestWith('move');
  const halfHips = Math.max(...legs.map(({ restHip }) => Math.abs(restHip[0] - hips[0])));
  return {
    rig,
    kind,
    legs,
    size,
    tempo,
    bulk: size,
    girth: Math.max(halfHips - 0.1 * size, 0),
    litheness: Math.min(1, (0.17 * size) / halfHips),
    gravity: GRAVITY * Math.min(1, (1.5 * size) / tempo ** 2),
    hips,
    turner: lowestWith('rotate'),
    mover,
    slides: channelsOfKind(rig, mover, 'move').length === 3,
  };
});

/** In metres at size 1: a person's height, and how far a shin or a foot reaches inward from the ankle. */
const [USUAL_HEIGHT, USUAL_HALF_WIDTH] = [1.8, 0.058];

/** A physique with what its skin adds. */
export function withFlesh(body: Physique, flesh: readonly Flesh[]): Physique {
  const { rig, size, legs } = body;
  const rest = restMatrices(rig);
  const placesOf = (parts: readonly Flesh[]): Vec3[] =>
    parts.flatMap(({ surface }) => surface.map((point) => contactPlace(rest, point)));
  const height = placesOf(flesh).reduce((top, [, y]) => Math.max(top, y), 0);
  const inward = legs.flatMap(({ limb, foot, restHip }) => {
    const lower = flesh.filter(({ bone }) => limbOf(rig, bone) === limb && !lineage(rig, limb.bones[0]).includes(bone));
    // The leg may be modelled at a slant.
    const middleAt = (y: number): number =>
      lerp(foot.restAnkle[0], restHip[0], Math.max(y - foot.restAnkle[1], 0) / (restHip[1] - foot.restAnkle[1] || 1));
    return placesOf(lower).map(([x, y]) => outward(limb) * (middleAt(y) - x));
  });
  return {
    ...body,
    bulk: clamp(height / USUAL_HEIGHT, size, 1.6 * size),
    girth: Math.max(body.girth, Math.min(Math.max(...inward) - USUAL_HALF_WIDTH * size, 0.2 * size)),
  };
}
