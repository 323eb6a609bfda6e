// The moves of `placement.ts` and the paths of `travel.ts`, in place on flat arrays, for the paths that must not allocate.

import type { GraphSequence } from './graph.ts';

/** A placement or a move as x, z and heading. */
export type FlatMove = Float64Array;

export function createMove(): FlatMove {
  return new Float64Array(3);
}

export function clearMove(move: FlatMove): void {
  move[0] = 0;
  move[1] = 0;
  move[2] = 0;
}

/** Takes `place` on by `move`. */
export function appendMove(place: FlatMove, move: FlatMove): void {
  const sine = Math.sin(place[2]);
  const cosine = Math.cos(place[2]);
  place[0] += move[0] * cosine + move[1] * sine;
  place[1] += move[1] * cosine - move[0] * sine;
  place[2] += move[2];
}

/** Makes `to` the move that leads to it from `from`. */
export function relateMove(from: FlatMove, to: FlatMove): void {
  const sine = Math.sin(from[2]);
  const cosine = Math.cos(from[2]);
  const x = to[0] - from[0];
  const z = to[1] - from[1];
  to[0] = x * cosine - z * sine;
  to[1] = z * cosine + x * sine;
  to[2] -= from[2];
}

/** Makes a velocity times a time into the move along its arc. */
export function bendIntoArc(move: FlatMove): void {
  const half = move[2] / 2;
  if (half === 0) return;
  const sine = Math.sin(half);
  const cosine = Math.cos(half);
  const x = (move[0] * sine) / half;
  const z = (move[1] * sine) / half;
  move[0] = x * cosine + z * sine;
  move[1] = z * cosine - x * sine;
}

/** A stretch of a sequence, in seconds. Times are handed over in fields, since passing a computed number allocates. */
export class Stretch {
  time = 0.5;
  step = 0.5;
  readonly #keyed = createMove();

  /** What the path's keys alone give at `time`, which is in 0..duration. */
  #readKeys({ path }: GraphSequence): FlatMove {
    const out = this.#keyed;
    if (!path) return out.fill(0);
    const { times, x, z, heading } = path;
    let key = 0;
    for (let last = times.length - 1; key < last; ) {
      const middle = (key + last + 1) >> 1;
      if (times[middle] <= this.time) key = middle;
      else last = middle - 1;
    }
    const isBetween = key < times.length - 1 && this.time > times[key];
    const next = isBetween ? key + 1 : key;
    const along = isBetween ? (this.time - times[key]) / (times[next] - times[key]) : 0;
    out[0] = x[key] + (x[next] - x[key]) * along;
    out[1] = z[key] + (z[next] - z[key]) * along;
    out[2] = heading[key] + (heading[next] - heading[key]) * along;
    return out;
  }

  #steady({ speed, sideways = 0, turnRate = 0 }: GraphSequence, out: FlatMove): void {
    out[0] = sideways * this.step;
    out[1] = speed * this.step;
    out[2] = turnRate * this.step;
    bendIntoArc(out);
  }

  /** Wraps `time` into a loop, or clamps it to any other sequence. */
  confine({ type, duration }: GraphSequence): void {
    if (type === 'cycle') this.time -= Math.floor(this.time / duration) * duration;
    else this.time = Math.min(Math.max(this.time, 0), duration);
  }

  /** Where the path has the figure at `time`, which is in 0..duration. */
  place(sequence: GraphSequence, out: FlatMove): FlatMove {
    this.step = this.time;
    this.#steady(sequence, out);
    if (sequence.path) appendMove(out, this.#readKeys(sequence));
    return out;
  }

  /** The move over `step` from `time`, in the figure's own frame there. It leaves `time` at the end of the step. */
  travel(sequence: GraphSequence, out: FlatMove): FlatMove {
    const start = this.time;
    this.confine(sequence);
    const from = this.time;
    this.time = start + this.step;
    this.confine(sequence);
    const to = this.time;
    if (sequence.type !== 'cycle') this.step = to - from;
    this.#steady(sequence, out);
    if (!sequence.path) return out;
    appendMove(out, this.#readKeys(sequence));
    this.time = from;
    relateMove(this.#readKeys(sequence), out);
    this.time = to;
    return out;
  }
}
