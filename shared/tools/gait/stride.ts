import { clamp, lerp, smoothStep, wrap } from '../../base/math/scalar.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { limbRoles } from '../../evaluate/kinematics/roles.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import { curveThrough } from './curveThrough.ts';
import type { FootPose } from './foot.ts';
import { type GaitSettings, isFourLegged } from './settings.ts';
import { type Beats, STYLES } from './styles.ts';

/** In degrees. */
const MOST_TOE_BEND = 55;
/** The least height of a swinging foot's arc in metres, whatever the figure's size, so that it is not taken for a stance. */
const LEAST_LIFT = 0.026;

/**
 * A walk's pitch for a foot that rolls over its ball. That lifts the ankle less than a stiff foot's tip does, so the heel
 * rises further, or the knee would be pulled straight and then snap out of it.
 */
// biome-ignore format: a table of figures
const ROLLING_WALK: Beats = [[0, -18], [0.2, 0], [0.46, 0], [0.8, 19], [1, 54], [1.18, 62], [1.58, 14], [1.9, -19]];

/** Tilting a foot further lifts its ankle only if the ball is well ahead of that. */
function bendsToes(rig: Rig, leg: Limb): boolean {
  const { toe } = limbRoles(rig, leg);
  if (channelsOfKind(rig, toe, 'rotate').length === 0) return false;
  const [ankle, ball] = [leg.end, toe].map((bone) => restOrigins(rig)[bone]);
  return ball[2] - ankle[2] > ankle[1] - ball[1];
}

/** The share of the cycle that each foot is down. `stride` is the distance covered in a cycle, in metres. */
export function dutyOf(rig: Rig, { style }: GaitSettings, stride: number): number {
  return Math.min(STYLES[style].duty, (STYLES[style].longestStance * sizeOf(rig)) / stride);
}

/** How much of its way a swinging foot has gone. It starts and stops with no speed or jolt, and is steady between. */
function progress(swing: number, [gaining, losing]: readonly [number, number]): number {
  const ramp = (time: number, width: number): number =>
    time >= width ? time - width / 2 : width * (time / width) ** 3 * (1 - time / width / 2);
  const whole = 1 - (gaining + losing) / 2;
  return swing <= 1 - losing ? ramp(swing, gaining) / whole : 1 - ramp(1 - swing, losing) / whole;
}

/** A foot's pose through its cycle, from phase 0 when it lands. It passes z = 0 in the middle of its stance. */
export function footCycle(
  rig: Rig,
  settings: GaitSettings,
  stride: number,
  duty: number,
): (phase: number) => Omit<FootPose, 'x' | 'yaw'> {
  const style = STYLES[settings.style];
  const size = sizeOf(rig);
  const vigour = clamp(stride / 2 / (style.usualStep * size), 0.35, 1.25);
  const through = (beats: Beats, scaled: (value: number) => number): ((phase: number) => number) =>
    curveThrough(
      beats.map(([moment, value]) => [moment <= 1 ? moment * duty : lerp(duty, 1, moment - 1), scaled(value)]),
      1,
    );
  // A paw lands flat, and is carried lower than a runner's heel.
  const isPaw = isFourLegged(rig);
  const bendsAtBall = !isPaw && settings.style === 'walk' && legsOf(rig).every((leg) => bendsToes(rig, leg));
  const pitchAt = through(
    bendsAtBall ? ROLLING_WALK : style.pitch,
    (pitch) => (isPaw ? 0.7 * Math.max(pitch, 0) : pitch) * Math.min(vigour, 1.1),
  );
  const liftAt = through(style.lift, (lift) => {
    const height = (isPaw ? Math.min(2 * lift, 0.1 + lift / 4) : lift) * size * vigour;
    return lift && Math.max(height, LEAST_LIFT);
  });
  const landsOnToes = pitchAt(0) > 0;

  return (anyPhase) => {
    const phase = wrap(anyPhase, 1);
    const swing = Math.max(0, (phase - duty) / (1 - duty));
    const pitch = pitchAt(phase);
    const loaded = 1 - smoothStep(swing / 0.35) + (landsOnToes ? smoothStep((swing - 0.6) / 0.4) : 0);
    return {
      z: stride * (duty / 2 - phase + progress(swing, style.ramps)),
      lift: liftAt(phase),
      pitch,
      pivot: swing === 0 ? undefined : landsOnToes ? 1 : 1 - smoothStep(swing),
      toeBend: loaded * clamp(pitch, 0, MOST_TOE_BEND),
      softness: 0.05 * size * Math.sin(Math.PI * swing) ** 2,
    };
  };
}
