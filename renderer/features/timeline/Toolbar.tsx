import { ChevronDown, Plus } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect, useRef } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { DropdownMenu } from '../../editor/commands/Menu.tsx';
import { PlayButton } from '../../editor/controls/PlayButton.tsx';
import { onEditorChange, useEditor } from '../../editor/createStore.ts';
import { secondsText } from '../../editor/lengths.ts';
import { currentFrame, parkedFrame, playhead, playheadTime, seek, usePlayback } from '../../editor/playback.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { ADD_MENU, CURVE_MENU } from './commands/menus.ts';
import { selectedExtent } from './model/selection.ts';
import { useTimeline } from './model/state.ts';

const PACES = [0.1, 0.25, 0.5, 1, 2, 4].map((value) => ({ value, label: `${value}×` }));
const MODES = [
  { value: 'keys', label: 'Keys', hint: 'The dope sheet' },
  { value: 'curves', label: 'Curves', hint: 'The curves of the highlighted rows (C)' },
] as const;

/** A span whose text is written straight to the page, since it changes on every frame of playback. */
function useLiveText(read: () => string): RefObject<HTMLSpanElement | null> {
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const show = (): void => {
      const text = read();
      if (element.current && element.current.textContent !== text) element.current.textContent = text;
    };
    show();
    const stops = [playhead.subscribe(show), onEditorChange(show)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [read]);
  return element;
}

function timeText(): string {
  return `${secondsText(playheadTime())} / ${secondsText(activeSequence()?.duration ?? 0)} s`;
}

/** Empty while the field under it says the same. */
function movingFrameText(): string {
  return currentFrame() === parkedFrame() ? '' : String(currentFrame());
}

function TimeReadout(): ReactNode {
  return (
    <span ref={useLiveText(timeText)} role="timer" aria-label="Time" className="time-readout muted numeric truncate" />
  );
}

function CurrentFrameField(): ReactNode {
  const last = useEditor(() => (activeSequence()?.frameCount ?? 1) - 1);
  const frame = useEditor(parkedFrame);
  return (
    <span className="frame-field">
      <NumberField label="Current frame" value={frame} min={0} max={last} perPixel={0.2} onChange={seek} />
      <span ref={useLiveText(movingFrameText)} className="moving-frame numeric" aria-hidden />
    </span>
  );
}

function CurveButton(): ReactNode {
  const hasKeys = useEditor(() => selectedExtent() !== null);
  return (
    <DropdownMenu entries={CURVE_MENU}>
      <Button variant="quiet" disabled={!hasKeys}>
        Curve <ChevronDown aria-hidden />
      </Button>
    </DropdownMenu>
  );
}

export function Toolbar(): ReactNode {
  const mode = useTimeline((state) => state.mode);
  const pace = usePlayback((state) => state.pace);
  return (
    <div className="toolbar transport">
      <Segmented
        label="Timeline view"
        value={mode}
        options={MODES}
        onChange={(next) => useTimeline.setState({ mode: next })}
      />
      <hr />
      <CommandButton id="play.start" />
      <CommandButton id="play.previousKey" />
      <CommandButton id="play.previousFrame" />
      <PlayButton />
      <CommandButton id="play.nextFrame" />
      <CommandButton id="play.nextKey" />
      <CommandButton id="play.end" />
      <CommandButton id="play.loop" />
      <Select
        label="Playback speed"
        value={pace}
        options={PACES}
        onChange={(next) => usePlayback.setState({ pace: next })}
      />
      <hr />
      <CurrentFrameField />
      <TimeReadout />
      <CommandButton id="timeline.insertKey" />
      <CurveButton />
      <hr />
      <CommandButton id="timeline.insertFrame" />
      <CommandButton id="timeline.duplicateFrame" />
      <CommandButton id="timeline.deleteFrame" />
      <hr />
      <DropdownMenu entries={ADD_MENU}>
        <Button variant="quiet" icon={Plus} aria-label="Add a layer, event, marker or track">
          Add
        </Button>
      </DropdownMenu>
      <CommandButton id="timeline.showAll" />
    </div>
  );
}
