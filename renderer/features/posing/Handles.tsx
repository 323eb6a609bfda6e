import { originOf, transformPoint } from '@manikin/shared/base/math/matrix';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { endPoint } from '@manikin/shared/model/rig/limb';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { channelsByBone } from '@manikin/shared/model/rig/structure';
import { type PointerEvent, type ReactNode, useRef, type WheelEvent } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { playhead } from '../../editor/playback.ts';
import { selectedBone } from '../../editor/selection.ts';
import { shownSequence, stage } from '../../editor/stage.ts';
import { AXIS_TOKENS } from '../../ui/colours.ts';
import { dragArrow, dragBody, dragLimbEnd, dragRing } from './handleDrags.ts';
import { arrowPath, dotPath, handleOrigin, ringPaths } from './handleShapes.ts';
import { pinnedLimbs, usePosing } from './state.ts';
import { useAfterDraw } from './useAfterDraw.ts';
import './posing.css';

interface Handle {
  readonly kind: 'ring' | 'arrow' | 'grip' | 'pin';
  readonly name: string;
  readonly colourToken: string;
  /** The bright part, and a faint one behind it. */
  paths(values: Float64Array): readonly [near: string, far?: string];
  drag?(down: PointerEvent): void;
}

function jointHandles(rig: Rig, bone: number): Handle[] {
  return (channelsByBone(rig)[bone] ?? []).flatMap((channel): Handle[] => {
    const { kind, name, axis } = rig.channels[channel];
    const look = { name, colourToken: AXIS_TOKENS[axis] };
    if (kind === 'rotate') {
      return [
        {
          kind: 'ring',
          ...look,
          paths: (values) => ringPaths(rig, channel, values, stage.matrices),
          drag: (down) => dragRing(down, channel),
        },
      ];
    }
    if (kind === 'scale') return [];
    return [
      {
        kind: 'arrow',
        ...look,
        paths: () => [arrowPath(rig, channel, stage.matrices)],
        drag: (down) => dragArrow(down, channel),
      },
    ];
  });
}

/** The selected bone's arrows, and grips on the hands, the feet and the body. */
function moveHandles(rig: Rig, bone: number): Handle[] {
  const limbGrips = rig.limbs.map(
    (limb): Handle => ({
      kind: 'grip',
      name: limb.name,
      colourToken: limb.side,
      paths: () => [dotPath(transformPoint(stage.matrices, limb.end, endPoint(limb).point))],
      drag: (down) => dragLimbEnd(down, limb),
    }),
  );
  const bodyGrip: Handle = {
    kind: 'grip',
    name: 'Body',
    colourToken: 'accent',
    paths: () => [dotPath(handleOrigin(rig, rig.body, stage.matrices))],
    drag: dragBody,
  };
  // From the side the right limbs are in front, so their grips go on top.
  const grips = [
    ...(rig.body < 0 ? [] : [bodyGrip]),
    ...limbGrips.toSorted((a, b) => a.colourToken.localeCompare(b.colourToken)),
  ];
  return [...jointHandles(rig, bone).filter(({ kind }) => kind === 'arrow'), ...grips];
}

function pinMarks(rig: Rig): Handle[] {
  return pinnedLimbs(rig).map(({ name, end }) => ({
    kind: 'pin',
    name,
    colourToken: 'warning',
    paths: () => [dotPath(originOf(stage.matrices, end))],
  }));
}

/** The wheel zooms over a handle too. */
function passWheelOn({ nativeEvent }: WheelEvent): void {
  stage.three?.().gl.domElement.dispatchEvent(new globalThis.WheelEvent('wheel', nativeEvent));
}

export function Handles(): ReactNode {
  const rig = useEditor(() => shownSequence()?.rig);
  const bone = useEditor(selectedBone);
  const { tool } = usePosing();
  const svg = useRef<SVGSVGElement>(null);
  const handles = rig
    ? [...(tool === 'rotate' ? jointHandles(rig, bone) : moveHandles(rig, bone)), ...pinMarks(rig)]
    : [];

  useAfterDraw(() => {
    const sequence = shownSequence();
    if (!sequence || handles.length === 0 || sequence.rig !== rig || stage.rig !== rig) return;
    const values = sampleFrame(sequence, playhead.getState().frame);
    for (const [index, handle] of handles.entries()) {
      const [near, far = ''] = handle.paths(values);
      const [back, halo, front, target] = svg.current?.children[index]?.children ?? [];
      back?.setAttribute('d', far);
      halo?.setAttribute('d', near);
      front?.setAttribute('d', near);
      target?.setAttribute('d', near + far);
    }
  });

  return (
    <svg ref={svg} className="handles" aria-hidden onWheel={passWheelOn}>
      {handles.map(({ kind, name, colourToken, drag }) => (
        <g
          key={kind + name}
          className={kind}
          data-handle={drag && name}
          stroke={`var(--${colourToken})`}
          onPointerDown={drag}
        >
          <path className="far" />
          <path className="halo" />
          <path className="near" />
          {drag && <path className="target" />}
        </g>
      ))}
    </svg>
  );
}
