import { moveBetween } from '../../base/math/placement.ts';
import { roundHalfAway, TURN } from '../../base/math/scalar.ts';
import { fitDuration } from '../../edit/frameRate.ts';
import { placementsOf, withoutPath, withPath } from '../../edit/path.ts';
import { retime } from '../../edit/retime.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { isRotRig } from '../../evaluate/manedit/fromSequence.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { customChannelAt, loops, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { Curve, columnsOf, trackFromColumns } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { trackRole } from '../../model/sequence/trackLayout.ts';
import { rerouted } from '../path/extractPath.ts';
import { bestCycle } from './bestCycle.ts';
import { lapOf } from './lap.ts';
import { type FrameSpan, trim } from './trim.ts';

export interface LoopOptions {
  /** Its last frame is the one that repeats the first. The best cycle, if not given. */
  readonly span?: FrameSpan;
  /** Whether the loop starts at the middle of the floor, facing +Z. Otherwise it keeps its place. */
  readonly faceForward?: boolean;
  /** Frames a second. The loop is stretched to last whole frames at it, unless it is on MANEDIT's figure. */
  readonly frameRate?: number;
}

/** Spreads each channel's difference between the last frame and the first evenly over time, then drops the last frame. */
function closeSeam(take: Sequence): Sequence {
  const last = take.frameCount - 1;
  const closed = mapTracks(take, (track, channel) => {
    const role = trackRole(take, channel);
    // A hold's target is keyed for its own frames, and not for the whole take.
    if (role.kind === 'hold' || customChannelAt(take, channel)?.kind === 'discrete') return track;
    const difference = valueAt(track, last, 0) - valueAt(track, 0, 0);
    const turns =
      role.kind === 'pose' && take.rig.channels[role.channel].kind === 'rotate' ? Math.round(difference / TURN) : 0;
    if (difference === 0) return track;
    const columns = columnsOf(turns === 0 ? track : denseTrack(last + 1, (frame) => valueAt(track, frame, 0)));
    for (const [key, frame] of columns.frames.entries()) {
      columns.values[key] -= roundHalfAway(((difference - turns * TURN) * frameToTime(take, frame)) / take.duration);
    }
    // A joint that has gone right round must not unwind across the seam.
    if (turns !== 0) columns.curves[last - 1] = Curve.step;
    return trackFromColumns(columns, track);
  });
  return retime(closed, {
    type: 'cycle',
    frameCount: last,
    destination: (frame) => frame,
    removes: (frame) => frame === last,
  });
}

function loopOf(take: Sequence, faceForward: boolean): Sequence {
  if (take.rig.limbs.length === 0) return withPath(closeSeam(withoutPath(take)), placementsOf(take));
  const lap = lapOf(take);
  const loop = closeSeam(withoutPath(rerouted(take, lap)));
  return withPath(loop, faceForward ? lap.map((placement) => moveBetween(lap[0], placement)) : lap);
}

/**
 * Cuts a cycle out of a take and closes its seam. Its travel, sideways and turning too, becomes the path. All of a cycle
 * that loops already stays as it is.
 */
export function makeLoop(
  sequence: Sequence,
  { span = bestCycle(sequence), faceForward = true, frameRate }: LoopOptions = {},
): Sequence {
  if (loops(sequence) && span.start === 0 && span.end === sequence.frameCount) return sequence;
  // Like any other cycle, it is exported in place unless root motion is asked for.
  const { keepsTravel: _, ...loop } = loopOf(trim(sequence, span), faceForward);
  return frameRate === undefined || isRotRig(loop.rig) ? loop : fitDuration(loop, frameRate);
}
