import { ORIGIN } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';
import { beatsIn, wholeLength } from './changePlans.ts';
import { curveThrough } from './curveThrough.ts';
import { MANNER_FIELDS, type Manner, mannerFrom } from './manner.ts';
import type { Physique } from './physique.ts';
import { type Clock, LONG, type Plan, printOf } from './plan.ts';

/** In metres over standing, for size 1: the hips in the squat, as the toes leave and touch, and as the legs absorb. */
const HIPS = { squat: -0.2, toes: 0.025, absorbed: -0.21 };

/** A whole jump on the spot, from standing to standing, and the beat of its top. */
export function jumpPlan(body: Physique, clock: Clock, standing: Manner): { plan: Plan; top: number } {
  const [push, climb, absorb, recover] = [0.23, 0.17 * (body.bulk / body.size) ** 0.8, 0.23, 0.5].map((time) =>
    beatsIn(body, clock, time),
  );
  const top = wholeLength(clock, beatsIn(body, clock, 0.3) + push + climb);
  const [leave, land] = [top - climb, top + climb];
  const [squat, absorbed] = [leave - push, land + absorb];
  const beats = top + wholeLength(clock, climb + absorb + recover);

  const hasKnees = body.legs.every(({ hasKnee }) => hasKnee);
  // A crouching figure has less far to squat, and further to stretch.
  const [dip, toes] = [body.size * (hasKnees ? 1 - 2 * standing.sink : 0.3), body.size * (hasKnees ? HIPS.toes : 0)];
  const flight = range(2 * climb + 1).map((index) => {
    const fall = (climb ** 2 - (index - climb) ** 2) / clock.rate ** 2;
    return [leave + index, toes + 0.6 * standing.sink * body.size + (body.gravity * fall) / 2] as const;
  });
  const rise = curveThrough([
    [0, 0],
    [squat, HIPS.squat * dip],
    ...flight,
    [absorbed, HIPS.absorbed * dip],
    [beats, 0],
  ]);

  // biome-ignore format: a table of figures
  const jumping: Manner = {
    ...standing, kneeCare: 0, bobCare: 1, kneeLeave: 30, kneeLand: 36, kneeSwing: 78, vigour: 3, kneeSwingAt: 0.52, clearance: 0.06,
    pitchLeave: 42, pitchEarly: 46, pitchLate: 34, pitchLand: 28, pushTime: 0.13, flatTime: 0.13,
  };
  const leaning = (lean: number, changes: Partial<Manner>): Manner => ({
    ...jumping,
    lean: standing.lean + lean,
    ...changes,
  });
  const poses: readonly (readonly [beat: number, manner: Manner])[] = [
    [0, { ...standing, bobCare: 1 }],
    [squat / 3, leaning(7, { hipsBack: standing.hipsBack + 0.02, armForward: -10 })],
    [squat, leaning(30, { hipsBack: 0.1, armForward: -44, elbow: 22, armOut: 12 })],
    [leave, leaning(5, { armForward: 38, elbow: 62, armOut: 16 })],
    [top, leaning(6, { armForward: 16, elbow: 50, armOut: 38, armIn: 0 })],
    [land, leaning(9, { armForward: 10, elbow: 40, armOut: 32, armIn: 5, hipsBack: 0.03 })],
    [absorbed + 1, leaning(26, { hipsBack: 0.09, armForward: 20, elbow: 44, armOut: 15 })],
    [beats - 2, { ...standing, bobCare: 1, kneeCare: 0 }],
    [beats, { ...standing, bobCare: 1 }],
  ];
  const curves = new Map(
    MANNER_FIELDS.map((name) => [name, curveThrough(poses.map(([beat, manner]) => [beat, manner[name]]))]),
  );
  const plants = body.legs.map((leg) => {
    const print = printOf(body, leg, ORIGIN, standing);
    return [
      { land: -LONG, leave, print },
      { land, leave: LONG, print },
    ];
  });
  const manner = (beat: number): Manner => mannerFrom((name) => curves.get(name)?.(beat) ?? 0);
  return {
    plan: {
      clock,
      beats,
      loops: false,
      path: () => ORIGIN,
      plants,
      manner,
      phase: () => 0,
      frontLag: 0,
      shiftTime: 1,
      rise,
    },
    top,
  };
}
