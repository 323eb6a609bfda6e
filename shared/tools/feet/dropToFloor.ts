import { InputError } from '../../base/errors.ts';
import { range, roundHalfAway } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { setChangedValues } from '../../edit/pose.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, subtree } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { Curve } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { legsOf, sizeOf } from './legs.ts';

/** How far a person's joints stay from the floor when they kneel or lie on it, in metres. */
const FLESH = 0.045;

/** The joints that a figure may rest on: not those of its feet, nor helpers that lie on the floor at rest. */
const restingJoints = memoize((rig: Rig): readonly number[] => {
  const rest = new Poser(rig);
  const feet = new Set(legsOf(rig).flatMap((leg) => subtree(rig, leg.end)));
  return subtree(rig, rig.body).filter((bone) => !feet.has(bone) && rest.origin(bone)[1] > FLESH * sizeOf(rig));
});

/** Moves the body up or down until the figure's lowest point, a sole or else a knee or the like, is on the floor. */
function restOnFloor(poser: Poser): void {
  const { rig } = poser;
  const heights = [
    ...legsOf(rig).flatMap(({ contacts }) => contacts.map((contact) => poser.point(contact)[1])),
    ...restingJoints(rig).map((bone) => poser.origin(bone)[1] - FLESH * sizeOf(rig)),
  ];
  if (heights.length > 0) poser.move(rig.body, [0, -Math.min(...heights), 0]);
}

/** The channels that move the whole figure. */
export function bodyMoveChannels(rig: Rig): number[] {
  return channelsOfKind(rig, rig.body, 'move');
}

/** Rests the figure on the floor at one frame, or with no `frame` at every one. */
export function dropToFloor(sequence: Sequence, frame?: number): Sequence {
  const channels = bodyMoveChannels(sequence.rig);
  if (channels.length === 0) throw new InputError(`"${sequence.rig.name}" has no body that can move up and down.`);
  const poser = new Poser(sequence.rig);
  const dropAt = (at: number): { before: number[]; after: number[] } => {
    const read = (): number[] => channels.map((channel) => roundHalfAway(poser.values[channel]));
    poser.load(sampleFrame(sequence, at));
    const before = read();
    restOnFloor(poser);
    return { before, after: read() };
  };
  if (frame !== undefined) {
    const { after } = dropAt(frame);
    return setChangedValues(sequence, frame, new Map(channels.map((channel, index) => [channel, after[index]])));
  }
  const drops = range(sequence.frameCount).map(dropAt);
  return mapTracks(sequence, (track, channel) => {
    const index = channels.indexOf(channel);
    if (index < 0 || drops.every(({ before, after }) => before[index] === after[index])) return track;
    const curve = track.chunks.find(({ curves }) => curves.length > 0)?.curves[0];
    const isLinear = curve === Curve.linear;
    return denseTrack(sequence.frameCount, (at) => drops[at].after[index], isLinear ? curve : Curve.smooth, track);
  });
}
