import { combined, type Linearised, leastSquares } from '../../base/math/leastSquares.ts';
import { moveBetween, type Placement, placedPoint } from '../../base/math/placement.ts';
import { lerp, range, smoothStep } from '../../base/math/scalar.ts';
import { DEGREE } from '../../base/math/stageTurns.ts';
import { distance, type Vec3 } from '../../base/math/vector.ts';
import type { FootGoal } from './foot.ts';
import { flexAt, legWishes } from './legWishes.ts';
import type { Manner } from './manner.ts';
import type { Leg, Physique } from './physique.ts';
import { type Plan, plantsAt, swingBetween } from './plan.ts';

// Near full stretch, a millimetre of the hips' height is degrees of the knee, so a leg that only follows a foot snaps.
// Instead the hips' height and each foot's tilt and flight are fitted together, over the whole clip, to smooth knees.

/** One beat of a clip, with the trunk posed but not yet raised or lowered. */
export interface Moment {
  readonly beat: number;
  readonly manner: Manner;
  /** By leg, in stage space. */
  readonly hips: readonly Vec3[];
}

export interface FittedMoment {
  /** How far the body is raised, in metres. */
  readonly rise: number;
  readonly feet: readonly FootGoal[];
}

/**
 * The misses that count alike. Angles are in degrees, and lengths in metres at size 1. A change is over a thirtieth of
 * a second at tempo 1.
 */
const SLACK = {
  knee: 5,
  kneeCurve: 1.6,
  straightKnee: 0.4,
  flatPitch: 0.15,
  freePitch: 9,
  pitchCurve: 1.6,
  progress: 0.035,
  height: { withKnee: 0.2, without: 0.012 },
  clearance: 0.0012,
  ankleJerk: 0.02,
  bob: 0.0012,
  flight: 0.0002,
  hipJerk: 0.003,
  standingHeight: 0.03,
};

/** In degrees: a knee is kept at least this bent, so that it has some give. */
const MIN_BEND = 10;
/** And this much more over a sole that the shin moves, which is not just where the fit takes it to be. */
const SOFT_SOLE_BEND = 16;
/** An animal's leg is stretched at most to this share of its reach, unless it was modelled straighter. */
const MAX_STRETCH = 0.97;
/** In metres at size 1. A spider is modelled lying on its belly. */
const CRAWLER_RISE = 0.1;
/** A foot leaves and meets the floor at this slope, so it has hardly moved while it still touches. */
const DEPARTURE_SLOPE = 2;
/** In metres at size 1. */
const EDGE_CLEARANCE = 0.045;
/** As a share of the size: about how far a toe is from the ankle that it turns about. */
const FOOT_LENGTH = 0.18;

const NEARLY_STRAIGHT = Math.cos(3 * DEGREE);
const [CHANGE, CURVE, JERK] = [
  [-1, 1],
  [1, -2, 1],
  [-1, 3, -3, 1],
];
/** A beat's unknowns are the rise, and each foot's pitch, share of its way and ankle's height. These steps find slopes. */
const NUDGES = [1e-5, 0.02, 1e-5, 1e-5];

/** In degrees, for a leg at a share of its reach. It goes on below 0, so that an overstretched leg has a slope to follow. */
function bendAt(stretch: number): number {
  const beyond = Math.max(stretch - NEARLY_STRAIGHT, 0) / Math.sqrt(1 - NEARLY_STRAIGHT ** 2);
  return (2 * (Math.acos(Math.min(stretch, NEARLY_STRAIGHT)) - beyond)) / DEGREE;
}

/** One leg at one moment. */
interface LegMoment {
  readonly isDown: boolean;
  readonly knee: number;
  readonly freedom: number;
  /** The wished values of its unknowns. */
  readonly wished: readonly number[];
  /** The length of its swing, in metres. */
  readonly way: number;
  readonly goal: (pitch: number, progress: number, height: number) => FootGoal;
  /** How far the sole is above the least height that it should have. */
  readonly room: (pitch: number, progress: number, height: number) => number;
}

