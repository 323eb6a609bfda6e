import { wrap } from '@manikin/shared/base/math/scalar';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { useEffect, useRef } from 'react';
import { holdPlayback } from '../../editor/playback.ts';
import { redraw, setPoseSource, stage } from '../../editor/stage.ts';
import { onTick } from '../../editor/ticker.ts';

/** Plays a sequence that is not in the project yet, over and over, with the floor moving at its speed. */
export function usePlayedPreview(label: string, sequence: Sequence | undefined): void {
  const elapsed = useRef(0);
  useEffect(holdPlayback, []);
  useEffect(() => {
    if (!sequence) return;
    setPoseSource({
      label,
      rig: sequence.rig,
      write(out): void {
        poseMatrices(sequence.rig, sampleTime(sequence, wrap(elapsed.current, sequence.duration || 1)), out);
        stage.floorShift.set(0, (-sequence.speed * elapsed.current) / 1e6);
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
