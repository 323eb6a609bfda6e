import { invertMove, placedPoint } from '@manikin/shared/base/math/placement';
import { clamp, range } from '@manikin/shared/base/math/scalar';
import type { Vec3 } from '@manikin/shared/base/math/vector';
import { memoize } from '@manikin/shared/base/memoize';
import { placementAt } from '@manikin/shared/evaluate/path';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { type Balance, balanceOf } from '@manikin/shared/tools/weight/balance';
import { centreAt } from '@manikin/shared/tools/weight/centreOfMass';
import { type ReactNode, useRef } from 'react';
import { elapsedIn } from '../../editor/floor.ts';
import { dotPath, pathThrough } from '../../editor/handles/shapes.ts';
import { useAfterDraw } from '../../editor/handles/useAfterDraw.ts';
import { shownSequence, stage } from '../../editor/stage.ts';
import './weight.css';

/** In ms. The trail has a dot at each step, so their spacing shows the speed. */
const TRAIL_STEP = 1000 / 30;
const TRAIL_STEPS = 48;

/** The centre's place in the world at the steps asked for lately. */
const centresByStep = memoize((_: Sequence) => new Map<number, Vec3>());

/** The way that the centre of mass goes through the world around now, in the figure's own space. */
function trailOf(sequence: Sequence): Vec3[] {
  const elapsed = elapsedIn(sequence);
  const lastStep = Math.ceil(sequence.duration / TRAIL_STEP);
  const count = loops(sequence) ? TRAIL_STEPS : Math.min(TRAIL_STEPS, lastStep);
  const centred = Math.round(elapsed / TRAIL_STEP - count / 2);
  const first = loops(sequence) ? centred : clamp(centred, 0, lastStep - count);
  const known = centresByStep(sequence);
  if (known.size > 8 * TRAIL_STEPS) known.clear();
  const back = invertMove(placementAt(sequence, elapsed));
  return range(count + 1).map((offset) => {
    const step = first + offset;
    const centre = known.get(step) ?? centreAt(sequence, skinOf(sequence.rig), step * TRAIL_STEP);
    known.set(step, centre);
    return placedPoint(back, centre);
  });
}

function verdictOf({ margin }: Balance): [state: string, text: string] {
  if (margin === null) return ['air', 'In the air'];
  const gap = `${Math.round(1000 * Math.abs(margin))} mm`;
  return margin >= 0 ? ['over', `Over the feet by ${gap}`] : ['off', `Off the feet by ${gap}`];
}

/** The centre of mass, its trail, its plumb line, and the outline of what the figure stands on. */
export default function WeightGuide(): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const label = useRef<HTMLOutputElement>(null);
  useAfterDraw(() => {
    if (!svg.current || !label.current) return;
    const { rig, matrices } = stage;
    const balance = rig && rig.body >= 0 ? balanceOf(rig, skinOf(rig), matrices) : null;
    const [state, text] = balance ? verdictOf(balance) : ['none', ''];
    for (const element of [svg.current, label.current]) element.dataset.state = state;
    if (label.current.textContent !== text) label.current.textContent = text;
    if (!balance) return;
    const { centre, support } = balance;
    const sequence = shownSequence();
    const [trail, below]: [Vec3[], Vec3] = [sequence ? trailOf(sequence) : [], [centre[0], 0, centre[2]]];
    const paths = [
      support.length > 0 ? `${pathThrough(support)}Z` : '',
      pathThrough(trail),
      trail.map(dotPath).join(''),
      pathThrough([centre, below]),
      dotPath(below),
      dotPath(centre),
      dotPath(centre),
    ];
    for (const [index, path] of paths.entries()) svg.current.children[index].setAttribute('d', path);
  });
  return (
    <>
      <svg ref={svg} className="handles weight" data-state="none" aria-hidden>
        <path className="weight-support" />
        <path className="weight-trail" />
        <path className="weight-steps" />
        <path className="weight-plumb" />
        <path className="weight-below" />
        <path className="weight-rim" />
        <path className="weight-centre" />
      </svg>
      <output ref={label} className="chip text numeric weight" data-state="none" aria-label="Balance" aria-live="off" />
    </>
  );
}
