import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { range } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { restoreLinks } from '../../edit/link.ts';
import { resample, subdivide } from '../../edit/resample.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { isClassic } from '../../model/rig/classic.ts';
import { limbOf, mirrorImages } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { describeTravel } from '../../model/sequence/path.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { framesForIntervals, intervalCount, steadyIntervalCount } from '../../model/sequence/time.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { betterTravel } from './fitSpeed.ts';
import { legsOf, requireLegs, sizeOf, soleChannels } from './legs.ts';
import { plantFeet } from './plantFeet.ts';
import { faultOf, measureSlip, SINK_TARGET, SLIP_TARGET } from './slip.ts';

/** The longest intervals to try, in ms. Joints turn steadily between frames, so a foot strays less the closer they are. */
const INTERVALS = [40, 25, 16, 10, 6, 4];
/** Frames are added up to this many, or for a long sequence up to four times its own. */
const MOST_FRAMES = 1000;
/** How far a person's ankles may be moved, in metres, by making the body's two steps alike. */
const MOST_EVENING = 0.06;
/** Lock feet aims this far inside the targets. */
const MARGIN = 0.8;
/** A speed that is off by more than this share cannot be hidden by moving the feet. */
const MOST_SPEED_ERROR = 0.35;

/** The interval counts to try, fewest first. On the classic figure they divide the duration, for MANEDIT's sake. */
function intervalCounts(sequence: Sequence): number[] {
  const { duration } = sequence;
  const own = intervalCount(sequence);
  const most = Math.min(Math.max(MOST_FRAMES, 4 * own), LIMITS.frames - 2, Math.floor(duration));
  const counts = INTERVALS.map((interval) => {
    const least = Math.max(own, Math.ceil(duration / interval));
    if (!isClassic(sequence.rig)) return own * Math.ceil(least / own);
    // A multiple of the present count keeps every key where it is.
    const keeping = steadyIntervalCount(duration, least, 1.5 * least, own);
    if (duration % keeping === 0 && keeping <= 1.5 * least) return keeping;
    return steadyIntervalCount(duration, least, 2 * least, sequence.link ? 2 : 1);
  });
  const allowed = [...new Set(counts)].filter((count) => count <= most).sort((a, b) => a - b);
  return allowed.length > 0 ? allowed : [own * Math.max(1, Math.floor(most / own))];
}

function withIntervals(sequence: Sequence, count: number): Sequence {
  return isClassic(sequence.rig)
    ? resample(sequence, framesForIntervals(sequence, count))
    : subdivide(sequence, count / intervalCount(sequence));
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
    const [before, after] = [sequence, evened].map((each) => new Poser(rig, sampleFrame(each, frame)));
    return legsOf(rig).every(({ end }) => distance(before.origin(end), after.origin(end)) < MOST_EVENING * sizeOf(rig));
  });
  return isSlight ? evened : freed;
}

function plantLinked(sequence: Sequence): Sequence {
  const planted = plantFeet(sequence);
  return restoreLinks({ ...planted, link: null }, planted);
}

/** More frames, or more change, have to cure more stances or do much better by the worst. */
function isClearlyBetter(next: Sequence, best: Sequence): boolean {
  const [left, before] = [next, best].map(
    (each) => measureSlip(each).stances.filter(({ slip, sink }) => slip >= SLIP_TARGET || sink >= SINK_TARGET).length,
  );
  return left === before ? faultOf(next) < MARGIN * Math.max(1, faultOf(best)) : left < before;
}

/**
 * Removes foot slip and sinking by inverse kinematics, with as few added frames as will do it. The path, the duration
 * and the feet's tilt stay as they are. A sequence whose feet are planted already comes back itself.
 * @throws InputError if the rig has no legs, or a loop's speed is far from its stride's.
 */
export function lockFeet(sequence: Sequence): Sequence {
  requireLegs(sequence.rig);
  const hovers = measureSlip(sequence).stances.some(({ plantedTime, duration }) => plantedTime < duration / 3);
  if (faultOf(sequence) < 1 && !hovers) return sequence;
  const stride = betterTravel(sequence, MOST_SPEED_ERROR);
  if (stride !== null) {
    throw new InputError(
      `"${sequence.name}" strides at about ${describeTravel(stride)}, but its speed is ${describeTravel(sequence)}. Fit the speed first.`,
    );
  }
  if (sequence.frameCount === 1) return plantFeet(sequence);
  const [fewest, ...finer] = intervalCounts(sequence);
  const attempt = (count: number): Sequence => plantLinked(readyForLink(withIntervals(sequence, count)));
  let best = attempt(fewest);
  for (const count of finer) {
    if (faultOf(best) < MARGIN) return best;
    const locked = attempt(count);
    if (isClearlyBetter(locked, best)) best = locked;
  }
  if (faultOf(best) < 1) return best;
  // An ankle with two axes may not have kept the tilt that was planned for. A second pass plans for the tilt it took.
  const again = plantLinked(best);
  return isClearlyBetter(again, best) ? again : best;
}
