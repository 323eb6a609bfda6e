import { ORIGIN, type Placement, steadyMove } from '../../base/math/placement.ts';
import { clamp, range, smoothStep } from '../../base/math/scalar.ts';
import { DEGREE } from '../../base/math/stageTurns.ts';
import { outward } from '../../model/rig/limb.ts';
import { curveThrough } from './curveThrough.ts';
import { frontLagOf, SHIFT_SHARE } from './cyclePlans.ts';
import { type Manner, mixManners } from './manner.ts';
import type { Physique } from './physique.ts';
import { type Clock, LONG, type Plan, type Plant, printOf } from './plan.ts';
import type { Stride } from './stride.ts';

// Clips that play once, and join others: each starts or ends on the first frame of the idle or of a cycle.

/** In seconds: the shift of weight before the first step, and the settling after the last. */
const [READY_TIME, SETTLE_TIME] = [0.2, 0.4];

export function beatsIn(body: Physique, clock: Clock, seconds: number): number {
  return Math.max(Math.round(seconds * body.tempo * clock.rate), 1);
}

export function wholeLength({ multiple }: Clock, beats: number): number {
  return multiple * Math.ceil(beats / multiple);
}

/** The area under `smoothStep` from 0 to `share`. */
function rampArea(share: number): number {
  const within = clamp(share, 0, 1);
  return within ** 3 - within ** 4 / 2 + Math.max(share - 1, 0);
}

function flies({ steps, beats }: Stride): boolean {
  return steps[0].stance < beats / 2;
}

/** A slow runner does not leave the ground, so a stance grows as the pace, from 0 to 1, falls. */
function stanceAt({ beats }: Stride, stance: number, pace: number): number {
  return stance + Math.round(Math.max(beats / 2 + 1 - stance, 0) * smoothStep(1.3 * (1 - pace)));
}

/** From standing to the first frame of a cycle. */
export function startPlan(body: Physique, clock: Clock, standing: Manner, stride: Stride): Plan {
  const { beats: cycle, steps, under } = stride;
  // Times are first counted back from the end. A run takes three steps to get up to speed, and a walk two.
  const firstLanding = flies(stride) ? -cycle : -0.6 * cycle;
  const landings = steps.map(({ land }) =>
    [-2, -1, 0, 1].map((lap) => land + lap * cycle).filter((beat) => beat >= firstLanding),
  );
  const leavings = landings.map(([first], leg) => first - cycle + steps[leg].stance);
  const beats = wholeLength(clock, beatsIn(body, clock, READY_TIME) - Math.min(...leavings));
  // The last footprint before the end is the cycle's own.
  const ramp =
    beats + Math.max(...steps.map(({ land, stance }) => (land > 0 ? land - cycle + under * stance : -cycle)));
  const pace = (beat: number): number => smoothStep(beat / ramp);
  const path = (beat: number): Placement => steadyMove(stride.velocity, (ramp * rampArea(beat / ramp)) / clock.rate);
  const manner = (beat: number): Manner => mixManners(standing, stride.manner, smoothStep((beat / ramp) ** 0.7 || 0));
  const plants = body.legs.map((leg, index): Plant[] => {
    const { stance } = steps[index];
    const isFirst = leavings[index] === Math.min(...leavings);
    const leave = beats + leavings[index];
    const later = isFirst ? 0 : stanceAt(stride, stance, pace(leave)) - stance;
    return [
      { land: -LONG, leave: leave + later, print: printOf(body, leg, ORIGIN, standing) },
      ...landings[index].map((before) => {
        const [land, anchor] = [beats + before, beats + before + under * stance];
        const print = printOf(body, leg, path(anchor), manner(anchor));
        return { land, leave: land + stanceAt(stride, stance, pace(land + stance)), print };
      }),
    ];
  });
  const phase = (beat: number): number => (beat - beats) / cycle;
  return { clock, beats, loops: false, path, plants, manner, phase, frontLag: 0, shiftTime: SHIFT_SHARE * cycle };
}

/** From the first frame of a cycle to standing. */
export function stopPlan(body: Physique, clock: Clock, standing: Manner, stride: Stride): Plan {
  const { beats: cycle, steps, under } = stride;
  const lastLanding = flies(stride) ? 1.6 * cycle : cycle;
  const landings = steps.map(({ land }) =>
    [-2, -1, 0, 1].map((lap) => land + lap * cycle).filter((beat) => beat <= lastLanding),
  );
  const end = Math.max(...landings.flat());
  // The footprint of the first frame is the cycle's own.
  const from = under * Math.max(...steps.map(({ stance }) => stance));
  const slowed = (beat: number): number => (beat - from) / (end - from);
  const path = (beat: number): Placement =>
    steadyMove(stride.velocity, (beat - (end - from) * rampArea(slowed(beat))) / clock.rate);
  const beats = wholeLength(clock, end + beatsIn(body, clock, SETTLE_TIME));
  const manner = (beat: number): Manner =>
    mixManners(stride.manner, standing, smoothStep((beat - from) / ((end + beats) / 2 - from)));
  const plants = body.legs.map((leg, index) =>
    landings[index].map((land, step): Plant => {
      const { stance } = steps[index];
      if (step === landings[index].length - 1)
        return { land, leave: LONG, print: printOf(body, leg, path(end), standing) };
      const own = land <= 0 ? stance : stanceAt(stride, stance, 1 - smoothStep(slowed(land + stance)));
      const anchor = land + under * own;
      return { land, leave: land + own, print: printOf(body, leg, path(anchor), manner(anchor)) };
    }),
  );
  const phase = (beat: number): number => beat / cycle;
  return { clock, beats, loops: false, path, plants, manner, phase, frontLag: 0, shiftTime: SHIFT_SHARE * cycle };
}