function legMoments(body: Physique, plan: Plan, index: number, moments: readonly Moment[]): LegMoment[] {
  const [leg, plants] = [body.legs[index], plan.plants[index]];
  const { foot } = leg;
  const wishes = legWishes(body, plan, leg, plants);
  return moments.map(({ beat, manner }) => {
    const [plant, next] = plantsAt(plants, beat);
    const [from, to] = [plant, next ?? plant].map(({ print }) => moveBetween(plan.path(beat), print));
    const share = next ? (beat - plant.leave) / (next.land - plant.leave) : 0;
    const printAt = next ? swingBetween(from, to) : (): Placement => from;
    const [flex, tilt] = [flexAt(share), wishes.pitch(beat)];
    const way =
      Math.hypot(to.x - from.x, to.z - from.z) + FOOT_LENGTH * body.size * Math.abs(to.heading - from.heading);
    const clearance = manner.clearance * body.size;
    const least = leg.hasKnee ? clearance : Math.min(clearance, 0.04 * body.size);
    // The beat next to a plant is where a foot would be seen to slide, so there the slope holds for longer.
    const isEdge = next !== undefined && (beat === plant.leave + 1 || beat === next.land - 1);
    const ceiling = isEdge ? Math.max(least, EDGE_CLEARANCE * body.size) : least;
    const arc = Math.max(clearance, leg.hasKnee ? 0 : 0.08 * body.size) * Math.sin(Math.PI * share ** 0.85);
    return {
      isDown: !next,
      knee: wishes.knee(beat),
      freedom: foot.tilts ? wishes.freedom(beat) : 0,
      wished: [
        tilt,
        smoothStep(share - manner.trail * Math.sin(Math.PI * share) ** 2 * (1 - share)),
        foot.heightAt(tilt, flex) + arc,
      ],
      way,
      goal: (pitch, progress, height) => {
        const print = printAt(progress);
        const ankle = placedPoint(print, [0, next ? height : foot.heightAt(pitch, 1), foot.rolledAt(pitch)]);
        return { ankle, yaw: print.heading / DEGREE, pitch, flex };
      },
      room: (pitch, progress, height) => {
        const away = way * Math.abs(share < 0.5 ? progress : 1 - progress) + 2 * least * Math.min(share, 1 - share);
        return height - foot.heightAt(pitch, flex) - ceiling * Math.tanh((DEPARTURE_SLOPE * away) / ceiling);
      },
    };
  });
}

/** The ankle's X, Y and Z, the knee's bend, the sole's room and the pitch. `own` are the rise and then the foot's three. */
function reading(leg: Leg, moment: LegMoment, hip: Vec3, own: readonly number[], values: Float64Array): number[] {
  const [pitch, progress, height] = [values[own[1]], values[own[2]], values[own[3]]];
  const { ankle } = moment.goal(pitch, progress, height);
  const bend = bendAt(distance([hip[0], hip[1] + values[own[0]], hip[2]], ankle) / leg.reach);
  return [ankle[0], ankle[1], ankle[2], bend, moment.isDown ? 0 : moment.room(pitch, progress, height), pitch];
}

/** `reading`, with its slopes. */
function measured(leg: Leg, moment: LegMoment, hip: Vec3, own: readonly number[], values: Float64Array): Linearised[] {
  const unknowns = moment.isDown ? own.slice(0, 2) : own;
  const base = reading(leg, moment, hip, own, values);
  const nudged = unknowns.map((unknown, at) => {
    const present = values[unknown];
    values[unknown] += NUDGES[at];
    const read = reading(leg, moment, hip, own, values);
    values[unknown] = present;
    return read;
  });
  return base.map((value, part) => ({
    value,
    unknowns,
    slopes: nudged.map((each, at) => (each[part] - value) / NUDGES[at]),
  }));
}

function minBendOf({ hasKnee, restLength, reach, limb, foot }: Leg): number {
  if (hasKnee) return MIN_BEND + SOFT_SOLE_BEND * foot.softness;
  // A leg of one bone slides at the hip.
  if (limb.bones.length === 1) return -Infinity;
  return bendAt(Math.min(Math.max(MAX_STRETCH, restLength / reach), 0.994));
}

function unknownAt(values: Float64Array, index: number): Linearised {
  return { value: values[index], unknowns: [index], slopes: [1] };
}

function missOf(part: Linearised, wish: number, slack: number): Linearised {
  return combined([part], [1 / slack], -wish / slack);
}

/** How far a difference over a run of moments, such as `CURVE`, is from that of the wishes. */
function missOver(
  run: readonly number[],
  stencil: readonly number[],
  parts: readonly Linearised[],
  wishes: readonly number[],
  slack: number,
): Linearised {
  const wish = run.reduce((sum, at, index) => sum + stencil[index] * wishes[at], 0);
  return combined(
    run.map((at) => parts[at]),
    stencil.map((factor) => factor / slack),
    -wish / slack,
  );
}

