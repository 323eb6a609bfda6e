import { storedValue } from '../base/limits.ts';
import { roundHalfAway, wrap } from '../base/math/scalar.ts';
import { trackValue } from '../evaluate/layers.ts';
import type { ChannelValues } from '../model/rig/rig.ts';
import { segmentAt, splitHandles } from '../model/sequence/curve.ts';
import { customChannelAt, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { Curve, type Track } from '../model/sequence/track.ts';
import { withKey } from '../model/sequence/trackEdits.ts';
import { trackRole } from '../model/sequence/trackLayout.ts';
import { mapTracks } from './tracks.ts';

/** A new key takes the curve of the segment that it lands in, and leaves a Bézier's shape as it was. */
function keyed(track: Track, frame: number, value: number, period: number, firstCurve: Curve): Track {
  const { from, to } = segmentAt(track, frame, period);
  if (from?.frame === frame) return withKey(track, { ...from, value });
  if (from?.curve !== Curve.bezier || !to)
    return withKey(track, { frame, value, curve: (from ?? to)?.curve ?? firstCurve });
  const [before, after] = splitHandles(from, to, frame);
  const shortened = withKey(track, { ...from, frame: period ? wrap(from.frame, period) : from.frame, handles: before });
  return withKey(shortened, { frame, value, curve: Curve.bezier, handles: after });
}

/** The frame from which a path, a prop or a hold's target is keyed. Null for any other track. */
function startOfTrack(sequence: Sequence, channel: number): number | null {
  const role = trackRole(sequence, channel);
  if (role.kind === 'hold') return Math.floor(sequence.holds[role.hold].start) % sequence.frameCount;
  return role.kind === 'path' || role.kind === 'prop' ? 0 : null;
}

/** Sets a key on each given channel at a whole frame. Values are rounded. */
export function setValues(sequence: Sequence, frame: number, values: ChannelValues): Sequence {
  return mapTracks(sequence, (track, channel) => {
    const value = values.get(channel);
    if (value === undefined) return track;
    const isDiscrete = customChannelAt(sequence, channel)?.kind === 'discrete';
    const stored = storedValue(value);
    // A lone key holds for all frames, which would carry the start of a path or a target along with it.
    const start = track.keyCount === 0 ? startOfTrack(sequence, channel) : null;
    const anchored = start === null ? track : withKey(track, { frame: start, value: 0, curve: Curve.smooth });
    return keyed(anchored, frame, stored, periodOf(sequence), isDiscrete ? Curve.step : Curve.smooth);
  });
}

/** What the given channels hold at a frame, rounded as a key would be. */
export function valuesAt(sequence: Sequence, frame: number, channels: readonly number[]): ChannelValues {
  return new Map(channels.map((channel) => [channel, roundHalfAway(trackValue(sequence, channel, frame))]));
}

/** Keys the given channels with what they already show at a frame. */
export function insertKeys(sequence: Sequence, frame: number, channels: readonly number[]): Sequence {
  return setValues(sequence, frame, valuesAt(sequence, frame, channels));
}

/** Keys just those values that differ from what the frame already shows. */
export function setChangedValues(sequence: Sequence, frame: number, values: ChannelValues): Sequence {
  const present = valuesAt(sequence, frame, [...values.keys()]);
  return setValues(
    sequence,
    frame,
    new Map([...values].filter(([channel, value]) => roundHalfAway(value) !== present.get(channel))),
  );
}
