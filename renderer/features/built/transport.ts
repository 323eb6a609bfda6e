import type { Matrices } from '@manikin/shared/base/math/matrix';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { createStore } from 'zustand';
import { fleetingStore } from '../../editor/createStore.ts';
import { pause } from '../../editor/playback.ts';
import { type PoseSource, redraw, setPoseSource } from '../../editor/stage.ts';
import { onTick } from '../../editor/ticker.ts';
import { hideStartScreen } from '../library/state.ts';

/** Something that plays in the viewport apart from the timeline: an opened clip, or a mix. */
export interface Performance {
  /** Whose it is. One that takes over from another with the same owner goes on from the same place. */
  readonly owner: string;
  readonly label: string;
  readonly rig: Rig;
  /** In ms. */
  readonly duration: number;
  readonly loops: boolean;
  /** Fills each bone's stage matrix for a time in 0..duration. `travelled` is the ms played, laps included. */
  write(time: number, travelled: number, out: Matrices): void;
}

export const useTransport = fleetingStore<{ performance: Performance | null; playing: boolean }>({
  performance: null,
  playing: false,
});

/** Changes on every frame, so subscribe from outside React. `along` is in 0..1. */
export const position = createStore(() => ({ along: 0, laps: 0 }));

let source: PoseSource | null = null;
let stopClock: (() => void) | null = null;

position.subscribe(redraw);

function advance(elapsedMs: number): void {
  const { performance } = useTransport.getState();
  const { along, laps } = position.getState();
  if (!performance) return;
  const next = along + elapsedMs / performance.duration;
  position.setState({ along: next % 1, laps: performance.loops ? laps + Math.floor(next) : 0 });
}

function setPlaying(wanted: boolean): void {
  const playing = wanted && (useTransport.getState().performance?.duration ?? 0) > 0;
  stopClock?.();
  stopClock = playing ? onTick(advance) : null;
  useTransport.setState({ playing });
}

export function togglePlaying(): void {
  setPlaying(!useTransport.getState().playing);
}

export function scrub(along: number): void {
  setPlaying(false);
  position.setState({ along, laps: 0 });
}

export function perform(performance: Performance): void {
  const before = useTransport.getState();
  const goesOn = before.performance?.owner === performance.owner;
  const own: PoseSource = {
    label: performance.label,
    rig: performance.rig,
    togglePlaying,
    write(out: Matrices): void {
      const { along, laps } = position.getState();
      performance.write(along * performance.duration, (laps + along) * performance.duration, out);
    },
    stopped(): void {
      if (source !== own) return;
      setPlaying(false);
      useTransport.setState({ performance: null });
    },
  };
  source = own;
  pause();
  hideStartScreen();
  setPoseSource(own);
  useTransport.setState({ performance });
  position.setState(goesOn ? { laps: 0 } : { along: 0, laps: 0 });
  setPlaying(!goesOn || before.playing);
}

/** Gives the figure back to the timeline, if this owner has it. */
export function stopPerforming(owner: string): void {
  if (useTransport.getState().performance?.owner === owner) setPoseSource(null);
}
