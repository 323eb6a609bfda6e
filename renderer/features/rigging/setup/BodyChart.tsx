import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Slot } from '@manikin/shared/tools/rigging/limbSetup';
import type { CSSProperties, ReactNode } from 'react';
import { CHART, type ChartLimb, type Point } from './chartLayout.ts';

/** A spot of the chart: a slot of the limb of this name, or the head. */
export type Target = { readonly limb: string; readonly slot: Slot } | 'head';

const MIDDLE = CHART.width / 2;
const UPRIGHT_TRUNK =
  'M-5 44h10v12c14 1 25 4 25 15 0 22-11 36-11 58 0 12 5 17 5 26 0 9-11 13-24 13s-24-4-24-13c0-9 5-14 5-26 0-22-11-36-11-58 0-11 11-14 25-15z';
const FLAT_TRUNK =
  'M-8 44h16c1 12 19 15 19 36 0 20-5 28-5 44s5 24 5 38c0 17-14 24-27 24s-27-7-27-24c0-14 5-22 5-38s-5-24-5-44c0-21 18-24 19-36z';

interface DotProps {
  readonly at: Point;
  readonly label: string;
  /** The name of its bone. */
  readonly holds: string | undefined;
  readonly radius: number;
  readonly isChosen: boolean;
  readonly onChoose: () => void;
}

function Dot({ at: [x, y], label, holds, radius, isChosen, onChoose }: DotProps): ReactNode {
  return (
    <button
      type="button"
      className="chart-dot"
      style={{ left: x, top: y, '--radius': `${radius}px` } as CSSProperties}
      aria-label={label}
      aria-pressed={isChosen}
      title={`${label}\n${holds ?? 'No bone'}`}
      data-empty={holds === undefined}
      onClick={onChoose}
    />
  );
}

interface BodyChartProps {
  readonly rig: Rig;
  readonly limbs: readonly ChartLimb[];
  readonly isFlat: boolean;
  readonly head: number;
  readonly target: Target;
  readonly onTarget: (target: Target) => void;
}

/** The parts that a figure can have, with a dot for each joint. A filled dot has its bone. */
export function BodyChart({ rig, limbs, isFlat, head, target, onTarget }: BodyChartProps): ReactNode {
  const line = ({ spots }: ChartLimb): string => spots.map(({ at }) => at.join(',')).join(' ');
  return (
    <fieldset className="chart" aria-label="Body chart" style={CHART}>
      <svg {...CHART} aria-hidden>
        <g className="chart-flesh">
          {limbs.map(
            (each) =>
              each.limb && (
                <polyline key={each.name} points={line(each)} strokeWidth={each.kind === 'tail' ? 11 : 17} />
              ),
          )}
          <path transform={`translate(${MIDDLE})`} d={isFlat ? FLAT_TRUNK : UPRIGHT_TRUNK} />
          <ellipse cx={MIDDLE} cy={29} rx={16} ry={19} />
        </g>
        {limbs.map((each) => (
          <polyline
            key={each.name}
            className="chart-limb"
            data-empty={!each.limb}
            points={line(each)}
            stroke={`var(--${each.side})`}
          />
        ))}
        <text x={8} y={CHART.height - 8} fill="var(--right)">
          R
        </text>
        <text x={CHART.width - 8} y={CHART.height - 8} textAnchor="end" fill="var(--left)">
          L
        </text>
      </svg>
      <span style={{ color: 'var(--centre)' }}>
        <Dot
          at={[MIDDLE, 29]}
          label="Head"
          holds={rig.bones[head]?.name}
          radius={6}
          isChosen={target === 'head'}
          onChoose={() => onTarget('head')}
        />
      </span>
      {limbs.map(({ name, side, spots }) => (
        <span key={name} style={{ color: `var(--${side})` }}>
          {spots.map(({ slot, label, bone, at }) => (
            <Dot
              key={slot}
              at={at}
              label={label}
              holds={rig.bones[bone ?? -1]?.name}
              radius={slot === 'root' || spots.length > 6 ? 4 : 6}
              isChosen={target !== 'head' && target.limb === name && target.slot === slot}
              onChoose={() => onTarget({ limb: name, slot })}
            />
          ))}
        </span>
      ))}
    </fieldset>
  );
}
