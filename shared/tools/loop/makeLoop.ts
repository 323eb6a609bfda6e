import { fromAxisAngle, multiply, rotate } from '../../base/math/quaternion.ts';
import { range, roundHalfAway, TURN } from '../../base/math/scalar.ts';
import { add, dot, FORWARD, length, mean, scale, subtract, UP, type Vec3, ZERO } from '../../base/math/vector.ts';
import { retime } from '../../edit/retime.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { movePerCount, poseMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { channelsByBone, channelsOfKind, lineage } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { customChannelAt, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { Curve, columnsOf, trackFromColumns } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { bestCycle, bodyHeading } from './bestCycle.ts';
import { type FrameSpan, trim } from './trim.ts';

export interface LoopOptions {
  /** Its last frame is the one that repeats the first. The best cycle, if not given. */
  readonly span?: FrameSpan;
  /** Whether to turn the figure to go along +Z, and bring it to the middle of the stage. */
  readonly faceForward?: boolean;
}

/** In m/s. Slower travel does not show which way the figure is going. */
const DRIFT = 0.15;

/** How far the body's moves, and those of the bones above it, take it over the floor from the first frame to the last. */
function travelOf(take: Sequence): Vec3 {
  const { rig } = take;
  const [first, last] = [sampleFrame(take, 0), sampleFrame(take, take.frameCount - 1)];
  const matrices = poseMatrices(rig, first);
  const [x, , z] = lineage(rig, rig.body)
    .flatMap((bone) => channelsOfKind(rig, bone, 'move'))
    .reduce(
      (sum, channel) => add(sum, scale(movePerCount(rig, channel, matrices), last[channel] - first[channel])),
      ZERO,
    );
  return [x, 0, z];
}

/** Spreads each channel's difference between the last frame and the first evenly over time, then drops the last frame. */
function closeSeam(take: Sequence): Sequence {
  const last = take.frameCount - 1;
  const closed = mapTracks(take, (track, channel) => {
    if (customChannelAt(take, channel)?.kind === 'discrete') return track;
    const difference = valueAt(track, last, 0) - valueAt(track, 0, 0);
    const turns = take.rig.channels[channel]?.kind === 'rotate' ? Math.round(difference / TURN) : 0;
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

/** Turns the whole loop about the vertical, and moves it so that its body stays around its place at rest. */
function placed(loop: Sequence, radians: number, centre: Vec3): Sequence {
  const { rig } = loop;
  const isKeyed = (bone: number): boolean =>
    channelsOfKind(rig, bone, 'move').some((channel) => loop.tracks[channel].keyCount > 1);
  const carrier = lineage(rig, rig.body).findLast(isKeyed) ?? rig.body;
  const [x, , z] = restOrigins(rig)[rig.body];
  if (Math.abs(radians) < 0.005 && Math.hypot(centre[0] - x, centre[2] - z) < 0.005) return loop;
  const turn = fromAxisAngle(UP, radians);
  const channels = channelsByBone(rig)[carrier];
  const turning = channelsOfKind(rig, carrier, 'rotate');
  const poser = new Poser(rig);
  let previous = new Float64Array(rig.channels.length);
  const rows = range(loop.frameCount).map((frame) => {
    const [origin, rotation] = [poser.load(sampleFrame(loop, frame)).origin(carrier), poser.rotation(carrier)];
    poser.move(carrier, subtract(add(rotate(turn, subtract(origin, centre)), [x, centre[1], z]), origin));
    for (const channel of turning) poser.values[channel] = previous[channel];
    poser.orient(carrier, multiply(turn, rotation), UP);
    previous = poser.values.slice();
    return channels.map((channel) => previous[channel]);
  });
  return mapTracks(loop, (track, channel) => {
    const index = channels.indexOf(channel);
    if (index < 0 || rows.every((row, frame) => Math.abs(row[index] - valueAt(track, frame, loop.frameCount)) < 0.5))
      return track;
    const columns = columnsOf(denseTrack(loop.frameCount, (frame) => rows[frame][index]));
    const unwinds = turning.includes(channel) && Math.abs(rows[rows.length - 1][index] - rows[0][index]) > TURN / 2;
    if (unwinds) columns.curves[rows.length - 1] = Curve.step;
    return trackFromColumns(columns);
  });
}

/** Cuts a cycle out of a take, closes its seam, and turns its forward travel into the speed. */
export function makeLoop(
  sequence: Sequence,
  { span = bestCycle(sequence), faceForward = true }: LoopOptions = {},
): Sequence {
  const take = trim(sequence, span);
  const loop = closeSeam(take);
  if (take.rig.limbs.length === 0) return loop;

  const poser = new Poser(loop.rig);
  const poses = range(loop.frameCount).map((frame) => {
    poser.load(sampleFrame(loop, frame));
    return { place: poser.origin(loop.rig.body), facing: rotate(fromAxisAngle(UP, bodyHeading(poser)), FORWARD) };
  });
  const velocity = scale(travelOf(take), 1000 / take.duration);
  const [facing, going] = [mean(poses.map((pose) => pose.facing)), velocity].map(([x, , z]) => Math.atan2(x, z));
  // Travel is a truer guide than the hips, but may be backward or sideways.
  const quarterTurns = Math.round((facing - going) / (Math.PI / 2));
  const heading = length(velocity) > DRIFT ? going + (quarterTurns * Math.PI) / 2 : facing;
  const speed = sequence.speed + roundHalfAway(1000 * dot(velocity, rotate(fromAxisAngle(UP, heading), FORWARD)));
  return { ...(faceForward ? placed(loop, -heading, mean(poses.map((pose) => pose.place))) : loop), speed };
}
