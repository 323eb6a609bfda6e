import { MATRIX_SIZE } from '@manikin/shared/base/math/matrix';
import { clipPlayer } from '@manikin/shared/formats/clip/write';
import type { Player } from '@manikin/shared/formats/export/accuracy';
import { travelBone } from '@manikin/shared/formats/export/rootMotion';
import { sourceMotion } from '@manikin/shared/formats/export/sourceMotion';
import { exportSpace } from '@manikin/shared/formats/export/space';
import { subtree } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

const TRANSLATION_Z = 14;

/**
 * Plays a sequence's built clip as stage matrices. Travel that the export added is taken off again, so that the figure
 * stands where the smooth pose has it, and all that differs is the clip's own error.
 */
export function stagePlayer(sequence: Sequence, bytes: Uint8Array, hasTravel: boolean): Player {
  const play = clipPlayer(sourceMotion(sequence, hasTravel), bytes);
  const carried = hasTravel ? subtree(sequence.rig, travelBone(sequence)) : [];
  return (time, out) => {
    play(time, out);
    exportSpace(sequence.rig).toStage(out);
    for (const bone of carried) out[bone * MATRIX_SIZE + TRANSLATION_Z] -= (sequence.speed * time) / 1e6;
  };
}
