import { InputError } from '../../base/errors.ts';
import { range, roundHalfAway } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { ownValuesOfPose, type PoseTarget, setChangedOwnValues } from '../../edit/layerPose.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleLayers, trackValue } from '../../evaluate/layers.ts';
import type { ChannelValues, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, pickValues, subtree } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { Curve } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { firstPoseChannel } from '../../model/sequence/trackLayout.ts';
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

/**
 * Rests the figure on the floor at one frame, or with no `frame` at every one, by keys on a layer or in the base. It goes
 * by the pose before holds, which would otherwise hide how far the keys are from the floor.
 */
export function dropToFloor(sequence: Sequence, { layer = null, frame, whole }: Partial<PoseTarget> = {}): Sequence {
  const channels = bodyMoveChannels(sequence.rig);
  if (channels.length === 0) throw new InputError(`"${sequence.rig.name}" has no body that can move up and down.`);
  const poser = new Poser(sequence.rig);
  const droppedAt = (at: number): ChannelValues => {
    restOnFloor(poser.load(sampleLayers(sequence, at)));
    return ownValuesOfPose(sequence, { layer, frame: at }, pickValues(poser.values, channels));
  };
  if (frame !== undefined) return setChangedOwnValues(sequence, { layer, frame, whole }, droppedAt(frame));
  const drops = range(sequence.frameCount).map(droppedAt);
  const first = firstPoseChannel(sequence, layer);
  return mapTracks(sequence, (track, index) => {
    if (!channels.includes(index - first)) return track;
    const present = (at: number): number => roundHalfAway(trackValue(sequence, index, at));
    const wanted = (at: number): number => roundHalfAway(drops[at].get(index - first) ?? present(at));
    if (drops.every((_, at) => wanted(at) === present(at))) return track;
    const curve = track.chunks.find(({ curves }) => curves.length > 0)?.curves[0];
    return denseTrack(sequence.frameCount, wanted, curve === Curve.linear ? curve : Curve.smooth, track);
  });
}
