import { Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../../ui/Button.tsx';
import { Slider } from '../../ui/Slider.tsx';
import { secondsText } from '../lengths.ts';
import { scrubSource, sourcePlayhead, togglePlaying, usePlayback } from '../playback.ts';
import '../editor.css';

/** Plays, pauses and scrubs a pose source that has a timing. While it plays, the bar moves without React. */
export function SourceBar(): ReactNode {
  const { source, playing } = usePlayback();
  const [parked, setParked] = useState(0);
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const follow = (): void => {
      const { along } = sourcePlayhead.getState();
      if (playing) bar.current?.style.setProperty('--along', `${100 * along}%`);
      else setParked(along);
    };
    follow();
    return sourcePlayhead.subscribe(follow);
  }, [playing]);

  const duration = Math.round(source?.timing?.duration ?? 0);
  const time = Math.round(parked * duration);
  if (duration === 0) return null;
  return (
    <div className="row source-bar" data-playing={playing} ref={bar}>
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        shortcut="Space"
        onClick={togglePlaying}
      />
      <Slider
        label="Time"
        value={time}
        min={0}
        max={duration}
        step={10}
        onChange={(ms) => scrubSource(ms / duration)}
      />
      <span className="muted numeric">
        {playing ? `${secondsText(duration)} s` : `${secondsText(time)} / ${secondsText(duration)} s`}
      </span>
    </div>
  );
}
