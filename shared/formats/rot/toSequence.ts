import { range } from '../../base/math/scalar.ts';
import { withLinksThatHold } from '../../edit/link.ts';
import { channelOfColumn, type RotFile } from '../../evaluate/manedit/rotFile.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { RAW_RIG } from '../../model/rig/raw.ts';
import { createSequence } from '../../model/sequence/create.ts';
import type { LegacyHeader, Sequence, SequenceType } from '../../model/sequence/sequence.ts';
import type { Track } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';

const TYPE_OF_LETTER: Readonly<Record<string, SequenceType | undefined>> = { I: 'once', C: 'cycle', S: 'split' };

/** A linear key on every channel at every frame. No value changes: limbs are linked only where the link holds already. */
export function sequenceFromRot(file: RotFile, name: string): Sequence {
  const { frameCount, duration, speed, typeLetter } = file;
  const isRaw = file.dialect === 'raw';
  const rig = isRaw ? RAW_RIG : CLASSIC_RIG;
  const rows = range(frameCount).map(file.row);
  const tracks: Track[] = [];
  for (const column of range(rig.channels.length)) {
    tracks[isRaw ? column : channelOfColumn(column)] = denseTrack(frameCount, (frame) => rows[frame][column]);
  }
  const type = TYPE_OF_LETTER[typeLetter];
  const legacy: LegacyHeader = isRaw ? { rawHeader: file.rawHeader } : type ? {} : { typeLetter };
  return withLinksThatHold(
    createSequence(rig, { name, type: type ?? 'cycle', frameCount, duration, speed, tracks, legacy }),
  );
}
