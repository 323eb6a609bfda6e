import { clamp, wrap } from '../../base/math/scalar.ts';
import type { Steps } from '../../base/steps.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import type { Signal } from '../cleanup/suddenMoves.ts';

/** In ms. Longer intervals are sampled between their frames too, unless that would make more than `MAX_SAMPLES`. */
const MAX_INTERVAL = 17;
const MAX_SAMPLES = 600;

/** What the evaluator gives, layers and holds included, at even fractions of a frame. */
export class SampledMotion {
  readonly sequence: Sequence;
  readonly samplesPerFrame: number;
  /** In ms. A loop's leave out the end of the lap. */
  readonly times: Float64Array;
  private readonly first: Float64Array;
  /** For each channel, unless it never changes. */
  private readonly columns: (Float32Array | undefined)[] = [];

  private constructor(sequence: Sequence) {
    const intervals = intervalCount(sequence);
    const wanted = Math.ceil(sequence.duration / (intervals || 1) / MAX_INTERVAL);
    this.sequence = sequence;
    this.samplesPerFrame = clamp(Math.floor(MAX_SAMPLES / (intervals || 1)), 1, wanted);
    this.times = new Float64Array(intervals * this.samplesPerFrame + Number(!loops(sequence))).map((_, sample) =>
      frameToTime(sequence, sample / this.samplesPerFrame),
    );
    this.first = sampleFrame(sequence, 0);
  }

  static *of(sequence: Sequence): Steps<SampledMotion> {
    const motion = new SampledMotion(sequence);
    const { first, columns, times, samplesPerFrame } = motion;
    const pose = new Float64Array(first.length);
    for (let sample = 1; sample < times.length; sample++) {
      sampleFrame(sequence, sample / samplesPerFrame, pose);
      for (let channel = 0; channel < pose.length; channel++) {
        if (pose[channel] !== first[channel]) columns[channel] ??= new Float32Array(times.length).fill(first[channel]);
        const column = columns[channel];
        if (column) column[sample] = pose[channel];
      }
      yield sample / times.length;
    }
    return motion;
  }

  /** In counts. Undefined for a channel that never changes. */
  signal(channel: number): Signal | undefined {
    const { sequence, times } = this;
    const values = this.columns[channel];
    return values && { values, times, lap: loops(sequence) ? sequence.duration : 0 };
  }

  /** In a loop, samples may be numbered on into other laps. */
  pose(sample: number): Float64Array {
    const at = wrap(sample, this.times.length);
    const pose = this.first.slice();
    for (let channel = 0; channel < pose.length; channel++)
      pose[channel] = this.columns[channel]?.[at] ?? pose[channel];
    return pose;
  }

  /** The nearest whole frame. */
  frameOf(sample: number): number {
    return wrap(Math.round(sample / this.samplesPerFrame), this.sequence.frameCount);
  }
}
