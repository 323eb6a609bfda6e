import { range } from '../base/math/scalar.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { type CustomChannel, firstCustomChannel, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { playbackTime, timeToFrame } from '../model/sequence/time.ts';
import { Curve, type Track } from '../model/sequence/track.ts';
import { bakedTrack, trackFromKeys } from '../model/sequence/trackEdits.ts';
import { addCustomChannel } from './customChannels.ts';

/** A sequence at a time in ms, and how much it counts among those that play with it. */
export interface Playing {
  readonly sequence: Sequence;
  readonly time: number;
  readonly weight: number;
}

function isSame(a: CustomChannel, b: CustomChannel): boolean {
  return a.kind === b.kind && a.name === b.name;
}

/** Among the sequences that have the track: a float's weighted mean, or the heaviest one's discrete value. */
function blendedValue(custom: CustomChannel, playing: readonly Playing[]): number {
  const shares = playing.flatMap(({ sequence, time, weight }) => {
    const at = sequence.customChannels.findIndex((each) => isSame(each, custom));
    if (at < 0) return [];
    const frame = timeToFrame(sequence, playbackTime(sequence, time));
    return {
      weight,
      value: valueAt(sequence.tracks[firstCustomChannel(sequence.rig) + at], frame, periodOf(sequence)),
    };
  });
  if (shares.length === 0) return 0;
  if (custom.kind === 'discrete') return shares.reduce((most, each) => (each.weight > most.weight ? each : most)).value;
  const total = shares.reduce((sum, { weight }) => sum + weight, 0);
  return shares.reduce((sum, { weight, value }) => sum + (weight / total) * value, 0);
}

function steppedTrack(values: readonly number[]): Track {
  return trackFromKeys(
    values.flatMap((value, frame) => (value === values[frame - 1] ? [] : { frame, value, curve: Curve.step })),
  );
}

/** Gives a baked sequence the custom tracks of all that plays on its frames. Tracks are matched by name and kind. */
export function withBlendedCustomTracks(baked: Sequence, playingAt: (frame: number) => readonly Playing[]): Sequence {
  const frames = range(baked.frameCount).map((frame) => playingAt(frame).filter(({ weight }) => weight > 0));
  const sources = new Set(frames.flat().map(({ sequence }) => sequence));
  return [...sources]
    .flatMap(({ customChannels }) => customChannels)
    .filter((custom, at, all) => all.findIndex((each) => isSame(each, custom)) === at)
    .reduce((sequence, custom) => {
      const values = frames.map((playing) => blendedValue(custom, playing));
      const track =
        custom.kind === 'float' ? bakedTrack(values.length, (frame) => values[frame]) : steppedTrack(values);
      return addCustomChannel(sequence, custom, track);
    }, baked);
}
