import { roundHalfAway } from '../base/math/scalar.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { playbackTime, timeToFrame } from '../model/sequence/time.ts';
import { heldPose } from './holds.ts';
import { sampleLayers } from './layers.ts';

/** The smooth evaluator: each rig channel's value in counts, from keys, layers and holds, at any frame. */
export function sampleFrame(
  sequence: Sequence,
  frame: number,
  out: Float64Array = new Float64Array(sequence.rig.channels.length),
): Float64Array {
  if (sequence.holds.length === 0) return sampleLayers(sequence, frame, out);
  out.set(heldPose(sequence, frame, out).values);
  return out;
}

/** The smooth evaluator after `elapsed` ms of playback. */
export function sampleTime(sequence: Sequence, elapsed: number, out?: Float64Array): Float64Array {
  return sampleFrame(sequence, timeToFrame(sequence, playbackTime(sequence, elapsed)), out);
}

/** The rig's channels at a frame, as the integers that a key or a file would hold. */
export function bakeFrame(sequence: Sequence, frame: number): Int32Array {
  return Int32Array.from(sampleFrame(sequence, frame), roundHalfAway);
}
