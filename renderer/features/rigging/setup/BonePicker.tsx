import { clamp, spreadFrames } from '@manikin/shared/base/math/scalar';
import { dot, type Vec3 } from '@manikin/shared/base/math/vector';
import { restMatrices, restOrigins } from '@manikin/shared/evaluate/kinematics/forward';
import { rolesOf } from '@manikin/shared/evaluate/kinematics/roles';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { jointPoints } from '@manikin/shared/model/rig/limb';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { contactPlace, skinPoint } from '@manikin/shared/model/rig/skin';
import { joints, limbOf, lineage } from '@manikin/shared/model/rig/structure';
import { best, extent } from '@manikin/shared/tools/anatomy/survey';
import { type MouseEvent, type ReactNode, useMemo, useState } from 'react';
import { Segmented } from '../../../ui/Choice.tsx';
import { CHART, type Point } from './chartLayout.ts';

/** The stage's directions that point right and up in the picture. */
type View = readonly [right: Vec3, up: Vec3];

// biome-ignore format: a table
const VIEWS: readonly { value: View; label: string }[] = [
  { label: 'Front', value: [[1, 0, 0], [0, 1, 0]] },
  { label: 'Side', value: [[-0.35, 0, 0.94], [0.1, 1, 0]] },
  { label: 'Below', value: [[1, 0, 0], [0, 0, 1]] },
];
/** In px. */
const MARGIN = { side: 14, top: 38, bottom: 26 };
const PICK_RADIUS = 16;
const MAX_SKIN_DOTS = 3000;

function pictureOf(rig: Rig, [right, up]: View): { project: (place: Vec3) => Point; skin: string } {
  const skin = skinOf(rig);
  const flesh = spreadFrames(skin.count - 1, MAX_SKIN_DOTS).map((vertex) => skinPoint(skin, vertex, restMatrices(rig)));
  // Control bones may be far off, so the skin frames the picture where there is one.
  const framed = flesh.length > 0 ? flesh : joints(rig).map((bone) => restOrigins(rig)[bone]);
  const [[left, far], [low, high]] = [extent(framed, right), extent(framed, up)];
  const room = [CHART.width - 2 * MARGIN.side, CHART.height - MARGIN.top - MARGIN.bottom];
  const zoom = 1 / Math.max((far - left) / room[0], (high - low) / room[1], 1e-9);
  const project = (place: Vec3): Point => [
    CHART.width / 2 + zoom * (dot(place, right) - (left + far) / 2),
    MARGIN.top + room[1] / 2 - zoom * (dot(place, up) - (low + high) / 2),
  ];
  return { project, skin: flesh.map((place) => `M${project(place).map((value) => value.toFixed(1))}h0`).join('') };
}

interface BonePickerProps {
  readonly rig: Rig;
  /** The bone that is ringed, or −1. */
  readonly chosen: number;

  readonly onPick: (bone: number) => void;
}

/** The skeleton at rest, inside its skin. A click picks the nearest joint; the list under the chart does so by name. */
export function BonePicker({ rig, chosen, onPick }: BonePickerProps): ReactNode {
  // Two legs show best from the front, four from the side, and more from below.
  const [view, setView] = useState(VIEWS[clamp(rolesOf(rig).legRows.length - 1, 0, 2)].value);
  const [hovered, setHovered] = useState(-1);
  const { project, skin } = useMemo(() => pictureOf(rig, view), [rig, view]);
  const at = restOrigins(rig).map(project);
  const carriers = lineage(rig, rig.body).slice(1);
  const nearest = ({ clientX, clientY, currentTarget }: MouseEvent): number => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const gap = (bone: number): number => Math.hypot(at[bone][0] + left - clientX, at[bone][1] + top - clientY);
    const bone = best(joints(rig), (each) => -gap(each)) ?? -1;
    return bone >= 0 && gap(bone) < PICK_RADIUS ? bone : -1;
  };
  const colourOf = (bone: number): string => `var(--${limbOf(rig, bone)?.side ?? 'text-muted'})`;
  const links = rig.bones.map(({ parent }, bone) =>
    parent < 0 || carriers.includes(parent) ? '' : `M${at[parent]}L${at[bone]}`,
  );
  return (
    <div className="chart" style={CHART}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list of bones under the chart does the same by keyboard */}
      <svg
        {...CHART}
        role="img"
        aria-label="Skeleton"
        data-picking={hovered >= 0}
        onMouseMove={(event) => setHovered(nearest(event))}
        onMouseLeave={() => setHovered(-1)}
        onClick={(event) => nearest(event) >= 0 && onPick(nearest(event))}
      >
        <path className="chart-skin" d={skin} />
        <path className="chart-links" d={links.join('')} />
        {rig.limbs.map((limb) => (
          <polyline
            key={limb.name}
            className="chart-limb"
            stroke={`var(--${limb.side})`}
            points={jointPoints(limb)
              .map((joint) => project(contactPlace(restMatrices(rig), joint)))
              .join(' ')}
          />
        ))}
        {joints(rig).map((bone) => (
          <circle
            key={bone}
            data-bone={rig.bones[bone].name}
            cx={at[bone][0]}
            cy={at[bone][1]}
            r={bone === hovered ? 4.5 : 2.2}
            fill={colourOf(bone)}
          />
        ))}
        {chosen >= 0 && <circle className="chart-ring" cx={at[chosen][0]} cy={at[chosen][1]} r={7} />}
      </svg>
      <div className="chart-views">
        <Segmented label="View of the skeleton" value={view} options={VIEWS} onChange={setView} />
      </div>
      <p className="chart-caption">{rig.bones[hovered]?.name}</p>
    </div>
  );
}
