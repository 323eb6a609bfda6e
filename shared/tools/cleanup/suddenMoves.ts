import { wrap } from '../../base/math/scalar.ts';

/** One channel's values at rising times, in ms. A loop's leave out the end of the lap, which is its start again. */
export interface Signal {
  readonly values: ArrayLike<number>;
  readonly times: ArrayLike<number>;
  /** A loop's duration, or else 0. */
  readonly lap: number;
}

/** A move that the motion on either side of it does not explain. */
export interface SuddenMove {
  /** Out and back, or else one way. */
  readonly isSpike: boolean;
  /** The samples between which it happens. Across a loop's seam, `last` is past their count. */
  readonly first: number;
  readonly last: number;
  /** How far it goes beyond what the motion around it would, in the signal's units. */
  readonly size: number;
  /** In ms. */
  readonly duration: number;
}

/** The least sizes that count, for a move that takes no longer than `BRIEF`. */
export interface MoveLimits {
  readonly spike: number;
  readonly jump: number;
  /** For a jump from a loop's last frame to its first. */
  readonly seam: number;
  /** One frame that is this far out of line is a spike on slow frames too, as a mistyped number is. */
  readonly stray: number;
}

/** In ms: a frame at 30 a second, with some room. A move that takes longer must be larger, with the square of its time. */
const BRIEF = 42;
/** In ms. A move that takes longer is not sudden, unless it is a stray frame. */
const MAX_SUDDEN = 130;
/** In ms. A stray frame must cover its least size within this time. */
const STRAY_TIME = 100;
/** In ms. The signal is looked at over about these lengths of time, as well as from sample to sample. */
const REACHES = [8, 17, 33];
/** How many times a spike's change of speed outdoes those just outside it, and a jump's speed those on either side. */
const RATIOS = { spike: 2, stray: 2.5, jump: 4, seam: 3 };

export function timeOfSample({ times, lap }: Pick<Signal, 'times' | 'lap'>, sample: number): number {
  return times[wrap(sample, times.length)] + lap * Math.floor(sample / times.length);
}

/** The smallest of some numbers if they all have one sign, and else 0. */
function agreed(...values: number[]): number {
  return Math.max(0, Math.min(...values), -Math.max(...values));
}

function movesAtStride(signal: Signal, stride: number, limits: MoveLimits): SuddenMove[] {
  const { values, lap } = signal;
  const count = values.length;
  const starts = lap > 0 ? count : count - stride;
  const [speeds, spans] = [new Float64Array(starts), new Float64Array(starts)];
  for (let at = 0; at < starts; at++) {
    const next = at + stride < count ? at + stride : at + stride - count;
    spans[at] = signal.times[next] - signal.times[at] + (next < at ? lap : 0);
    speeds[at] = (values[next] - values[at]) / spans[at];
  }
  const index = (at: number): number => (at >= 0 && at < starts ? at : lap > 0 ? wrap(at, count) : -1);
  const slowness = (duration: number): number => Math.max(1, duration / BRIEF) ** 2;
  const scaled = (limit: number, duration: number): number =>
    duration > MAX_SUDDEN ? Infinity : limit * slowness(duration);

  const moves: SuddenMove[] = [];
  const least = Math.min(limits.spike, limits.jump, limits.seam);
  for (let at = 0; at < starts; at++) {
    const own = speeds[at];
    const span = spans[at];
    // At the ends of a sequence that plays once, the motion on the other side stands in.
    const before = speeds[index(at - stride)] ?? speeds[index(at + 2 * stride)] ?? own;
    if (Math.abs(own - before) * span < least) continue;
    const speed = (strides: number): number | undefined => speeds[index(at + strides * stride)];
    const next = speed(1) ?? before;

    const after = speed(2) ?? before;
    const backSpan = spans[index(at + stride)] ?? 0;
    const spike = agreed((own - before) * span, ((own - next) * (span + backSpan)) / 4, (after - next) * backSpan);
    const unrest = Math.max(Math.abs(before - (speed(-2) ?? before)), Math.abs(after - (speed(3) ?? after)));
    const longer = Math.max(span, backSpan);
    const isBrief = spike >= scaled(limits.spike, longer) && spike / longer > RATIOS.spike * unrest;
    const isStray =
      own * next < 0 &&
      spike >= limits.stray * Math.max(1, longer / STRAY_TIME) &&
      Math.min(Math.abs(own), Math.abs(next)) > RATIOS.stray * Math.max(Math.abs(before), Math.abs(after));
    if (isBrief || isStray) {
      moves.push({ isSpike: true, first: at, last: at + 2 * stride, size: spike, duration: span + backSpan });
      continue;
    }

    const kind = lap > 0 && at + stride === count ? 'seam' : 'jump';
    const jump = agreed(own - before, own - next) * span;
    const stands = Math.abs(own) > RATIOS[kind] * Math.max(Math.abs(before), Math.abs(next));
    // A loop that does not come round has a seam however long its last interval is.
    if (stands && jump >= (kind === 'seam' ? limits.seam * Math.sqrt(slowness(span)) : scaled(limits.jump, span))) {
      moves.push({ isSpike: false, first: at, last: at + stride, size: jump, duration: span });
    }
  }
  return moves;
}

/** With fewer samples to a stride than this, each is a pose of its own and nothing is out of line. */
const MIN_STRIDES = 5;

/**
 * The spikes and jumps of a signal, judged by time, so that finer frames neither hide one nor make one.
 * @param strides Numbers of samples to look across, besides those that `REACHES` give.
 */
export function suddenMoves(signal: Signal, limits: MoveLimits, strides: readonly number[] = [1]): SuddenMove[] {
  const { times, lap } = signal;
  const intervals = times.length - Number(lap === 0);
  const interval = (lap || times[intervals]) / intervals;
  const least = Math.min(...strides);
  const found = [...new Set([...strides, ...REACHES.map((reach) => Math.round(reach / interval))])]
    .filter((stride) => stride >= least && stride * MIN_STRIDES <= intervals)
    .flatMap((stride) => movesAtStride(signal, stride, limits));

  // One fault shows at several strides and starts. A spike's two sides can also pass for jumps.
  const merit = ({ isSpike, size, duration }: SuddenMove): number => ((isSpike ? 4 : 1) * size) / duration ** 0.3;
  const taken = new Uint8Array(times.length);
  return found
    .sort((a, b) => merit(b) - merit(a))
    .filter(({ first, last }) => {
      for (let at = first; at < last; at++) if (taken[at % times.length]) return false;
      for (let at = first; at < last; at++) taken[at % times.length] = 1;
      return true;
    });
}
