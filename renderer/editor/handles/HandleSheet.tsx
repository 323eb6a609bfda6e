import { type PointerEvent, type ReactNode, useRef, type WheelEvent } from 'react';
import { stage } from '../stage.ts';
import { useAfterDraw } from './useAfterDraw.ts';
import './handles.css';

export interface Handle {
  readonly kind: 'ring' | 'arrow' | 'grip' | 'pin' | 'pole' | 'mark';
  readonly name: string;
  readonly colourToken: string;
  /** SVG path data for the frame just drawn: the bright part, and a faint one behind it. */
  paths(): readonly [near: string, far?: string];
  drag?(down: PointerEvent): void;
}

interface HandleSheetProps {
  /** The last is on top. */
  readonly handles: readonly Handle[];
  /** Whether the stage shows what the handles belong to. It may be a frame behind React. */
  readonly isCurrent?: () => boolean;
}

/** The wheel zooms over a handle too. */
function passWheelOn({ nativeEvent }: WheelEvent): void {
  stage.three?.().gl.domElement.dispatchEvent(new globalThis.WheelEvent('wheel', nativeEvent));
}

/** Handles over the viewport, redrawn with it and never through a React render. */
export function HandleSheet({ handles, isCurrent }: HandleSheetProps): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  useAfterDraw(() => {
    if (isCurrent?.() === false) return;
    for (const [index, handle] of handles.entries()) {
      const [near, far = ''] = handle.paths();
      const [back, halo, front, target] = svg.current?.children[index]?.children ?? [];
      back?.setAttribute('d', far);
      halo?.setAttribute('d', near);
      front?.setAttribute('d', near);
      target?.setAttribute('d', handle.kind === 'pole' ? near : near + far);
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
