import { roundHalfAway } from '../base/math/scalar.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { playbackTime, timeToFrame } from '../model/sequence/time.ts';

/** The smooth evaluator: each rig channel's value, in counts, at a frame that need not be whole. */
export function sampleFrame(
  sequence: Sequence,
  frame: number,
  out: Float64Array = new Float64Array(sequence.rig.channels.length),
): Float64Array {
  const period = periodOf(sequence);
  for (let channel = 0; channel < sequence.rig.channels.length; channel++) {
    out[channel] = valueAt(sequence.tracks[channel], frame, period);
  }
  return out;
}

/** As `sampleFrame`, for some of the rig's channels. The rest of `out` is left as it is. */
export function sampleChannels(
  sequence: Sequence,
  frame: number,
  channels: readonly number[],
  out: Float64Array,
): void {
  const period = periodOf(sequence);
  for (const channel of channels) out[channel] = valueAt(sequence.tracks[channel], frame, period);
}

/** The smooth evaluator after `elapsed` ms of playback. */
export function sampleTime(sequence: Sequence, elapsed: number, out?: Float64Array): Float64Array {
  return sampleFrame(sequence, timeToFrame(sequence, playbackTime(sequence, elapsed)), out);
}

/** The rig's channels at a frame, as the integers that a key or a file would hold. */
export function bakeFrame(sequence: Sequence, frame: number): Int32Array {
  return Int32Array.from(sampleFrame(sequence, frame), roundHalfAway);
}
