import { type ReactNode, useEffect, useRef } from 'react';
import { usePlayback } from '../../editor/playback.ts';
import { onTick } from '../../editor/ticker.ts';
import { liveSlip, recordedTime } from './driving.ts';
import { useDrive } from './state.ts';
import './graph.css';

function RecordedTime(): ReactNode {
  const text = useRef<HTMLSpanElement>(null);
  useEffect(() => onTick(() => text.current?.replaceChildren(`${recordedTime().toFixed(1)} s`)), []);
  return (
    <div className="chip text drive-status" data-status="recording">
      Recording <span ref={text} className="numeric" />
    </div>
  );
}

function LiveSlip(): ReactNode {
  const text = useRef<HTMLSpanElement>(null);
  useEffect(() => onTick(() => text.current?.replaceChildren(`${Math.round(liveSlip())} mm`)), []);
  return (
    <div className="chip text" title="How far the foot slid in the last step">
      Slip <span ref={text} className="numeric" data-testid="live-slip" />
    </div>
  );
}

function whilePaused(text: string): string {
  return text.startsWith('Playing ') ? text.replace('Playing', 'Paused in') : `Paused. ${text}`;
}

/** What each controller is doing, over the viewport, where the eye is. */
export default function DriveStatus(): ReactNode {
  const { reports, recording, onCourse } = useDrive();
  const paused = usePlayback(({ playing }) => !playing);
  return (
    <>
      {[...reports.entries()].map(([index, { status, text }]) => (
        <output
          key={index}
          className="chip text drive-status"
          data-status={status}
          aria-label={index === 0 ? 'Main controller' : 'Second controller'}
        >
          <span className="truncate">{paused && index === 0 ? whilePaused(text) : text}</span>
        </output>
      ))}
      {recording && <RecordedTime />}
      {onCourse && <LiveSlip />}
    </>
  );
}
