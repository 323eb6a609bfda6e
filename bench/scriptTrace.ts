import type { Page } from '@playwright/test';

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** The start and the length by the clock, and the length in the thread's processor time. In µs. */
  readonly ts: number;
  readonly dur?: number;
  readonly tdur?: number;
  readonly args?: { readonly data?: { readonly type?: string } };
}

/** Every way into the page's scripts: listeners, animation frames, timers, React's tasks and promises. */
const SCRIPT_EVENTS = new Set(['FunctionCall', 'EvaluateScript', 'RunMicrotasks']);

/** Chromium's own record of what ran during `work`, in order. */
export async function trace(page: Page, work: () => Promise<unknown>): Promise<TraceEvent[]> {
  const session = await page.context().newCDPSession(page);
  const events: TraceEvent[] = [];
  session.on('Tracing.dataCollected', ({ value }) => events.push(...(value as unknown as TraceEvent[])));
  await session.send('Tracing.start', { traceConfig: { includedCategories: ['devtools.timeline', 'v8.execute'] } });
  await work();
  const complete = new Promise((resolve) => session.once('Tracing.tracingComplete', resolve));
  await session.send('Tracing.end');
  await complete;
  await session.detach();
  return events.sort((a, b) => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0));
}

/** The main thread's processor time in scripts from each pointer move to the next, in ms. */
export function scriptTimePerMove(events: readonly TraceEvent[]): number[] {
  const isMove = ({ name, args }: TraceEvent): boolean =>
    name === 'EventDispatch' && args?.data?.type === 'pointermove';
  const main = events.find(isMove);
  const times: number[] = [];
  let countedUntil = 0;
  for (const event of events.filter(({ pid, tid }) => pid === main?.pid && tid === main.tid)) {
    if (isMove(event)) times.push(0);
    if (times.length === 0 || !SCRIPT_EVENTS.has(event.name) || event.ts < countedUntil) continue;
    countedUntil = event.ts + (event.dur ?? 0);
    times[times.length - 1] += (event.tdur ?? event.dur ?? 0) / 1000;
  }
  return times;
}

/** The longest run of script, in ms of processor time. While it runs, the window answers nothing. */
export function longestTask(events: readonly TraceEvent[]): number {
  const scripts = events.filter(({ name }) => SCRIPT_EVENTS.has(name));
  if (scripts.length === 0) throw new Error('No script was traced.');
  return scripts.reduce((longest, { tdur, dur }) => Math.max(longest, tdur ?? dur ?? 0), 0) / 1000;
}
