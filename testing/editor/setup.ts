import { BRIDGE_NAME } from '../../shared/host/bridge.ts';
import { displayFrames } from './displayFrames.ts';
import { testHost } from './testHost.ts';

/** Takes any call, and draws nothing. */
const blankContext = new Proxy({} as Record<string | symbol, unknown>, {
  get: (set, name) => set[name] ?? (() => ({ width: 0 })),
});

Object.assign(HTMLCanvasElement.prototype, { getContext: () => blankContext });
Object.assign(document, { fonts: { ready: Promise.resolve() } });
Object.assign(globalThis, {
  [BRIDGE_NAME]: testHost.bridge,
  requestAnimationFrame: displayFrames.request,
  cancelAnimationFrame: displayFrames.cancel,
  reportError(error: unknown): void {
    queueMicrotask(() => {
      throw error;
    });
  },
});
