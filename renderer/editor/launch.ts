import { fleetingStore } from './createStore.ts';
import { onTick } from './ticker.ts';

/** The first frames are the slow ones: they make the shaders. */
const WARM_UP_FRAMES = 5;
/** In ms, for a window that is hidden or has no WebGL. */
const MAX_WAIT = 1500;

/** The figure comes first at launch, and the panels fill in once it is moving. */
export const useLaunch = fleetingStore({ panelsDue: false });

function showPanels(): void {
  if (!useLaunch.getState().panelsDue) useLaunch.setState({ panelsDue: true });
}

export function showPanelsAtTheLatest(): void {
  setTimeout(showPanels, MAX_WAIT);
}

/** Called when the viewport begins to draw. */
export function showPanelsAfterWarmUp(): void {
  let frames = 0;
  const stop = onTick(() => {
    if (++frames < WARM_UP_FRAMES) return;
    stop();
    showPanels();
  });
}
