import { ORIGIN, type Placement, steadyMove } from '../../base/math/placement.ts';
import { curveThrough } from './curveThrough.ts';
import type { Manner } from './manner.ts';
import type { Physique } from './physique.ts';
import { type Clock, LONG, type Plan, printOf } from './plan.ts';
import type { Stride } from './stride.ts';

/** In seconds. */
const IDLE_TIME = 6;
/** An idle is slow, so it is worked out on one beat in this many. */
const IDLE_THINNING = 6;
const BREATHS = 2;

/** The share of a cycle over which the weight changes feet. */
export const SHIFT_SHARE = 0.5;

export function frontLagOf(body: Physique, { steps, beats }: Stride): number {
  const front = body.legs.findIndex(({ row, limb }) => row === 1 && limb.side === 'left');
  return front < 0 ? 0 : steps[front].land / beats;
}

export function cyclePlan(body: Physique, clock: Clock, stride: Stride): Plan {
  const { beats, manner } = stride;
  const path = (beat: number): Placement => steadyMove(stride.velocity, beat / clock.rate);
  const plants = body.legs.map((leg, index) =>
    [-2, -1, 0, 1, 2].map((lap) => {
      const [land, stance] = [stride.steps[index].land + lap * beats, stride.steps[index].stance];
      return { land, leave: land + stance, print: printOf(body, leg, path(land + stride.under * stance), manner) };
    }),
  );
  return {
    clock,
    beats,
    loops: true,
    path,
    plants,
    manner: () => manner,
    phase: (beat) => beat / beats,
    frontLag: frontLagOf(body, stride),
    shiftTime: SHIFT_SHARE * beats,
  };
}

// By share of the loop. The weight settles on one foot for a while, and the two sides are not alike.
// biome-ignore format: a table of figures
const SHIFT = curveThrough([[0, 0], [0.16, 0.5], [0.36, 0.56], [0.62, -0.48], [0.82, -0.42]], 1);
// biome-ignore format: a table of figures
const GLANCE = curveThrough([[0, 0], [0.1, 0], [0.24, 1], [0.42, 0.8], [0.58, -0.7], [0.76, -0.8], [0.92, 0]], 1);

export function idlePlan(body: Physique, usual: Clock, manner: Manner): Plan {
  const clock = { ...usual, rate: usual.rate / IDLE_THINNING, split: usual.split * IDLE_THINNING };
  const beats = usual.multiple * Math.round((IDLE_TIME * Math.max(body.tempo, 1) * clock.rate) / usual.multiple);
  return {
    clock,
    beats,
    loops: true,
    path: () => ORIGIN,
    plants: body.legs.map((leg) => [{ land: -LONG, leave: LONG, print: printOf(body, leg, ORIGIN, manner) }]),
    manner: () => manner,
    phase: (beat) => (BREATHS * beat) / beats,
    frontLag: 0,
    shiftTime: 1,
    stirring: (beat) => ({
      shift: SHIFT(beat / beats),
      breath: Math.sin((Math.PI * BREATHS * beat) / beats) ** 2,
      glance: GLANCE(beat / beats),
    }),
  };
}
