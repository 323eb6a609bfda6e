import type { Pose } from '../clip/pose.ts';
import type { DriverGraph } from './graph.ts';
import { type Legs, READING_SIZE } from './legs.ts';
import type { Mix } from './mix.ts';

/** Readings a second. A sequence of more than so many is read less often. */
const [RATE, MAX_READINGS] = [120, 4096];
/** In metres at size 1: a sole is wholly down under the first height, and not at all over the second. */
const DOWN = [0.006, 0.012];

/** One sequence's feet, read as they are first needed. */
export class FootTrack {
  /** For each instant, a reading of each foot. */
  readonly readings: Float32Array;
  readonly intervals: number;
  readonly duration: number;
  readonly #legs: Legs;
  readonly #poseAt: (time: number) => Pose;

  constructor(legs: Legs, duration: number, poseAt: (time: number) => Pose) {
    this.intervals = Math.min(Math.max(Math.round(duration * RATE), 1), MAX_READINGS);
    this.duration = duration;
    this.readings = new Float32Array((this.intervals + 1) * legs.legs.length * READING_SIZE).fill(NaN);
    this.#legs = legs;
    this.#poseAt = poseAt;
  }

  read(instant: number): void {
    const { legs } = this.#legs;
    this.#legs.place(this.#poseAt((instant * this.duration) / this.intervals).locals);
    for (const [index, leg] of legs.entries())
      this.#legs.read(leg, this.readings, (instant * legs.length + index) * READING_SIZE);
  }
}

/** The numbers for each foot of a mix: a reading, and then how much it is down, from 0 to 1. */
export const MIXED_SIZE = READING_SIZE + 1;

/** Where the feet are in each of a graph's sequences. A driver holds feet with these alone, and never needs a pose. */
export class FootTracks {
  readonly legs: Legs;
  readonly #tracks: (FootTrack | undefined)[];
  readonly #trackOf: (sequence: number) => FootTrack;

  constructor(legs: Legs, count: number, trackOf: (sequence: number) => FootTrack) {
    this.legs = legs;
    this.#tracks = new Array(count).fill(undefined);
    this.#trackOf = trackOf;
  }

  /** Writes where a mix has each foot. */
  mix({ count, sequences, times, weights, liftWeights, warp, isSteered }: Mix, out: Float64Array): void {
    const { legs, size } = this.legs;
    const stride = legs.length * READING_SIZE;
    for (let at = 0; at < out.length; at++) out[at] = 0;
    for (let sample = 0; sample < count; sample++) {
      this.#tracks[sequences[sample]] ??= this.#trackOf(sequences[sample]);
      const track = this.#tracks[sequences[sample]] as FootTrack;
      const { readings, intervals } = track;
      const place = track.duration > 0 ? (times[sample] * intervals) / track.duration : 0;
      const instant = Math.max(Math.min(place | 0, intervals - 1), 0);
      if (Number.isNaN(readings[instant * stride])) track.read(instant);
      if (Number.isNaN(readings[(instant + 1) * stride])) track.read(instant + 1);
      const along = place - instant;
      for (let leg = 0; leg < legs.length; leg++) {
        const from = instant * stride + leg * READING_SIZE;
        const to = leg * MIXED_SIZE;
        for (let part = 0; part < 3; part++) {
          const change = readings[from + stride + part] - readings[from + part];
          out[to + part] +=
            weights[sample] * (readings[from + part] + (part === 2 && Math.abs(change) > 3 ? 0 : change * along));
        }
        const height = readings[from + 3] + (readings[from + stride + 3] - readings[from + 3]) * along;
        out[to + 3] += liftWeights[sample] * height;
        out[to + 4] += liftWeights[sample] * Math.min(Math.max((DOWN[1] - height / size) / (DOWN[1] - DOWN[0]), 0), 1);
      }
    }
    for (let leg = 0; isSteered && leg < legs.length; leg++) {
      const { home } = legs[leg];
      const x = out[leg * MIXED_SIZE] - home[0];
      const z = out[leg * MIXED_SIZE + 1] - home[1];
      out[leg * MIXED_SIZE] += warp[0] * x + warp[1] * z + warp[4] * Math.sign(home[0]);
      out[leg * MIXED_SIZE + 1] += warp[2] * x + warp[3] * z;
    }
  }
}

/** Set by whatever poses a graph, since the tracks come from the poses. Until then, its drivers hold no feet. */
export const footTracksOf = new WeakMap<DriverGraph, FootTracks>();