/** The share of a turn that each step of two legs reaches. The inner foot opens the way, and the outer one follows it. */
const TURN_STEPS = { quarter: [0.7, 1, 1], half: [0.46, 0.58, 1, 1] };
/** In seconds: a foot in the air, and from one step to the next. */
const [TURN_SWING, TURN_STEP] = [0.3, 0.4];
/** Feet that point different ways need this much more room for their heels. */
const TURN_ROOM = 1.3;

function turnedBy(radians: number): Placement {
  return { ...ORIGIN, heading: radians };
}

/** A turn on the spot on two legs, by degrees to the left. */
function stepTurn(body: Physique, clock: Clock, standing: Manner, degrees: number): Plan {
  const shares = Math.abs(degrees) > 120 ? TURN_STEPS.half : TURN_STEPS.quarter;
  const [ready, swing, gap] = [READY_TIME, TURN_SWING, TURN_STEP].map((time) => beatsIn(body, clock, time));
  const leaves = range(shares.length).map((step) => ready + step * gap);
  const end = leaves[leaves.length - 1] + swing;
  const reached = (step: number): number => shares[step] ?? 0;
  // The hips stay between the two feet.
  const between = leaves.map((leave, step) => [leave + swing, (reached(step) + reached(step - 1)) / 2] as const);
  const turned = curveThrough([[ready / 2, 0], ...between]);
  const plants = body.legs.map((leg) => {
    const isInner = outward(leg.limb) * degrees > 0;
    const own = [-1, ...range(shares.length).filter((step) => step % 2 === (isInner ? 0 : 1))];
    return own.map((step, index): Plant => {
      const manner = reached(step) % 1 === 0 ? standing : { ...standing, width: TURN_ROOM * standing.width };
      const print = printOf(body, leg, turnedBy(reached(step) * degrees * DEGREE), manner);
      return { land: step < 0 ? -LONG : leaves[step] + swing, leave: leaves[own[index + 1]] ?? LONG, print };
    });
  });
  return {
    clock,
    beats: wholeLength(clock, end + beatsIn(body, clock, SETTLE_TIME)),
    loops: false,
    path: (beat) => turnedBy(turned(beat) * degrees * DEGREE),
    plants,
    manner: () => standing,
    phase: () => 0,
    frontLag: 0,
    shiftTime: 1.2 * gap,
  };
}

/** In degrees: how far a long body turns while each foot takes one step. */
const TURN_PER_CYCLE = 36;

/** A turn on the spot on more legs, or on two that are far apart. They step in the order of the walk. */
function walkedTurn(body: Physique, clock: Clock, standing: Manner, walk: Stride, degrees: number): Plan {
  const cycle = Math.round(0.62 * walk.beats);
  const swing = Math.max(Math.round(0.36 * cycle), 3);
  const cycles = Math.ceil(Math.abs(degrees) / TURN_PER_CYCLE);
  const ready = beatsIn(body, clock, READY_TIME);
  const firsts = walk.steps.map(({ land }) => ready + Math.round((land * cycle) / walk.beats));
  const end = Math.max(...firsts) + (cycles - 1) * cycle + swing;
  const turned = curveThrough([
    [ready, 0],
    [ready + cycle, 0.8 / cycles],
    [end - cycle, 1 - 0.8 / cycles],
    [end, 1],
  ]);
  const path = (beat: number): Placement => turnedBy(turned(beat) * degrees * DEGREE);
  const plants = body.legs.map((leg, index) =>
    range(cycles + 1).map((step): Plant => {
      const leave = step < cycles ? firsts[index] + step * cycle : LONG;
      const land = step > 0 ? firsts[index] + (step - 1) * cycle + swing : -LONG;
      return { land, leave, print: printOf(body, leg, path(step === 0 ? 0 : (land + leave) / 2), standing) };
    }),
  );
  const stepping = { ...standing, clearance: 0.7 * walk.manner.clearance, sway: walk.manner.sway };
  return {
    clock,
    beats: wholeLength(clock, end + beatsIn(body, clock, SETTLE_TIME)),
    loops: false,
    path,
    plants,
    manner: () => stepping,
    phase: () => 0,
    frontLag: frontLagOf(body, walk),
    shiftTime: SHIFT_SHARE * cycle,
  };
}

export function turnPlan(body: Physique, clock: Clock, standing: Manner, walk: Stride, degrees: number): Plan {
  return body.legs.length === 2 && body.litheness > 0.6
    ? stepTurn(body, clock, standing, degrees)
    : walkedTurn(body, clock, standing, walk, degrees);
}
