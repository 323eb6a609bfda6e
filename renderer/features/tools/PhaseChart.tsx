import { originOf } from '@manikin/shared/base/math/matrix';
import { clamp, range } from '@manikin/shared/base/math/scalar';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import type { LimbKind } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, timeToFrame } from '@manikin/shared/model/sequence/time';
import { memo, type PointerEvent, type ReactNode, useEffect, useRef } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { playhead, playheadTime, seek, suspendPlayback } from '../../editor/playback.ts';
import { type FrameSpan, type SpanRow, spanRowsOf } from '../../editor/spanRows.ts';
import { startDrag } from '../../ui/drag.ts';

/** The charts' own width, and the number of poses sampled across it. */
const STEPS = 64;

/** For each limb, how far its hand or foot is ahead of its shoulder or hip, in metres, through the cycle. */
function reaches(sequence: Sequence): number[][] {
  const { rig, duration } = sequence;
  const poses = range(STEPS + 1).map((step) => poseMatrices(rig, sampleTime(sequence, (step * duration) / STEPS)));
  return rig.limbs.map(({ bones: [upper], end }) =>
    poses.map((pose) => originOf(pose, end)[2] - originOf(pose, upper)[2]),
  );
}

function Swing({
  sequence,
  kind,
  reach,
}: {
  readonly sequence: Sequence;
  readonly kind: LimbKind;
  readonly reach: number[][];
}): ReactNode {
  const limbs = [...sequence.rig.limbs.entries()].filter(([, limb]) => limb.kind === kind);
  if (limbs.length === 0) return null;
  const all = limbs.flatMap(([index]) => reach[index]);
  const [middle, span] = [
    (Math.max(...all) + Math.min(...all)) / 2,
    Math.max(Math.max(...all) - Math.min(...all), 0.05),
  ];
  return (
    <>
      <span className="muted">{kind === 'arm' ? 'Arms' : 'Legs'}</span>
      <svg
        viewBox={`0 -0.6 ${STEPS} 1.2`}
        preserveAspectRatio="none"
        height={42}
        role="img"
        aria-label={`How far each ${kind} swings forward`}
      >
        {limbs.map(([index, { side }]) => (
          <polyline
            key={index}
            stroke={`var(--${side})`}
            points={reach[index].map((value, step) => `${step},${(middle - value) / span}`).join(' ')}
          />
        ))}
      </svg>
    </>
  );
}

/** A row's spans may be measured a moment after the sequence changes, so they are followed by themselves. */
function Bars({
  sequence,
  row,
  y,
}: {
  readonly sequence: Sequence;
  readonly row: SpanRow;
  readonly y: number;
}): ReactNode {
  const x = (frame: number): number => (STEPS * frameToTime(sequence, frame)) / sequence.duration;
  const path = ({ start, end }: FrameSpan): string =>
    start <= end ? `M${x(start)} ${y}H${x(end)}` : `M${x(start)} ${y}H${STEPS}M0 ${y}H${x(end)}`;
  return <path stroke={`var(--${row.colour})`} d={useEditor(() => row.spans(sequence).map(path).join(''))} />;
}

/** The bars that the timeline shows. */
function Contacts({ sequence }: { readonly sequence: Sequence }): ReactNode {
  const legs = spanRowsOf(sequence);
  if (legs.length === 0) return null;
  return (
    <>
      <span className="muted">Down</span>
      <svg
        viewBox={`0 0 ${STEPS} ${legs.length}`}
        preserveAspectRatio="none"
        height={11 * legs.length}
        role="img"
        aria-label="When each foot is on the floor"
      >
        {legs.map((row, line) => (
          <Bars key={row.id} sequence={sequence} row={row} y={line + 0.5} />
        ))}
      </svg>
    </>
  );
}

/** One cycle from left to right, in the sides' colours. Dragging across it scrubs. */
export const PhaseChart = memo(({ sequence }: { readonly sequence: Sequence }): ReactNode => {
  const line = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const place = (): void =>
      line.current?.style.setProperty('translate', `${(100 * playheadTime()) / sequence.duration}%`);
    place();
    return playhead.subscribe(place);
  }, [sequence]);
  const scrub = (down: PointerEvent): void => {
    const { left, width } = down.currentTarget.getBoundingClientRect();
    const move = ({ clientX }: Pick<MouseEvent, 'clientX'>): void =>
      seek(Math.round(timeToFrame(sequence, clamp((clientX - left) / width, 0, 1) * sequence.duration)));
    const end = suspendPlayback();
    move(down);
    startDrag(down, { move, end });
  };
  const reach = reaches(sequence);
  return (
    <div className="phase-chart">
      <Swing sequence={sequence} kind="arm" reach={reach} />
      <Swing sequence={sequence} kind="leg" reach={reach} />
      <Contacts sequence={sequence} />
      <div className="phase-playhead" onPointerDown={scrub}>
        <div ref={line} />
      </div>
    </div>
  );
});
