import { ORIGIN, placedPoint } from '../../base/math/placement.ts';
import { add, scale, subtract, type Vec3, vectorOf, ZERO } from '../../base/math/vector.ts';

export interface Spring {
  /** In ms: how far it runs behind a slow motion. */
  readonly delay: number;
  /** 1 just stops it from overshooting. */
  readonly damping: number;
}

/** What the points of a motion share. */
export interface Course {
  /** In ms, to the end of the sequence or of its lap. */
  readonly times: readonly number[];
  /** Where the body is. Its travel over the floor drags nothing behind, so a tail does not stream out in a steady run. */
  readonly carrier: readonly Vec3[];
  /** How far a loop turns in a lap, in radians. Null for a sequence that plays once. */
  readonly lapTurn: number | null;
}

/** A loop is run until its start has died away to e to the minus this. */
const SETTLING = 12;
const MAX_LAPS = 200;

/** How far a weight on a spring is from a moving target, at each time. Points are in the world. */
export function lagBehind(targets: readonly Vec3[], { times, carrier, lapTurn }: Course, spring: Spring): Vec3[] {
  const rate = (2 * spring.damping) / spring.delay;
  const decay = spring.damping * rate;
  // Just under critical damping, so that one formula serves.
  const swing = rate * Math.sqrt(Math.max(1 - spring.damping ** 2, 1e-6));
  const last = times.length - 1;
  const speedOf = (points: readonly Vec3[], at: number): Vec3 =>
    scale(subtract(points[at + 1], points[at]), 1 / (times[at + 1] - times[at]));

  const lags: Vec3[] = [];
  let [lag, speed] = [ZERO, speedOf(targets, 0)];
  const laps = lapTurn === null ? 1 : 1 + Math.min(Math.ceil(SETTLING / decay / times[last]), MAX_LAPS);
  for (let lap = 0; lap < laps; lap++) {
    for (let at = 0; at < last; at++) {
      lags[at] = lag;
      // The target moves steadily for a step, and for that the spring's motion is known exactly.
      const [own, [x, , z], span] = [speedOf(targets, at), speedOf(carrier, at), times[at + 1] - times[at]];
      const settled = scale(subtract(own, [x, 0, z]), -spring.delay);
      const [offset, drift] = [subtract(lag, settled), subtract(speed, own)];
      const fade = Math.exp(-decay * span);
      const [cosine, sine] = [fade * Math.cos(swing * span), (fade * Math.sin(swing * span)) / swing];
      const moved = vectorOf((axis) => offset[axis] * cosine + (drift[axis] + decay * offset[axis]) * sine);
      const moving = vectorOf((axis) => drift[axis] * cosine - (decay * drift[axis] + rate ** 2 * offset[axis]) * sine);
      [lag, speed] = [add(settled, moved), add(own, moving)];
    }
    lags[last] = lag;
    [lag, speed] = [lag, speed].map((each) => placedPoint({ ...ORIGIN, heading: -(lapTurn ?? 0) }, each));
  }
  return lags;
}
