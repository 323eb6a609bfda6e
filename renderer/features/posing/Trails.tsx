import { createMatrices, originOf } from '@manikin/shared/base/math/matrix';
import { placedPoint } from '@manikin/shared/base/math/placement';
import { clamp, range, wrap } from '@manikin/shared/base/math/scalar';
import type { Vec3 } from '@manikin/shared/base/math/vector';
import { memoize } from '@manikin/shared/base/memoize';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { keyedMove } from '@manikin/shared/evaluate/path';
import { propTip } from '@manikin/shared/evaluate/props';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { limbOf, sideOf } from '@manikin/shared/model/rig/structure';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import { type ReactNode, useRef } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { dotPath, pathThrough } from '../../editor/handles/shapes.ts';
import { useAfterDraw } from '../../editor/handles/useAfterDraw.ts';
import { currentFrame, playhead } from '../../editor/playback.ts';
import { selectedProp } from '../../editor/selectedProp.ts';
import { selectedBone } from '../../editor/selection.ts';
import { shownSequence } from '../../editor/stage.ts';
import { handleOrigin } from './handleShapes.ts';
import { useGuides } from './state.ts';

/** A longer sequence shows this many around the playhead. */
const MAX_INTERVALS = 64;
const MIN_POINTS = 72;

/** The selected limb's hand or foot, another selected joint, or else every hand and foot. */
function tracedBones(rig: Rig, selected: number): number[] {
  return selected < 0 ? rig.limbs.map(({ end }) => end) : [limbOf(rig, selected)?.end ?? selected];
}

/** Every bone's place, and then each prop's tip, at the frames asked for lately. */
const placesByFrame = memoize((_: Sequence) => new Map<number, Vec3[]>());

function placesAt(sequence: Sequence, frame: number): Vec3[] {
  const { rig } = sequence;
  const known = placesByFrame(sequence);
  if (known.size > 8 * MIN_POINTS) known.clear();
  let places = known.get(frame);
  if (!places) {
    const matrices = poseMatrices(rig, sampleFrame(sequence, frame), createMatrices(rig.bones.length));
    places = rig.bones.map((_, bone) =>
      bone === rig.body ? handleOrigin(rig, bone, matrices) : originOf(matrices, bone),
    );
    places.push(...sequence.props.map((_, index) => propTip(sequence, index, frame)));
    known.set(frame, places);
  }
  return places;
}

function trailFrames(sequence: Sequence): number[] {
  const intervals = intervalCount(sequence);
  const span = Math.min(intervals, MAX_INTERVALS);
  const parts = Math.ceil(MIN_POINTS / Math.max(span, 1));
  const centred = currentFrame() - Math.floor(span / 2);
  const start = loops(sequence) ? centred : clamp(centred, 0, intervals - span);
  const steps = range(span * parts + 1).map((step) => start * parts + step);
  return steps.map((step) => (loops(sequence) ? wrap(step, intervals * parts) : step) / parts);
}

/** The paths that hands, feet and props' tips take, with a dot on each frame. A selected prop always has its own. */
export function Trails(): ReactNode {
  const shown = useGuides((guides) => guides.trails);
  const rig = useEditor(() => shownSequence()?.rig);
  const selected = useEditor(selectedBone);
  const svg = useRef<SVGSVGElement>(null);
  const propCount = useEditor(() => shownSequence()?.props.length ?? 0);
  const prop = useEditor(selectedProp);
  const tips = range(propCount).filter((index) => index === prop || (shown && selected < 0 && prop < 0));
  const traced = rig
    ? [...(shown && prop < 0 ? tracedBones(rig, selected) : []), ...tips.map((index) => rig.bones.length + index)]
    : [];

  useAfterDraw(() => {
    const sequence = shownSequence();
    if (!sequence || sequence.rig !== rig || sequence.props.length !== propCount || traced.length === 0) return;
    const frames = trailFrames(sequence);
    const moves = frames.map((frame) => keyedMove(sequence, playhead.getState().frame, frame));
    for (const [index, bone] of traced.entries()) {
      const points = frames.map((frame, at) => placedPoint(moves[at], placesAt(sequence, frame)[bone]));
      const [line, dots] = svg.current?.children[index]?.children ?? [];
      line?.setAttribute('d', pathThrough(points));
      dots?.setAttribute(
        'd',
        points
          .filter((_, at) => Number.isInteger(frames[at]))
          .map(dotPath)
          .join(''),
      );
    }
  });

  return (
    <svg ref={svg} className="handles" aria-hidden>
      {traced.map((bone) => (
        <g key={bone} className="trail" stroke={`var(--${rig?.bones[bone] ? (sideOf(rig, bone) ?? 'text') : 'good'})`}>
          <path />
          <path strokeWidth={4.5} />
        </g>
      ))}
    </svg>
  );
}
