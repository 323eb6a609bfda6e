import { wrap } from '@manikin/shared/base/math/scalar';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { type ReactNode, useEffect, useRef } from 'react';
import { playhead, playheadTime } from '../../editor/playback.ts';
import { onTick } from '../../editor/ticker.ts';
import { sketchPose } from '../../ui/sketch.ts';

interface ThumbnailProps {
  readonly sequence: Sequence;
  /** In CSS px. */
  readonly size: number;
  /** Thumbnails move only when there is a reason to, so that an idle editor draws nothing. */
  readonly motion: 'still' | 'playing' | 'playhead';
}

/** A sequence that plays once rests on its last frame this long before it starts again. */
const REST_MS = 500;

export function Thumbnail({ sequence, size, motion }: ThumbnailProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const draw = (time: number): void => {
      if (canvas.current)
        sketchPose(canvas.current, sequence.rig, poseMatrices(sequence.rig, sampleTime(sequence, time)));
    };
    // A loop's first frame is its key pose; anything else is most itself a little past its middle.
    let elapsed = loops(sequence) ? 0 : 0.6 * sequence.duration;
    draw(motion === 'playhead' ? playheadTime() : elapsed);
    if (motion === 'playhead') return playhead.subscribe(() => draw(playheadTime()));
    if (motion === 'still') return undefined;
    return onTick((step) => {
      elapsed += step;
      draw(loops(sequence) ? elapsed : wrap(elapsed, sequence.duration + REST_MS));
    });
  }, [sequence, motion]);
  return <canvas ref={canvas} width={2 * size} height={2 * size} style={{ width: size, height: size }} />;
}
