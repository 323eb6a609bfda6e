import { range } from '../../base/math/scalar.ts';

/** An even frame count, and a duration in ms. */
interface CycleTiming {
  readonly frameCount: number;
  readonly duration: number;
}

/** The share by which a cadence may be changed to suit both MANEDIT and the frame rate. */
const MAX_STRETCH = 0.045;

/** The cycle of whole frames at a rate that is nearest to `wanted` ms, each frame split until it lasts at most `longest`. */
export function timingAtRate(wanted: number, longest: number, frameRate: number): CycleTiming {
  const frames = 2 * Math.max(Math.round((wanted * frameRate) / 2000), 1);
  return { frameCount: frames * Math.ceil(1000 / frameRate / longest), duration: (1000 * frames) / frameRate };
}

/**
 * A cycle near `wanted` ms whose frames last whole ms, as MANEDIT needs, and at most `longest`. It also lasts whole frames
 * at the rate, where a length that is both is near enough.
 */
export function maneditTiming(wanted: number, longest: number, frameRate: number): CycleTiming {
  const intervals = range(Math.ceil(longest / 2)).map((shorter) => Math.max(1, Math.floor(longest) - shorter));
  const options = intervals.flatMap((interval) =>
    [0, -1, 1, -2, 2].map((pairs) => {
      const frameCount = 2 * Math.max(Math.round(wanted / interval / 2) + pairs, 1);
      return { frameCount, duration: frameCount * interval };
    }),
  );
  const miss = ({ duration }: CycleTiming): number => Math.max(Math.abs(duration / wanted - 1), 1 / 400);
  const onFrames = options.find((each) => miss(each) < MAX_STRETCH && (each.duration * frameRate) % 1000 === 0);
  return onFrames ?? options.reduce((best, next) => (miss(next) < miss(best) ? next : best));
}
