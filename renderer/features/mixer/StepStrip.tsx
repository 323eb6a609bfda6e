import { range, wrap } from '@manikin/shared/base/math/scalar';
import type { Limb } from '@manikin/shared/model/rig/rig';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { playbackTime, timeToFrame } from '@manikin/shared/model/sequence/time';
import { contactsOf, spanOf } from '@manikin/shared/tools/feet/contacts';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import type { ReactNode } from 'react';

const COLUMNS = 160;

interface StepStripProps {
  readonly sequence: Sequence;
  /** The sequence's own time, in ms, at a fraction of the mix. */
  readonly timeAt: (along: number) => number;
  /** Whether the layer has any share of the legs. */
  readonly counts: boolean;
}

function stancePath({ sequence, timeAt }: StepStripProps, leg: Limb, row: number): string {
  const spans = contactsOf(sequence)
    .filter(({ limb }) => sequence.rig.limbs[limb] === leg)
    .map((contact) => spanOf(sequence, contact));
  const isDown = (column: number): boolean => {
    const frame = Math.round(timeToFrame(sequence, playbackTime(sequence, timeAt((column + 0.5) / COLUMNS))));
    const since = (first: number): number =>
      loops(sequence) ? wrap(frame - first, sequence.frameCount) : frame - first;
    return spans.some(([first, last]) => since(first) >= 0 && since(first) <= last - first);
  };
  return range(COLUMNS)
    .filter(isDown)
    .map((column) => `M${column} ${row + 0.15}h1v0.7h-1z`)
    .join('');
}

/** When each of a layer's feet is down, along the whole mix. Layers that are in phase line up. */
export function StepStrip(props: StepStripProps): ReactNode {
  const legs = legsOf(props.sequence.rig);
  return (
    <div className="step-strip" data-counts={props.counts}>
      <svg viewBox={`0 0 ${COLUMNS} ${legs.length || 1}`} preserveAspectRatio="none" role="img">
        <title>{`When the feet of ${props.sequence.name} are down`}</title>
        {legs.map((leg, row) => (
          <path key={leg.root} d={stancePath(props, leg, row)} fill={`var(--${leg.side})`} />
        ))}
      </svg>
    </div>
  );
}
