import { setLinked } from '@manikin/shared/edit/link';
import { mapTracks } from '@manikin/shared/edit/tracks';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { createSequence } from '@manikin/shared/model/sequence/create';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';
import { slopedKey } from '@manikin/shared/tools/gait/slopedKey';

/** The lean, the body, the right arm and the right leg: their key frames, and by channel each key's value and slope, in counts. */
export type Parts = readonly (readonly [frames: number[], channels: Record<number, number[] | undefined>])[];

/** A split cycle of the classic figure, whose left side follows its right. */
export function linkedCycle(
  fields: Pick<Sequence, 'name' | 'frameCount' | 'duration' | 'speed'>,
  parts: Parts,
): Sequence {
  const blank = createSequence(CLASSIC_RIG, { ...fields, type: 'split' });
  const rightSide = mapTracks(blank, (track, channel) => {
    const [frames, channels] = parts.find((part) => channel in part[1]) ?? [];
    const row = channels?.[channel];
    if (!frames || !row) return track;
    return trackFromKeys(
      frames.map((frame, key) =>
        slopedKey(
          frame,
          row[2 * key],
          frames[key + 1] ?? fields.frameCount,
          row[2 * key + 1],
          row[(2 * key + 3) % row.length],
        ),
      ),
    );
  });
  return setLinked(setLinked(rightSide, 'arm', true), 'leg', true);
}
