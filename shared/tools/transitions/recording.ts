import { moveBetween } from '../../base/math/placement.ts';
import { withBakedPath } from '../../edit/bakedPath.ts';
import { withBlendedCustomTracks } from '../../edit/customTrackBlend.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { inheritedFootsteps } from '../../model/sequence/footsteps.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { bakedTrack } from '../../model/sequence/trackEdits.ts';
import { recordedMarks } from './recordedMarks.ts';
import type { Recording } from './snapshot.ts';

/** A drive as a sequence that plays once, with the path that it took from the middle of the floor. */
export function bakeRecording(recording: Recording, name: string): Sequence {
  const { rate, snapshots } = recording;
  const { rig } = snapshots[0].sequences[0];
  const frameCount = snapshots.length;
  const posed = createSequence(rig, {
    name,
    type: 'once',
    frameCount,
    duration: (1000 * (frameCount - 1)) / rate,
    tracks: rig.channels.map((_, channel) => bakedTrack(frameCount, (frame) => snapshots[frame].values[channel])),
    marks: recordedMarks(recording),
    ...inheritedFootsteps(
      snapshots.flatMap(({ sequences, layers }) => layers.flat().map(({ sequence }) => sequences[sequence])),
    ),
  });
  const path = snapshots.map(({ placement }) => moveBetween(snapshots[0].placement, placement));
  return withBlendedCustomTracks(withBakedPath(posed, path), (frame) => {
    const { sequences, layers } = snapshots[frame];
    return layers
      .flat()
      .map(({ sequence, time, weight }) => ({ sequence: sequences[sequence], time: 1000 * time, weight }));
  });
}
