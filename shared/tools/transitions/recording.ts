import { InputError } from '../../base/errors.ts';
import { moveBetween } from '../../base/math/placement.ts';
import { fromAxisAngle, rotate } from '../../base/math/quaternion.ts';
import { roundHalfAway } from '../../base/math/scalar.ts';
import { add, subtract, UNIT_VECTORS } from '../../base/math/vector.ts';
import { withBlendedCustomTracks } from '../../edit/customTrackBlend.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { channelsByBone } from '../../model/rig/structure.ts';
import { createSequence } from '../../model/sequence/create.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import type { Track } from '../../model/sequence/track.ts';
import { bakedTrack } from '../../model/sequence/trackEdits.ts';
import { layeredValues, nearestEquivalent } from './pose.ts';
import { recordedMarks } from './recordedMarks.ts';
import { RECORDED_INTERVAL, type Snapshot } from './snapshot.ts';

/** A key on every frame, with angles that run on from each frame to the next. */
function tracksOf(rig: Rig, frameCount: number, poseAt: (frame: number) => Float64Array): Track[] {
  const poses = [poseAt(0)];
  for (let frame = 1; frame < frameCount; frame++) poses.push(nearestEquivalent(rig, poseAt(frame), poses[frame - 1]));
  return rig.channels.map((_, channel) => bakedTrack(frameCount, (frame) => poses[frame][channel]));
}

/** A drive as a sequence that plays once, in place, at the drive's mean forward speed. */
export function bakeRecording(snapshots: readonly Snapshot[], name: string): Sequence {
  if (snapshots.length < 2) throw new InputError('Nothing was recorded. Let the drive play, then stop recording.');
  const { rig } = snapshots[0].sequences[0];
  const frameCount = snapshots.length;
  const duration = (frameCount - 1) * RECORDED_INTERVAL;
  const metres = snapshots
    .slice(1)
    .reduce((sum, { placement }, before) => sum + moveBetween(snapshots[before].placement, placement).z, 0);
  const tracks = tracksOf(rig, frameCount, (frame) =>
    layeredValues(snapshots[frame].sequences, snapshots[frame].layers),
  );
  const speed = roundHalfAway((1e6 * metres) / duration);
  const marks = recordedMarks(snapshots);
  const baked = createSequence(rig, { name, type: 'once', frameCount, duration, speed, tracks, marks });
  return withBlendedCustomTracks(baked, (frame) => {
    const { sequences, layers } = snapshots[frame];
    return layers
      .flat()
      .map(({ sequence, time, weight }) => ({ sequence: sequences[sequence], time: 1000 * time, weight }));
  });
}

/** Whether a rig's body has the channels to go anywhere on the floor and face any way. */
export function canCarryTravel(rig: Rig): boolean {
  return (
    rig.body >= 0 &&
    channelsByBone(rig)[rig.body].filter((channel) => rig.channels[channel].kind !== 'scale').length === 6
  );
}

/** Puts the recorded path into a baked drive's body, in place of its steady speed. */
export function withRecordedTravel(baked: Sequence, snapshots: readonly Snapshot[]): Sequence {
  const { rig } = baked;
  const poser = new Poser(rig);
  const tracks = tracksOf(rig, baked.frameCount, (frame) => {
    const { x, z, heading } = moveBetween(snapshots[0].placement, snapshots[frame].placement);
    const turn = fromAxisAngle(UNIT_VECTORS[1], heading);
    const origin = poser.load(sampleFrame(baked, frame)).origin(rig.body);
    poser.move(rig.body, subtract(add(rotate(turn, origin), [x, 0, z]), origin));
    poser.turn(rig.body, turn);
    return poser.values.slice();
  });
  return { ...baked, tracks: [...tracks, ...baked.tracks.slice(tracks.length)], speed: 0 };
}
