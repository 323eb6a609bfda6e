import { lerp, smoothStep } from '../../base/math/scalar.ts';
import { curveThrough } from './curveThrough.ts';
import type { Leg, Physique } from './physique.ts';
import type { Plan, Plant } from './plan.ts';

/** What a leg would do if nothing stood in its way, by beat. Angles are in degrees. */
export interface LegWishes {
  readonly knee: (beat: number) => number;
  readonly pitch: (beat: number) => number;
  /** From 0 while the foot must lie as it is wished to, to 1 where it may tilt to suit the knee. */
  readonly freedom: (beat: number) => number;
}

type Points = [beat: number, value: number][];

/** A stance of more than this many times its loading and its push is a stand. */
const STAND_RATIO = 2;

export function legWishes(body: Physique, plan: Plan, leg: Leg, plants: readonly Plant[]): LegWishes {
  const beatsOf = (seconds: number): number => seconds * body.tempo * plan.clock.rate;
  const [knee, pitch, freedom]: Points[] = [[], [], []];
  for (const [index, { land, leave }] of plants.entries()) {
    const [landing, leaving] = [plan.manner(land), plan.manner(leave)];
    const stance = leave - land;
    const flat = land + Math.min(beatsOf(landing.flatTime), 0.45 * stance);
    const loaded = land + Math.min(beatsOf(landing.loadTime), 0.45 * stance);
    const push = Math.min(beatsOf(leaving.pushTime), 0.54 * stance);
    // A sore leg is kept stiff, and does not push off.
    const ease = leg.limb.side === 'right' ? 1 - 0.6 * leaving.limp : 1;
    const spared = (bend: number): number => lerp(leaving.kneeStand, bend, ease);

    knee.push([land, landing.kneeLand], [loaded, spared(landing.kneeLoad)]);
    const settled = loaded + beatsOf(0.3);
    if (stance > STAND_RATIO * (settled - land + push)) knee.push([settled, plan.manner(settled).kneeStand]);
    knee.push([leave - 0.62 * push, leaving.kneeStand], [leave, spared(leaving.kneeLeave)]);
    pitch.push([land, ease * landing.pitchLand], [flat, landing.pitchStand]);
    pitch.push([leave - push, leaving.pitchStand], [leave, ease * leaving.pitchLeave]);
    freedom.push([land, 0.4], [flat, 0], [leave - push, 0], [leave - push / 2, 1], [leave, 1]);

    const next = plants[index + 1];
    if (!next) continue;
    const at = (share: number): number => lerp(leave, next.land, share);
    const swinging = plan.manner(at(0.5));
    knee.push([at(swinging.kneeSwingAt), spared(swinging.kneeSwing)]);
    const early = Math.min(0.75 * swinging.kneeSwingAt, 0.33);
    pitch.push([at(early), ease * swinging.pitchEarly], [at(0.72), swinging.pitchLate]);
    freedom.push([at(0.72), 0.7]);
  }
  return {
    knee: curveThrough(knee),
    pitch: leg.foot.tilts ? curveThrough(pitch) : () => 0,
    freedom: curveThrough(freedom),
  };
}

/** How far toes are still bent, at a share of a swing: they straighten after leaving, and are ready to bend on landing. */
export function flexAt(share: number): number {
  return 1 - smoothStep((share - 0.08) / 0.35) + smoothStep((share - 0.7) / 0.3);
}
