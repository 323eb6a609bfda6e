import { Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../../ui/Button.tsx';
import { Slider } from '../../ui/Slider.tsx';
import { position, scrub, togglePlaying, useTransport } from './transport.ts';
import './built.css';

/** Plays, pauses and scrubs whatever is performing. While it plays, the bar moves without React. */
export function TransportBar(): ReactNode {
  const { performance, playing } = useTransport();
  const [parked, setParked] = useState(0);
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const follow = (): void => {
      const { along } = position.getState();
      if (playing) bar.current?.style.setProperty('--along', `${100 * along}%`);
      else setParked(along);
    };
    follow();
    return position.subscribe(follow);
  }, [playing]);

  const duration = Math.round(performance?.duration ?? 0);
  const time = Math.round(parked * duration);
  if (duration === 0) return null;
  return (
    <div className="row performance" data-playing={playing} ref={bar}>
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        shortcut="Space"
        onClick={togglePlaying}
      />
      <Slider label="Time" value={time} min={0} max={duration} step={10} onChange={(ms) => scrub(ms / duration)} />
      <span className="muted numeric">{playing ? `${duration} ms` : `${time} / ${duration} ms`}</span>
    </div>
  );
}
