import { createMatrices, type Matrices, originOf } from '../../base/math/matrix.ts';
import { clamp, spreadFrames, wrap } from '../../base/math/scalar.ts';
import { distance, dot, mean, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import type { Steps } from '../../base/steps.ts';
import { poseMatrices, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { hasEndBone, jointPoints, limbsOfKind } from '../../model/rig/limb.ts';
import type { ContactPoint, Limb, Rig } from '../../model/rig/rig.ts';
import { contactPlace, type Skin } from '../../model/rig/skin.ts';
import { limbOf, subtree } from '../../model/rig/structure.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { HIGHEST_HOVER, PLANTED_HEIGHT } from '../feet/contacts.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import { runsOf, type Span } from '../feet/runs.ts';
import { ballCentre, depthInFlesh, type Flesh, fleshOf, skinBelow } from '../weight/flesh.ts';
import type { SampledMotion } from './sampledMotion.ts';

/** A length in metres, and the bone that it is found at. */
export interface Extreme {
  readonly amount: number;
  readonly bone: number;
}

/** What the checks need to know of one pose. Lengths are in metres. */
export interface Posture {
  /** For each leg: the height of its sole's lowest point, and its knee's bend in degrees. */
  readonly soles: readonly number[];
  readonly knees: readonly number[];
  /** The height of the lowest point of the skin, leaving out what a sole stands for. Infinity if none is near the floor. */
  readonly skin: Extreme;
  /** The height of the whole figure's lowest point. */
  readonly lowest: number;
  /** For each arm: how deep its hand is in the body, and in which part. */
  readonly hands: readonly Extreme[];
}

/** In ms: how far apart poses are looked at, at the closest. */
const STEP = 15;
/** How far a bare skeleton's joints are taken to be inside its skin, in metres for a person. */
const JOINT_FLESH = 0.05;

interface Parts {
  readonly feet: ReadonlySet<number>;
  readonly body: readonly Flesh[];
  /** What a hand must stay out of: all but the arms, wings and tails. */
  readonly solid: readonly Flesh[];
  readonly hands: ReadonlyMap<Limb, readonly Flesh[]>;
}

/** How far a person's skin reaches from the wrist, in metres. What goes further is something held, such as a sword. */
const HAND_REACH = 0.3;
/** In metres. A part of a hand is tested at one point of its skin for each so much of its radius. */
const RADIUS_PER_POINT = 0.003;

const partsBySkin = memoize((rig: Rig) =>
  memoize((skin: Skin): Parts => {
    const [body, rest] = [fleshOf(rig, skin), restMatrices(rig)];
    const handOf = (arm: Limb): Flesh[] => {
      const [bones, wrist] = [hasEndBone(arm) ? subtree(rig, arm.end) : [], originOf(rest, arm.end)];
      const isNear = (place: ContactPoint): boolean =>
        distance(contactPlace(rest, place), wrist) < HAND_REACH * Math.max(sizeOf(rig), 1);
      const thinned = (points: readonly ContactPoint[], radius: number): ContactPoint[] =>
        spreadFrames(points.length - 1, Math.ceil(radius / sizeOf(rig) / RADIUS_PER_POINT)).map((at) => points[at]);
      return body
        .filter(({ bone }) => bones.includes(bone))
        .map((flesh) => ({ ...flesh, surface: thinned(flesh.surface.filter(isNear), flesh.radius) }));
    };
    return {
      feet: new Set(legsOf(rig).flatMap(({ end }) => subtree(rig, end))),
      body,
      solid: body.filter(({ bone }) => (limbOf(rig, bone)?.kind ?? 'leg') === 'leg'),
      hands: new Map(limbsOfKind(rig, 'arm').map((arm) => [arm, handOf(arm)])),
    };
  }),
);

/** How deep an arm's hand is inside the trunk, the head or a leg. */
export function handDepth(rig: Rig, skin: Skin, arm: Limb, matrices: Matrices): Extreme {
  const { solid, hands } = partsBySkin(rig)(skin);
  let deepest: Extreme = { amount: 0, bone: -1 };
  const touches = (flesh: Flesh, centre: Vec3, radius: number): boolean =>
    distance(ballCentre(flesh, matrices), centre) < flesh.radius + radius &&
    depthInFlesh(rig, flesh, matrices, centre, radius) >= 0;
  const parts = (hands.get(arm) ?? []).map((hand) => ({ hand, centre: ballCentre(hand, matrices) }));
  const middle = mean(parts.map(({ centre }) => centre));
  const reach = Math.max(...parts.map(({ hand, centre }) => distance(centre, middle) + hand.radius));
  const inReach = solid.filter((flesh) => touches(flesh, middle, reach));
  for (const { hand, centre } of parts) {
    const near = inReach.filter((flesh) => touches(flesh, centre, hand.radius));
    for (const vertex of near.length > 0 ? hand.surface : []) {
      const place = contactPlace(matrices, vertex);
      for (const flesh of near) {
        const amount = depthInFlesh(rig, flesh, matrices, place);
        if (amount > deepest.amount) deepest = { amount, bone: flesh.bone };
      }
    }
  }
  return deepest;
}

/** In degrees from straight. */
function kneeBend(leg: Limb, matrices: Matrices): number {
  if (leg.bones.length < 2) return 0;
  const [hip, knee, ankle] = jointPoints(leg).map((joint) => contactPlace(matrices, joint));
  const cosine = dot(normalize(subtract(knee, hip)), normalize(subtract(ankle, knee)));
  return (Math.acos(clamp(cosine, -1, 1)) * 180) / Math.PI;
}

/** For a bare skeleton: its hips, its head, and its knees, elbows and wrists. */
const bareJoints = memoize((rig: Rig): readonly number[] =>
  [
    ...(legsOf(rig).length > 0 ? [legsOf(rig)[0].bones[0], rolesOf(rig).head] : []),
    ...rig.limbs.flatMap(({ kind, bones, end }) =>
      kind === 'arm' ? [...bones.slice(1), end] : kind === 'leg' ? bones.slice(1, 2) : [],
    ),
  ].filter((bone) => bone >= 0),
);

export function postureOf(rig: Rig, skin: Skin, matrices: Matrices): Posture {
  const { feet, body, hands } = partsBySkin(rig)(skin);
  const soles = legsOf(rig).map(({ contacts }) =>
    Math.min(...contacts.map((point) => contactPlace(matrices, point)[1])),
  );
  const sole = Math.min(...soles);
  const low =
    body.length > 0
      ? skinBelow(body, matrices, clamp(sole, 0, HIGHEST_HOVER * sizeOf(rig)))
      : bareJoints(rig).map((bone) => ({ bone, place: originOf(matrices, bone) }));
  const lowestOf = (points: typeof low): Extreme =>
    points.reduce((best, { bone, place }) => (place[1] < best.amount ? { amount: place[1], bone } : best), {
      amount: Infinity,
      bone: -1,
    });
  return {
    soles,
    knees: legsOf(rig).map((leg) => kneeBend(leg, matrices)),
    skin: lowestOf(low.filter(({ bone, place }) => !feet.has(bone) || place[1] < Math.min(sole, 0) - PLANTED_HEIGHT)),
    lowest: Math.min(sole, lowestOf(low).amount - (body.length > 0 ? 0 : JOINT_FLESH * sizeOf(rig))),
    hands: [...hands.keys()].map((arm) => handDepth(rig, skin, arm, matrices)),
  };
}

/** The postures last found on each rig. Posing changes a few frames at a time, so most of the next ones are among them. */
const latest = memoize((_: Rig) => new WeakMap<Skin, Postures>());

/** A sequence's postures, some 60 a second at the most. In a loop, they may be numbered on into the next lap. */
export class Postures {
  readonly sequence: Sequence;
  readonly count: number;
  private readonly motion: SampledMotion;
  private readonly stride: number;
  private readonly list: Posture[] = [];

  private constructor(motion: SampledMotion) {
    this.sequence = motion.sequence;
    this.motion = motion;
    this.stride = Math.max(1, Math.round((STEP * motion.times.length) / motion.sequence.duration));
    this.count = Math.ceil(motion.times.length / this.stride);
  }

  static *of(motion: SampledMotion, skin: Skin): Steps<Postures> {
    const { rig } = motion.sequence;
    const [postures, matrices] = [new Postures(motion), createMatrices(rig.bones.length)];
    const known = latest(rig).get(skin);
    for (let index = 0; index < postures.count; index++) {
      const pose = motion.pose(index * postures.stride);
      const old = known?.list[index] && known.motion.pose(index * known.stride);
      const isSame = known && old?.every((value, channel) => value === pose[channel]);
      postures.list.push(isSame ? known.list[index] : postureOf(rig, skin, poseMatrices(rig, pose, matrices)));
      yield index / postures.count;
    }
    latest(rig).set(skin, postures);
    return postures;
  }

  at(index: number): Posture {
    return this.list[loops(this.sequence) ? wrap(index, this.count) : clamp(index, 0, this.count - 1)];
  }

  /** In ms, counting laps. */
  time(index: number): number {
    const laps = Math.floor(index / this.count);
    return this.motion.times[wrap(index, this.count) * this.stride] + laps * this.sequence.duration;
  }

  /** The nearest whole frame. */
  frame(index: number): number {
    return this.motion.frameOf(wrap(index, this.count) * this.stride);
  }

  /** The whole frames that cover a run of postures. */
  frames([first, last]: Span): Span {
    const exact = (index: number): number =>
      (wrap(index, this.count) * this.stride) / this.motion.samplesPerFrame +
      Math.floor(index / this.count) * this.sequence.frameCount;
    return [Math.floor(exact(first)), Math.ceil(exact(last))];
  }

  runs(passes: (posture: Posture, index: number) => boolean): Span[] {
    return runsOf(this.count, (index) => passes(this.list[index], index), loops(this.sequence));
  }

  /** The posture of a run at which a measure is greatest. */
  worst([first, last]: Span, measure: (posture: Posture, index: number) => number): number {
    let worst = first;
    for (let index = first; index <= last; index++) {
      if (measure(this.at(index), index) > measure(this.at(worst), worst)) worst = index;
    }
    return worst;
  }
}
