import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { placementAt } from '@manikin/shared/evaluate/path';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { loops } from '@manikin/shared/model/sequence/sequence';
import { useEffect } from 'react';
import { standAt } from '../../../editor/floor.ts';
import { releaseStage, setPoseSource, suspendPlayback } from '../../../editor/playback.ts';

const OWNER = 'dialog preview';

/** Plays a sequence that is not in the project yet, over and over, along its path. */
export function usePlayedPreview(label: string, sequence: Sequence | undefined): void {
  useEffect(() => {
    const resume = suspendPlayback();
    return () => {
      releaseStage(OWNER);
      resume();
    };
  }, []);
  useEffect(() => {
    if (!sequence) {
      releaseStage(OWNER);
      return;
    }
    setPoseSource({
      owner: OWNER,
      label,
      rig: sequence.rig,
      timing: { duration: sequence.frameCount > 1 ? sequence.duration : 0, loops: loops(sequence) },
      write(out, timeMs, elapsedMs): void {
        poseMatrices(sequence.rig, sampleTime(sequence, timeMs), out);
        standAt(placementAt(sequence, elapsedMs), loops(sequence));
      },
    });
  }, [label, sequence]);
}
