/** A stalled window does not make playback leap. */
const MAX_TICK_MS = 250;

const listeners = new Set<(elapsedMs: number) => void>();
let request: number | null = null;
let lastTime: number | null = null;

function tick(now: number): void {
  request = requestAnimationFrame(tick);
  const elapsed = Math.min(now - (lastTime ?? now), MAX_TICK_MS);
  lastTime = now;
  for (const listener of [...listeners]) listener(elapsed);
}

/** Calls back on every display frame until the function returned is called. With no listeners, nothing runs. */
export function onTick(listener: (elapsedMs: number) => void): () => void {
  listeners.add(listener);
  request ??= requestAnimationFrame(tick);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0 || request === null) return;
    cancelAnimationFrame(request);
    request = null;
    lastTime = null;
  };
}
