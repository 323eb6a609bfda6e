import { wrap } from '@manikin/shared/base/math/scalar';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { placementAt } from '@manikin/shared/evaluate/path';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { loops } from '@manikin/shared/model/sequence/sequence';
import { useEffect, useRef } from 'react';
import { standAt } from '../../editor/floor.ts';
import { holdPlayback } from '../../editor/playback.ts';
import { redraw, setPoseSource } from '../../editor/stage.ts';
import { onTick } from '../../editor/ticker.ts';

/** Plays a sequence that is not in the project yet, over and over, along its path. */
export function usePlayedPreview(label: string, sequence: Sequence | undefined): void {
  const elapsed = useRef(0);
  useEffect(holdPlayback, []);
  useEffect(() => {
    if (!sequence) return;
    setPoseSource({
      label,
      rig: sequence.rig,
      write(out): void {
        const time = wrap(elapsed.current, sequence.duration || 1);
        poseMatrices(sequence.rig, sampleTime(sequence, time), out);
        standAt(placementAt(sequence, loops(sequence) ? elapsed.current : time), loops(sequence));
      },
    });
    const advance = (milliseconds: number): void => {
      elapsed.current += milliseconds;
      redraw();
    };
    const stop = sequence.frameCount > 1 ? onTick(advance) : undefined;
    return () => {
      stop?.();
      setPoseSource(null);
    };
  }, [label, sequence]);
}
