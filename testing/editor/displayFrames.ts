const waiting = new Map<number, FrameRequestCallback>();
let lastRequest = 0;
let now = 0;

/** `requestAnimationFrame` for tests: a frame comes only when the test asks for one. */
export const displayFrames = {
  request(callback: FrameRequestCallback): number {
    waiting.set(++lastRequest, callback);
    return lastRequest;
  },
  cancel(request: number): void {
    waiting.delete(request);
  },
  show(afterMs: number): void {
    now += afterMs;
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) callback(now);
  },
};