/** `moments` are on consecutive beats: one lap of a loop, or a clip with some beats before and after it. */
export function fitLegs(body: Physique, plan: Plan, moments: readonly Moment[]): FittedMoment[] {
  const { legs, size, tempo } = body;
  const count = moments.length;
  const byLeg = legs.map((_, index) => legMoments(body, plan, index, moments));
  const width = 1 + 3 * legs.length;
  const unknownsOf = (at: number, leg: number): number[] =>
    [0, ...[1, 2, 3].map((part) => 3 * leg + part)].map((part) => at * width + part);
  // A beat, in the thirtieths of a second that the slacks are for.
  const step = 30 / (plan.clock.rate * tempo);
  const runsOf = (length: number): number[][] =>
    range(plan.loops ? count : count - length + 1).map((first) => range(length).map((each) => (first + each) % count));
  const [pairs, triples, fours] = [2, 3, 4].map(runsOf);
  const wishedRise = moments.map(
    ({ beat, manner }) => plan.rise?.(beat) ?? -manner.bob * size * Math.cos(4 * Math.PI * (plan.phase(beat) - 0.055)),
  );
  const hasKnees = legs.every(({ hasKnee }) => hasKnee);

  const noWish = moments.map(() => 0);
  const wishes = byLeg.map((own, index) => ({
    knees: own.map(({ knee }) => knee),
    pitches: own.map(({ wished }) => wished[0]),
    cares: own.map(({ isDown }, at) => (!legs[index].hasKnee ? 0 : isDown ? moments[at].manner.kneeCare : 1)),
    unknowns: own.map((_, at) => unknownsOf(at, index)),
    inAir: fours.filter((run) => run.some((at) => !own[at].isDown)),
  }));
  const inFlight = triples.filter((run) => !byLeg.some((each) => each[run[1]].isDown));
  const fall = -body.gravity / plan.clock.rate ** 2 / (SLACK.flight * size * step ** 2);

  const hipMisses = (values: Float64Array): Linearised[] => {
    const rises = moments.map((_, at) => unknownAt(values, at * width));
    const ride = body.kind === 'crawler' ? CRAWLER_RISE : 0;
    const standing = hasKnees ? [] : moments;
    return [
      ...standing.map(({ manner }, at) =>
        missOf(rises[at], wishedRise[at] + (ride - manner.sink) * size, SLACK.standingHeight * size),
      ),
      ...pairs.map((run) =>
        missOver(run, CHANGE, rises, wishedRise, (SLACK.bob * size * step) / moments[run[0]].manner.bobCare),
      ),
      ...inFlight.map((run) =>
        combined([missOver(run, CURVE, rises, noWish, SLACK.flight * size * step ** 2)], [1], -fall),
      ),
      ...fours.map((run) => missOver(run, JERK, rises, wishedRise, SLACK.hipJerk * size * step ** 3)),
    ];
  };

  const legMisses = (values: Float64Array, index: number): Linearised[] => {
    const [leg, own, { knees, pitches, cares, unknowns, inAir }] = [legs[index], byLeg[index], wishes[index]];
    const parts = own.map((each, at) => measured(leg, each, moments[at].hips[index], unknowns[at], values));
    const [x, y, z, bend, room, pitch] = range(6).map((part) => parts.map((each) => each[part]));
    const minBend = minBendOf(leg);
    const misses: Linearised[] = [];
    for (const [at, { isDown, freedom, wished, way }] of own.entries()) {
      if (cares[at] > 0) misses.push(missOf(bend[at], knees[at], SLACK.knee / cares[at]));
      if (bend[at].value < minBend) misses.push(missOf(bend[at], minBend, SLACK.straightKnee));
      misses.push(missOf(pitch[at], wished[0], lerp(SLACK.flatPitch, SLACK.freePitch, freedom)));
      if (isDown) continue;
      misses.push(
        missOf(unknownAt(values, unknowns[at][2]), wished[1], Math.min((SLACK.progress * size) / way, 0.05)),
        missOf(
          unknownAt(values, unknowns[at][3]),
          wished[2],
          size * SLACK.height[leg.hasKnee ? 'withKnee' : 'without'],
        ),
      );
      if (room[at].value < 0) misses.push(missOf(room[at], 0, SLACK.clearance * size));
    }
    for (const run of triples) {
      if (cares[run[1]] > 0)
        misses.push(missOver(run, CURVE, bend, knees, (SLACK.kneeCurve * step ** 2) / cares[run[1]]));
      misses.push(missOver(run, CURVE, pitch, pitches, SLACK.pitchCurve * step ** 2));
    }
    for (const run of inAir) {
      const slack = SLACK.ankleJerk * size * step ** 3 * moments[run[1]].manner.vigour;
      for (const axis of [x, y, z]) misses.push(missOver(run, JERK, axis, noWish, slack));
    }
    return misses;
  };
  const missesAt = (values: Float64Array): Linearised[] =>
    hipMisses(values).concat(...legs.map((_, index) => legMisses(values, index)));

  const guess = moments.flatMap(({ manner }, at) => [
    wishedRise[at] - (0.05 + manner.sink) * size,
    ...byLeg.flatMap((each) => each[at].wished),
  ]);
  const values = leastSquares(Float64Array.from(guess), missesAt);
  return moments.map((_, at) => ({
    rise: values[at * width],
    feet: byLeg.map((each, index) => {
      const [, pitch, progress, height] = unknownsOf(at, index).map((unknown) => values[unknown]);
      return each[at].goal(pitch, progress, height);
    }),
  }));
}
