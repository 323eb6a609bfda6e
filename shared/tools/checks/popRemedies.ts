import { clamp, range, smoothStep, wrap } from '../../base/math/scalar.ts';
import { insertKeys, setValues } from '../../edit/pose.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { bridged } from '../cleanup/filter.ts';
import { signalOf, withKeyValues } from '../cleanup/keyValues.ts';
import { timeOfSample } from '../cleanup/suddenMoves.ts';
import { tracksBehind } from './pops.ts';
import type { Problem } from './problem.ts';

/** In ms, to each side of a jump. */
const EASE_TIME = 130;
/** In counts. */
const MIN_CHANGE = 1;

function tracksOf(sequence: Sequence, { channels = [] }: Problem): number[] {
  return channels.flatMap((channel) => tracksBehind(sequence, channel));
}

/** Puts just the keys that are out of line back on the curve through their neighbours. */
export function smoothPop(sequence: Sequence, problem: Problem): Sequence {
  const [first, last] = problem.frames ?? [0, 0];
  const tracks = new Set(tracksOf(sequence, problem));
  return mapTracks(sequence, (track, index) => {
    if (!tracks.has(index)) return track;
    const signal = signalOf(sequence, track);
    return withKeyValues(sequence, track, (frame) => {
      const at = frame <= first && loops(sequence) ? frame + sequence.frameCount : frame;
      return at > first && at < last ? bridged(signal, first, last, at) : signal.values[frame];
    });
  });
}

/** Spreads a jump over the frames around it. */
export function easeJump(sequence: Sequence, problem: Problem): Sequence {
  const { frameCount, duration, tracks } = sequence;
  const [first, last] = problem.frames ?? [0, 0];
  const intervals = intervalCount(sequence);
  const reach = Math.min(Math.ceil((EASE_TIME * intervals) / duration), Math.floor((intervals - last + first) / 2));
  const within = (frame: number): number => (loops(sequence) ? frame : clamp(frame, 0, intervals));
  const [from, to] = [within(first - reach), within(last + reach)];
  const eased = tracksOf(sequence, problem).flatMap((index) => {
    const signal = signalOf(sequence, tracks[index]);
    const value = (frame: number): number => signal.values[wrap(within(frame), frameCount)];
    const time = (frame: number): number => timeOfSample(signal, within(frame));
    const speed = (a: number, b: number): number => (value(b) - value(a)) / (time(b) - time(a) || 1);
    const usual = (speed(first - 1, first) + speed(last, last + 1)) / 2;
    // How much of the jump has been made by a frame.
    const made = (frame: number): number => {
      const at = clamp(frame, first, last);
      return value(at) - value(first) - usual * (time(at) - time(first));
    };
    const wanted = (frame: number): number =>
      value(frame) - made(frame) + made(last) * smoothStep((time(frame) - time(from)) / (time(to) - time(from)));
    return Math.abs(made(last)) < MIN_CHANGE ? [] : [{ index, wanted }];
  });
  const indices = eased.map(({ index }) => index);
  const anchored = [from, to].reduce((each, frame) => insertKeys(each, wrap(frame, frameCount), indices), sequence);
  return range(to - from - 1).reduce((each, step) => {
    const frame = from + 1 + step;
    return setValues(each, wrap(frame, frameCount), new Map(eased.map(({ index, wanted }) => [index, wanted(frame)])));
  }, anchored);
}
