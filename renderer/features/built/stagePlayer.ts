import { invertMove, moved, ORIGIN } from '@manikin/shared/base/math/placement';
import { clipPlayer } from '@manikin/shared/formats/clip/write';
import type { Player } from '@manikin/shared/formats/export/accuracy';
import { sourceMotion } from '@manikin/shared/formats/export/sourceMotion';
import { exportSpace } from '@manikin/shared/formats/export/space';
import type { ExportSettings } from '@manikin/shared/model/project/exportSettings';
import { lineage } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { moveBones } from './moveBones.ts';

/**
 * Plays a sequence's built clip as stage matrices. Travel that the export added or took out is undone, so that the
 * figure stands where the smooth pose has it, and all that differs is the clip's own error.
 */
export function stagePlayer(
  sequence: Sequence,
  bytes: Uint8Array,
  { rootMotion, inPlace }: Pick<ExportSettings, 'rootMotion' | 'inPlace'>,
): Player {
  const { rig } = sequence;
  const motion = sourceMotion(sequence, { format: 'clip', rootMotion, inPlace });
  const play = clipPlayer(motion, bytes);
  const movesAbove = rig.bones.map((_, bone) => lineage(rig, bone).flatMap((each) => motion.moves.get(each) ?? []));
  return (time, out) => {
    play(time, out);
    exportSpace(rig).toStage(out);
    const places = new Map([...motion.moves.values()].map((move) => [move, move(time)]));
    for (const [bone, moves] of movesAbove.entries()) {
      const back = invertMove(moves.reduce((sum, move) => moved(places.get(move) ?? ORIGIN, sum), ORIGIN));
      moveBones(out, [bone], back);
    }
  };
}
