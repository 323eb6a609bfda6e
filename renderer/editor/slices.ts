import type { Steps } from '@manikin/shared/base/steps';
import { isDragging } from '../ui/drag.ts';

/** In ms: how long work may hold the window before input and drawing get their turn. */
const SLICE = 12;
/** In ms, between looks at whether a drag has ended. A drag has the window to itself. */
const DRAG_WAIT = 50;

/** Unlike a timer, a message is not slowed down in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Runs long work on the page's own thread without freezing it: for work on more data than is worth copying to a worker.
 * Aborting rejects.
 */
export async function inSlices<Result>(
  steps: Steps<Result>,
  signal?: AbortSignal,
  onProgress?: (fraction: number) => void,
): Promise<Result> {
  let start = performance.now();
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - start < SLICE) continue;
    onProgress?.(step.value);
    await nextTask();
    while (isDragging()) await new Promise((resolve) => setTimeout(resolve, DRAG_WAIT));
    signal?.throwIfAborted();
    start = performance.now();
  }
}
