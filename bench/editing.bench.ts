// The editor in real Electron, on 3,000 fully keyed frames. The pointer moves once for each frame drawn.
/// <reference path="../e2e/support/probe.d.ts" />

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '@manikin/shared/base/math/scalar';
import { addHold, wholeSpan } from '@manikin/shared/edit/holds';
import { addLayer } from '@manikin/shared/edit/layers';
import { setValues } from '@manikin/shared/edit/pose';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { firstPoseChannel } from '@manikin/shared/model/sequence/trackLayout';
import type { Page } from '@playwright/test';
import buildEditor from '../e2e/support/build.ts';
import { launchEditor } from '../e2e/support/editor.ts';
import { drawn } from '../e2e/support/posing.ts';
import { type Point, pointAt, projectFile, showsSequence } from '../e2e/support/timeline.ts';
import { fullyKeyed } from '../testing/keyedSequences.ts';
import { madeUpRig } from '../testing/madeUpRig.ts';
import { percentile, report } from './measure.ts';
import { scriptTimePerMove, trace } from './scriptTrace.ts';

const WARM_UP_MOVES = 40;
const MOVES = 100;
const WATCHED_MS = 2000;

function keyed(rig: Rig): Sequence {
  return fullyKeyed(rig, { frameCount: 3000 });
}

/** Each limb is held all the way through, under two layers that have a key on every channel. */
function heldAndLayered(): Sequence {
  const held = range(4).reduce(
    (sequence, limb) => addHold(sequence, { limb, joint: 'end', target: { kind: 'point' }, ...wholeSpan(sequence) }),
    keyed(HUMAN_RIG),
  );
  return range(2).reduce((sequence, layer) => {
    const layered = addLayer(sequence);
    return setValues(
      layered,
      10,
      new Map(HUMAN_RIG.channels.map((_, channel) => [firstPoseChannel(layered, layer) + channel, 50])),
    );
  }, held);
}

const CASES = [
  { name: 'Classic figure', sequence: keyed(CLASSIC_RIG), rows: ['Right upper arm', 'Left forearm'], budget: 4 },
  { name: '66 joints', sequence: keyed(madeUpRig(66)), rows: ['Thigh left', 'Shin right'], budget: 8 },
  { name: 'Four holds and two layers', sequence: heldAndLayered(), rows: ['Spine', 'Spine'], budget: 8 },
];

/** React tells this hook of every commit, in production builds too. */
const COUNT_RENDERS = `window.renders = 0;
  window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = { supportsFiber: true, inject: () => 1, onCommitFiberRoot: () => window.renders++ };`;

function line(from: Point, to: Point): Point[] {
  const count = WARM_UP_MOVES + MOVES;
  return range(count + 1).map((step) => ({
    x: from.x + ((to.x - from.x) * step) / count,
    y: from.y + ((to.y - from.y) * step) / count,
  }));
}

function ring(page: Page): Promise<Point[]> {
  return page.locator('[data-handle="Rotate X"] .target').evaluate((path: SVGPathElement, count) => {
    const { left = 0, top = 0 } = path.ownerSVGElement?.getBoundingClientRect() ?? {};
    return Array.from({ length: count + 1 }, (_, step) => {
      const { x, y } = path.getPointAtLength(((0.13 + step / 60) % 1) * path.getTotalLength());
      return { x: left + x, y: top + y };
    });
  }, WARM_UP_MOVES + MOVES);
}

/** The 95th percentile of script time a frame, in ms. `outcome` must differ afterwards, or the drag missed. */
async function timeDrag(
  page: Page,
  [start, ...path]: readonly Point[],
  outcome: () => Promise<unknown>,
): Promise<number> {
  const follow = async (points: readonly Point[]): Promise<void> => {
    for (const { x, y } of points) await page.mouse.move(x, y);
  };
  const before = await outcome();
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await follow(path.slice(0, WARM_UP_MOVES));
  const events = await trace(page, () => follow(path.slice(WARM_UP_MOVES)));
  const times = scriptTimePerMove(events);
  await page.mouse.up();
  if (times.length < MOVES || (await outcome()) === before) throw new Error('The drag did not take hold.');
  // Chromium hands the page one move a frame. Were it more, a move's time would understate a frame's.
  if (events.filter(({ name }) => name === 'FireAnimationFrame').length < MOVES - 1)
    throw new Error('Moves shared frames.');
  return percentile(times, 0.95);
}

async function reportDrags(page: Page, { name, rows, budget }: (typeof CASES)[number]): Promise<void> {
  const target = { atMost: budget };
  const ruler = line(await pointAt(page, 'Ruler', 100), await pointAt(page, 'Ruler', 2900));
  const frame = (): Promise<number> => page.evaluate(() => window.manikin.frame());
  report(`${name}: scrubbing, script a frame (p95)`, await timeDrag(page, ruler, frame), 'ms', target);

  await page.getByRole('treeitem', { name: rows[0], exact: true }).click();
  await drawn(page);
  const lastEdit = (): Promise<unknown> => page.evaluate(() => window.manikin.undoLabel());
  report(`${name}: dragging a ring`, await timeDrag(page, await ring(page), lastEdit), 'ms', target);

  const selected = (): Promise<unknown> => page.getByRole('status', { name: 'Selected in the timeline' }).textContent();
  const box = line(await pointAt(page, 'All keys', 100), await pointAt(page, rows[1], 2900));
  report(`${name}: box selecting on every row`, await timeDrag(page, box, selected), 'ms', target);
}

async function reportPlaybackAndIdle(page: Page, name: string): Promise<void> {
  const renders = (): Promise<number> => page.evaluate<number>('window.renders');
  const framesDrawn = (): Promise<number> => page.evaluate(() => window.manikin.framesDrawn());
  await page.keyboard.press('Space');
  await sleep(WATCHED_MS);
  const [rendersBefore, framesBefore] = [await renders(), await framesDrawn()];
  await sleep(WATCHED_MS);
  if (rendersBefore === 0 || (await framesDrawn()) === framesBefore)
    throw new Error('Nothing was counted, or nothing played.');
  report(`${name}: React renders in 2 s of playback`, (await renders()) - rendersBefore, '', { atMost: 0 });

  await page.keyboard.press('Space');
  await sleep(WATCHED_MS);
  const idle = await trace(page, () => sleep(WATCHED_MS));
  const frames = idle.filter((event) => event.name === 'FireAnimationFrame' || event.name === 'Paint');
  report(`${name}: frames drawn in 2 s idle`, frames.length, '', { atMost: 0 });
}

buildEditor();
for (const each of CASES) {
  const folder = await mkdtemp(join(tmpdir(), 'manikin-'));
  const errors: string[] = [];
  const editor = await launchEditor(folder, errors);
  try {
    const { page } = editor;
    await page.addInitScript(COUNT_RENDERS);
    await page.reload();
    await page.getByRole('tree', { name: 'Timeline rows' }).waitFor();
    await editor.answerOpen(await projectFile(folder, [each.sequence]));
    await editor.menu('file.open');
    await showsSequence(page, 'Waves');
    await reportDrags(page, each);
    await reportPlaybackAndIdle(page, each.name);
    if (errors.length > 0) throw new Error(errors.join('\n'));
  } finally {
    await editor.kill();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
