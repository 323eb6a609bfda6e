import { formatCount } from '@manikin/shared/base/text';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { measureSlip, SINK_TARGET, SLIP_TARGET, type Stance } from '@manikin/shared/tools/feet/slip';
import type { ReactNode } from 'react';
import { pause, seek } from '../../editor/playback.ts';
import { selectBone } from '../../editor/selection.ts';
import { millimetres } from './state.ts';

const MAX_SHOWN = 60;

export function Length({ value, target }: { readonly value: number; readonly target: number }): ReactNode {
  return <span className={`numeric ${value < target ? 'feet-good' : 'feet-bad'}`}>{millimetres(value)}</span>;
}

function StanceRow({ sequence, stance }: { readonly sequence: Sequence; readonly stance: Stance }): ReactNode {
  const { rig, frameCount } = sequence;
  const leg = rig.limbs[stance.limb];
  const [first, last] = [stance.start, stance.end].map((frame) => Math.round(frame) % frameCount);
  const show = (): void => {
    pause();
    seek(stance.slip < SLIP_TARGET && stance.sink >= SINK_TARGET ? stance.sinkFrame : stance.slipFrame);
    selectBone(leg.end);
  };
  return (
    <li>
      <button type="button" className="feet-row" onClick={show}>
        <span className="truncate numeric">
          <span style={{ color: `var(--${leg.side})` }}>{leg.name.replace(/ leg$/, '')}</span>{' '}
          {stance.end - stance.start >= frameCount ? 'always' : `${first}–${last}`}
        </span>
        {stance.plantedTime === 0 ? (
          <span className="muted">hovers</span>
        ) : (
          <Length value={stance.slip} target={SLIP_TARGET} />
        )}
        <Length value={stance.sink} target={SINK_TARGET} />
      </button>
    </li>
  );
}

/** Each stance's slip and sink. A click goes to where it is worst. */
export function StanceList({ sequence }: { readonly sequence: Sequence }): ReactNode {
  const { stances } = measureSlip(sequence);
  if (stances.length === 0)
    return <p className="muted">No foot comes within 20 mm of the floor. Drop the body to it.</p>;
  const worst = new Set(stances.toSorted((a, b) => b.slip - a.slip).slice(0, MAX_SHOWN));
  return (
    <div>
      <div className="feet-row muted" aria-hidden>
        <span>Foot, frames</span>
        <span>Slip</span>
        <span>Sink</span>
      </div>
      <ul className="feet-list" aria-label="Stances: foot, frames, slip and sink">
        {[...stances.filter((stance) => worst.has(stance)).entries()].map(([position, stance]) => (
          <StanceRow key={position} sequence={sequence} stance={stance} />
        ))}
      </ul>
      {stances.length > MAX_SHOWN && (
        <p className="muted">
          The worst {MAX_SHOWN} of {formatCount(stances.length)} stances.
        </p>
      )}
    </div>
  );
}
