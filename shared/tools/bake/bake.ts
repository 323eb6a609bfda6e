import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memoize.ts';
import { fitTrack, fittingFrames } from '../../edit/fitTrack.ts';
import { withLinksThatHold } from '../../edit/link.ts';
import { subdivide } from '../../edit/resample.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { isPlain, periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import type { Track } from '../../model/sequence/track.ts';
import { withHolds, withLayers } from '../../model/sequence/trackLayout.ts';

/** In ms. One cubic cannot follow a held limb for longer, so longer frames are split. */
const MAX_INTERVAL = 42;

/**
 * Drops the layers and the holds, and keys in their place each channel that they changed. `trackOf` makes a channel's
 * track from its values at `frames`.
 */
export function flattened(
  sequence: Sequence,
  frames: readonly number[],
  poseAt: (frame: number) => ArrayLike<number>,
  trackOf: (values: number[]) => Track,
): Sequence {
  const poses = frames.map(poseAt);
  const plain = withLayers(withHolds(sequence, []), []);
  return mapTracks(plain, (track, channel) => {
    if (channel >= sequence.rig.channels.length) return track;
    const values = poses.map((pose) => pose[channel]);
    const isSame = frames.every((frame, at) => Math.abs(values[at] - valueAt(track, frame, periodOf(sequence))) <= 0.5);
    return isSame ? track : trackOf(values);
  });
}

/** The same motion as plain keys, between frames too. Channels that no layer or hold changes keep their own keys. */
export const bake = memoize((sequence: Sequence): Sequence => {
  if (isPlain(sequence)) return sequence;
  const intervals = intervalCount(sequence);
  const wanted = sequence.holds.length > 0 ? Math.ceil(sequence.duration / (intervals || 1) / MAX_INTERVAL) : 1;
  const fine = subdivide(sequence, Math.max(Math.min(wanted, Math.floor((LIMITS.frames - 1) / (intervals || 1))), 1));
  const poseAt = (frame: number): Float64Array => sampleFrame(fine, frame);
  const baked = flattened(fine, fittingFrames(fine), poseAt, (values) => fitTrack(fine, values));
  return unlinkedWhereUnlike(baked);
});

/** Limbs that were solved apart may no longer be each other's images. */
export function unlinkedWhereUnlike(sequence: Sequence): Sequence {
  const [{ link }, holding] = [sequence, withLinksThatHold(sequence).link];
  return link && holding
    ? { ...sequence, link: { ...link, arm: link.arm && holding.arm, leg: link.leg && holding.leg } }
    : sequence;
}
