import { LIMITS } from '../../base/limits.ts';
import { range, roundHalfAway } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { restoreLinks } from '../../edit/link.ts';
import { stretch } from '../../edit/properties.ts';
import { resample } from '../../edit/resample.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { reachChannels } from '../../evaluate/kinematics/inverse.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { roundHolding } from '../../evaluate/kinematics/rounding.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { limbOf, mirrorImages } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { isPlain, periodOf } from '../../model/sequence/sequence.ts';
import { framesForIntervals, intervalCount, steadyIntervalCount } from '../../model/sequence/time.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { PLANTED_HEIGHT } from '../feet/contacts.ts';
import { legsOf, sizeOf, soleChannels } from '../feet/legs.ts';
import { faultOf, measureSlip, SINK_TARGET, SLIP_TARGET } from '../feet/slip.ts';
import { flattened, unlinkedWhereUnlike } from './bake.ts';

/** The longest intervals to try, in ms. Joints turn steadily between frames, so a foot strays less the closer they are. */
const INTERVALS = [40, 25, 16, 10, 6, 4];

/** Frames are added up to this many, or for a long sequence up to four times its own. */
const MAX_FRAMES = 1000;

/** How far a person's ankles may be moved, in metres, by making the body's two steps alike. */
const MAX_EVENING = 0.06;

/** The bake aims this far inside the targets. */
const MARGIN = 0.8;

/** In ms: how far a duration that a `.ROT` cannot hold may be moved, to one that more interval counts divide. */
const MAX_ROUNDING = 3;

function withWholeDuration(sequence: Sequence): Sequence {
  if (Number.isInteger(sequence.duration)) return sequence;
  const near = range(2 * MAX_ROUNDING)
    .map((at) => Math.ceil(sequence.duration) - MAX_ROUNDING + at)
    .filter((each) => each >= intervalCount(sequence));
  const dividing = (duration: number): number =>
    intervalCounts({ ...sequence, duration }).filter((count) => duration % count === 0).length;
  const away = (duration: number): number => Math.abs(duration - sequence.duration);
  return stretch(sequence, near.sort((a, b) => dividing(b) - dividing(a) || away(a) - away(b))[0]);
}

/** The interval counts to try, fewest first. They divide the duration, for MANEDIT's sake. */
function intervalCounts(sequence: Sequence): number[] {
  const { duration } = sequence;
  const own = intervalCount(sequence);
  const most = Math.min(Math.max(MAX_FRAMES, 4 * own), LIMITS.frames - 2, Math.floor(duration));
  const counts = INTERVALS.map((interval) => {
    const least = Math.max(own, Math.ceil(duration / interval));
    // A multiple of the present count keeps every key where it is.
    const keeping = steadyIntervalCount(duration, least, 1.5 * least, own);
    if (duration % keeping === 0 && keeping <= 1.5 * least) return keeping;
    return steadyIntervalCount(duration, least, 2 * least, sequence.link ? 2 : 1);
  });
  const allowed = [...new Set(counts)].filter((count) => count <= most).sort((a, b) => a - b);
  const dividing = allowed.filter((count) => duration % count === 0);
  if (dividing.some((count) => count > own)) return dividing;
  return allowed.length > 0 ? allowed : [own * Math.max(1, Math.floor(most / own))];
}

/**
 * Linked legs can both be planted only if the body does the same over each, mirrored. This evens out small differences,
 * and frees the legs if the two steps are meant to differ.
 */
function readyForLink(sequence: Sequence): Sequence {
  const { rig, link, frameCount, tracks } = sequence;
  if (!link?.leg) return sequence;
  const freed = { ...sequence, link: { ...link, leg: false } };
  if (link.offset * 2 !== frameCount) return freed;
  const carriers = soleChannels(rig).filter((channel) => !limbOf(rig, rig.channels[channel].bone));
  const evened = mapTracks(sequence, (track, channel) => {
    if (!carriers.includes(channel)) return track;
    const image = mirrorImages(rig)[channel];
    const own = (frame: number): number => valueAt(track, frame, frameCount);
    const other = (frame: number): number =>
      image.sign * valueAt(tracks[image.channel], frame + link.offset, frameCount);
    if (range(frameCount).every((frame) => Math.abs(own(frame) - other(frame)) < 0.01)) return track;
    return denseTrack(frameCount, (frame) => (own(frame) + other(frame)) / 2);
  });
  const isSlight = range(frameCount).every((frame) => {
    const [before, after] = [sequence, evened].map((each) => new Poser(rig, sampleLayers(each, frame)));
    return legsOf(rig).every(({ end }) => distance(before.origin(end), after.origin(end)) < MAX_EVENING * sizeOf(rig));
  });
  return isSlight ? evened : freed;
}

/** A frame's pose in whole counts, rounded so that planted soles move least. */
function wholePose(sequence: Sequence, frame: number): Float64Array {
  const { rig } = sequence;
  const poser = new Poser(rig, sampleFrame(sequence, frame));
  for (const leg of legsOf(rig)) {
    const lowest = leg.contacts.reduce((a, b) => (poser.point(b)[1] < poser.point(a)[1] ? b : a));
    if (poser.point(lowest)[1] < 3 * PLANTED_HEIGHT) roundHolding(poser, reachChannels(rig, leg), lowest);
  }
  return poser.values.map(roundHalfAway);
}

/** Straight lines between the poses of each frame, as a `.ROT` has them. */
function rowsOf(sequence: Sequence): Sequence {
  const { frameCount } = sequence;
  const poseAt = (frame: number): Float64Array => wholePose(sequence, frame);
  const rows = flattened(sequence, range(frameCount), poseAt, (values) =>
    denseTrack(frameCount, (frame) => values[frame]),
  );
  const lines = mapTracks(rows, (track, channel) =>
    channel < rows.rig.channels.length && track.keyCount > 1
      ? denseTrack(frameCount, (frame) => valueAt(track, frame, periodOf(rows)), undefined, track)
      : track,
  );
  // The right leg stands in for the left, which differs by its rounding. Held arms may really differ.
  const linked = restoreLinks(
    { ...lines, link: null },
    { ...lines, link: lines.link && { ...lines.link, arm: false } },
  );
  return unlinkedWhereUnlike({ ...linked, link: lines.link });
}

/** More frames have to cure more stances, or do much better by the worst. */
function isClearlyBetter(next: Sequence, best: Sequence): boolean {
  const [left, before] = [next, best].map(
    (each) => measureSlip(each).stances.filter(({ slip, sink }) => slip >= SLIP_TARGET || sink >= SINK_TARGET).length,
  );
  return left === before ? faultOf(next) < MARGIN * Math.max(1, faultOf(best)) : left < before;
}

/** A sequence of the classic figure as plain keys, on as few more frames as keep its holds with a `.ROT`'s straight lines. */
export const bakeForRot = memoize((sequence: Sequence): Sequence => {
  if (isPlain(sequence)) return sequence;
  if (sequence.holds.length === 0 || intervalCount(sequence) === 0) return rowsOf(sequence);
  const whole = withWholeDuration(sequence);
  const [fewest, ...finer] = intervalCounts(whole);
  const attempt = (count: number): Sequence => rowsOf(readyForLink(resample(whole, framesForIntervals(whole, count))));
  let best = attempt(fewest);
  for (const count of finer) {
    if (faultOf(best) < MARGIN) break;
    const baked = attempt(count);
    if (isClearlyBetter(baked, best)) best = baked;
  }
  return best;
});
