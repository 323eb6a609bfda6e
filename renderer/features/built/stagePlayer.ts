import { createMatrices, premultiply, writeTransform } from '@manikin/shared/base/math/matrix';
import { invertMove, moved, ORIGIN } from '@manikin/shared/base/math/placement';
import { fromAxisAngle } from '@manikin/shared/base/math/quaternion';
import { ONE, UP } from '@manikin/shared/base/math/vector';
import { clipPlayer } from '@manikin/shared/formats/clip/write';
import type { Player } from '@manikin/shared/formats/export/accuracy';
import { sourceMotion } from '@manikin/shared/formats/export/sourceMotion';
import { exportSpace } from '@manikin/shared/formats/export/space';
import type { ExportSettings } from '@manikin/shared/model/project/exportSettings';
import { lineage } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { timeToFrame } from '@manikin/shared/model/sequence/time';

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
  const undo = createMatrices(1);
  return (time, out) => {
    play(time, out);
    exportSpace(rig).toStage(out);
    const frame = timeToFrame(sequence, time);
    const places = new Map([...motion.moves.values()].map((move) => [move, move(frame)]));
    for (const [bone, moves] of movesAbove.entries()) {
      const { x, z, heading } = invertMove(moves.reduce((sum, move) => moved(places.get(move) ?? ORIGIN, sum), ORIGIN));
      writeTransform(undo, 0, { translation: [x, 0, z], rotation: fromAxisAngle(UP, heading), scale: ONE });
      premultiply(out, bone, undo, 0);
    }
  };
}
