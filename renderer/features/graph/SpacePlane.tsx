import { range, rounded } from '@manikin/shared/base/math/scalar';
import type { BlendSpace, SpaceClip } from '@manikin/shared/model/project/steering';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { spaceLayout } from '@manikin/shared/runtime/controller/spaceLayout';
import { placeInSpace } from '@manikin/shared/tools/transitions/graphSteering';
import { ArrowLeft, RotateCcw, X } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { onTick } from '../../editor/ticker.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { startDrag } from '../../ui/drag.ts';
import { drivenValue, setDriven } from './driving.ts';
import { editSpace } from './editing.ts';
import { chooseInGraph, isDriving } from './state.ts';

// The first parameter runs to the right, since the panel is wide. The second runs up: a figure's left, as it goes right.

/** As a share of the clips' spread: the room around them. */
const MARGIN = 0.14;
const NUDGES: Readonly<Record<string, readonly number[] | undefined>> = {
  ArrowRight: [0.1, 0],
  ArrowLeft: [-0.1, 0],
  ArrowUp: [0, 0.1],
  ArrowDown: [0, -0.1],
};

/** For each axis, the value at the plane's low edge and its span. */
type Bounds = readonly (readonly [low: number, span: number])[];

function boundsOf(places: readonly (readonly number[])[]): Bounds {
  return [0, 1].map((axis) => {
    const values = [0, ...places.map((place) => place[axis] ?? 0)];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const spread = Math.max(high - low, 1);
    return [
      (low + high - spread) / 2 - (axis === 0 ? MARGIN / 2 : MARGIN) * spread,
      spread * (1 + (axis === 0 ? 1 : 2) * MARGIN),
    ];
  });
}

function percentOf(bounds: Bounds, [first, second = 0]: readonly number[]): [left: number, top: number] {
  return [(100 * (first - bounds[0][0])) / bounds[0][1], 100 - (100 * (second - bounds[1][0])) / bounds[1][1]];
}

function Asked({ space, bounds }: { readonly space: BlendSpace; readonly bounds: Bounds }): ReactNode {
  const dot = useRef<HTMLSpanElement>(null);
  useEffect(
    () =>
      onTick(() => {
        const [left, top] = percentOf(bounds, space.parameters.map(drivenValue));
        Object.assign(dot.current?.style ?? {}, { left: `${left}%`, top: `${top}%` });
      }),
    [space, bounds],
  );
  return <span ref={dot} className="space-asked" />;
}

interface PlaneProps {
  readonly space: BlendSpace;
  readonly sequences: readonly Sequence[];
}

/** A blend space's clips, to drag. While driving, a drag on the plane sets its parameters. */
export function SpacePlane({ space, sequences }: PlaneProps): ReactNode {
  const { id, parameters, clips, velocity } = space;
  const plane = useRef<HTMLDivElement>(null);
  const activeId = useEditor(() => activeSequence()?.id);
  const driving = useEditor(isDriving);
  // The plane keeps its scale while a clip is dragged across it.
  const [held, setHeld] = useState<Bounds | null>(null);
  const members = clips.flatMap((clip) => {
    const sequence = sequences.find((each) => each.id === clip.sequence);
    return sequence ? { clip, sequence, at: placeInSpace(space, clip, sequence) } : [];
  });
  const bounds = held ?? boundsOf(members.map(({ at }) => at));
  const points = members.map(({ at }) => percentOf(bounds, at));
  const { edges } = spaceLayout({ velocity, clips: members.map(({ clip, at }) => ({ ...clip, at })) });
  const [originX, originY] = percentOf(bounds, [0, 0]);
  const chosen = members.find(({ sequence }) => sequence.id === activeId);

  const valuesAt = ({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): number[] => {
    const { left, bottom, width, height } = plane.current?.getBoundingClientRect() ?? new DOMRect();
    const shares = [(clientX - left) / width, (bottom - clientY) / height];
    return parameters.map((_, axis) => rounded(bounds[axis][0] + shares[axis] * bounds[axis][1], 2));
  };
  const place = (moved: SpaceClip, at: SpaceClip['at']): void =>
    editSpace(id, 'Move a clip in the blend space', {
      clips: clips.map((clip) => (clip === moved ? { ...clip, at } : clip)),
    });
  const dragClip = (down: PointerEvent, clip: SpaceClip): void => {
    down.stopPropagation();
    setHeld(bounds);
    selectSequence(clip.sequence);
    startDrag(down, { cursor: 'grabbing', move: (event) => place(clip, valuesAt(event)), end: () => setHeld(null) });
  };
  const nudge = (event: KeyboardEvent, clip: SpaceClip, at: readonly number[]): void => {
    const by = NUDGES[event.key];
    if (!by) return;
    event.preventDefault();
    place(
      clip,
      at.map((value, axis) => rounded(value + by[axis], 2)),
    );
  };
  const steerTo = (event: Pick<MouseEvent, 'clientX' | 'clientY'>): void => {
    for (const [axis, value] of valuesAt(event).entries()) setDriven(parameters[axis], value);
  };
  const dragPlane = (down: PointerEvent): void => {
    steerTo(down);
    startDrag(down, { move: steerTo });
  };

  return (
    <div className="space-editor grow">
      <div className="row">
        <Button variant="quiet" icon={ArrowLeft} onClick={() => chooseInGraph(null)}>
          Graph
        </Button>
        <span className="muted truncate grow">
          {chosen
            ? `${chosen.sequence.name}: ${parameters.map((name, axis) => `${name} ${rounded(chosen.at[axis], 2)}`).join(', ')}`
            : 'Drag a clip to where it should play alone.'}
        </span>
        {chosen?.clip.at && (
          <IconButton icon={RotateCcw} label="Put it at its own velocity" onClick={() => place(chosen.clip, null)} />
        )}
        {chosen && (
          <IconButton
            icon={X}
            label="Take it out of the blend space"
            onClick={() => editSpace(id, 'Take a clip out', { clips: clips.filter((clip) => clip !== chosen.clip) })}
          />
        )}
      </div>
      <div ref={plane} className="space-plane" onPointerDown={driving ? dragPlane : undefined}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          <path className="space-axes" d={`M0,${originY}H100M${originX},0V100`} />
          <path
            d={range(edges.length / 2)
              .map((edge) => `M${points[edges[2 * edge]]}L${points[edges[2 * edge + 1]]}`)
              .join('')}
          />
        </svg>
        <span className="space-axis muted" style={{ right: 4, top: `${originY}%`, translate: '0 -110%' }}>
          {parameters[0]} →
        </span>
        {parameters[1] && (
          <span className="space-axis muted" style={{ left: 4, top: 2 }}>
            ↑ {parameters[1]}
          </span>
        )}
        {members.map(({ clip, sequence, at }, index) => (
          <button
            key={sequence.id}
            type="button"
            className="space-clip"
            aria-label={sequence.name}
            aria-pressed={sequence.id === activeId}
            data-named={members.length <= 8 || (at[1] ?? 0) === 0}
            style={{ left: `${points[index][0]}%`, top: `${points[index][1]}%` }}
            onPointerDown={(down) => dragClip(down, clip)}
            onFocus={() => selectSequence(sequence.id)}
            onKeyDown={(event) => nudge(event, clip, at)}
          >
            <span>{sequence.name}</span>
          </button>
        ))}
        {driving && <Asked space={space} bounds={bounds} />}
      </div>
    </div>
  );
}
