import { readFile } from 'node:fs/promises';
import { setValues } from '@manikin/shared/edit/pose';
import { readProject } from '@manikin/shared/formats/project/read';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { figureBone } from '@manikin/shared/model/rig/figure';
import { channelsByBone } from '@manikin/shared/model/rig/structure';
import { firstCustomChannel } from '@manikin/shared/model/sequence/sequence';
import { Curve } from '@manikin/shared/model/sequence/track';
import { addTransition } from '@manikin/shared/tools/transitions/edit';
import type { Page } from '@playwright/test';
import { fullyKeyed, oneTrack } from '../testing/keyedSequences.ts';
import { shownFrame } from './support/controls.ts';
import { type Editor, expect, test } from './support/fixtures.ts';
import { drawn, typeNumber } from './support/posing.ts';
import {
  clickAt,
  dragBetween,
  keysOn,
  pointAt,
  projectFile,
  sequenceFacts,
  showsSequence,
} from './support/timeline.ts';

const [ARM, FOREARM, LEFT_ARM] = ['rightUpperArm', 'rightForearm', 'leftUpperArm'].map(
  (name) => channelsByBone(CLASSIC_RIG)[figureBone(name)][0],
);
const ARM_ROW = 'Right upper arm';
const START = { 1: -4000, 3: 0, 5: 4000 };

/** A 12-frame loop with three keys on the upper arm, and one on the forearm. */
const sparse = Object.entries(START).reduce(
  (sequence, [frame, value]) => setValues(sequence, Number(frame), new Map([[ARM, value]])),
  setValues(oneTrack({}, { type: 'cycle', frameCount: 12, duration: 1200 }), 3, new Map([[FOREARM, 900]])),
);

async function open(launch: (options: { paths: string[] }) => Promise<Editor>, path: string, name = 'Test') {
  const editor = await launch({ paths: [path] });
  await showsSequence(editor.page, name);
  return editor;
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function dragAlong(page: Page, row: string, from: number, to: number, beforeRelease?: () => Promise<unknown>) {
  await dragBetween(page, await pointAt(page, row, from), await pointAt(page, row, to), beforeRelease);
}

async function holding(page: Page, key: string, action: () => Promise<unknown>) {
  await page.keyboard.down(key);
  await action();
  await page.keyboard.up(key);
}

const status = (page: Page) => page.getByRole('status', { name: 'Selected in the timeline' });

test('the dope sheet selects, moves, scales, copies and deletes keys', async ({ launch, scratch }) => {
  const { page } = await open(launch, await projectFile(scratch, [sparse]));
  const expectThenUndo = async (keys: Record<number, number>, channel = ARM) => {
    expect(await keysOn(page, channel)).toEqual(keys);
    await press(page, 'ControlOrMeta+z');
    expect(await keysOn(page, ARM)).toEqual(START);
  };

  await test.step('scrub', async () => {
    await dragAlong(page, 'Ruler', 2, 7.2);
    expect(await shownFrame(page)).toBe(7);
    await expect(page.getByRole('timer')).toHaveText('0.700 / 1.200 s');
  });
  await test.step('click, Shift+click and drag around the loop', async () => {
    await clickAt(page, ARM_ROW, 1);
    expect(await page.evaluate(() => window.manikin.selectedBone())).toBe(figureBone('rightUpperArm'));
    await holding(page, 'Shift', () => clickAt(page, ARM_ROW, 5));
    await expect(status(page)).toHaveText('2 keys');
    await dragAlong(page, ARM_ROW, 5, 2);
    await expectThenUndo({ 2: 4000, 3: 0, 10: -4000 });
    await holding(page, 'Alt', () => dragAlong(page, ARM_ROW, 5, 6));
    await expectThenUndo({ ...START, 2: -4000, 6: 4000 });
  });
  await test.step('box select, and squash with Esc or one undo (Blockbench 3713)', async () => {
    await dragBetween(page, await pointAt(page, ARM_ROW, 0.5), await pointAt(page, 'Right forearm', 6));
    await expect(status(page)).toHaveText('4 keys');
    const last = await pointAt(page, 'All keys', 5);
    const [grip, first] = [{ ...last, x: last.x + 11 }, await pointAt(page, 'All keys', 0)];
    await dragBetween(page, grip, first, async () => {
      expect(await keysOn(page, ARM)).toEqual({ 1: 4000 });
      await press(page, 'Escape');
    });
    expect(await keysOn(page, ARM)).toEqual(START);
    await dragBetween(page, grip, first);
    await expectThenUndo({ 1: 4000 });
    await expect(status(page)).toHaveText('4 keys');
  });
  await test.step('copy, paste, paste mirrored and delete', async () => {
    await press(page, 'ControlOrMeta+c', 'ControlOrMeta+v');
    await expectThenUndo({ ...START, 7: -4000, 9: 0, 11: 4000 });
    await press(page, 'ControlOrMeta+Shift+v');
    await expectThenUndo({ 7: -4000, 9: 0, 11: 4000 }, LEFT_ARM);
    await clickAt(page, ARM_ROW, 3, { button: 'right' });
    await page.getByRole('menuitem', { name: 'Delete the selection' }).click();
    await expect.poll(() => keysOn(page, FOREARM)).toEqual({});
    await expectThenUndo({});
  });
  await test.step('the keyboard alone', async () => {
    await page.getByRole('tree', { name: 'Timeline rows' }).focus();
    await press(page, 'Escape', 'Enter', 'ArrowDown');
    await expect(page.getByRole('treeitem', { name: 'Rotate X' })).toHaveAttribute('aria-selected', 'true');
    await press(page, 'Home', '.', 'k', 'Alt+ArrowRight');
    await expectThenUndo({ 2: -4000, 3: 0, 5: 4000 });
    await press(page, 'ControlOrMeta+d');
    await expectThenUndo({ ...START, 2: -4000 });
    await press(page, 'ControlOrMeta+a', 's');
    await expect(page.getByRole('textbox', { name: 'Scale' })).toBeFocused();
    await page.keyboard.type('200\n');
    await expect(page.getByRole('dialog')).toBeHidden();
    await expectThenUndo({ 1: -4000, 5: 0, 9: 4000 });
    await press(page, 'Home', 'i');
    expect(Object.keys(await keysOn(page, ARM))).toEqual(['0', '1', '3', '5']);
    await press(page, 'ControlOrMeta+z');
  });
  await test.step('edit while a range plays', async () => {
    await holding(page, 'Shift', () => dragAlong(page, 'Ruler', 8, 10));
    await press(page, 'Space');
    await clickAt(page, ARM_ROW, 5);
    await dragAlong(page, ARM_ROW, 5, 6);
    expect(await page.evaluate(() => window.manikin.playing())).toBe(true);
    expect(await shownFrame(page)).toBeGreaterThanOrEqual(8);
    expect(await shownFrame(page)).toBeLessThanOrEqual(10);
    await expectThenUndo({ 1: -4000, 3: 0, 6: 4000 });
  });
});

test('the curve editor moves keys and handles, and changes curves', async ({ launch, scratch }) => {
  const { page } = await open(launch, await projectFile(scratch, [sparse]));
  const curves = () => page.evaluate((arm) => [...window.manikin.sequence()!.tracks[arm].chunks[0].curves], ARM);
  await page.getByRole('treeitem', { name: ARM_ROW }).click();
  await page.getByRole('radio', { name: 'Curves' }).click();
  // The key on frame 3 is midway between the extremes, and so in the middle of the plot.
  const canvas = (await page.getByRole('img', { name: 'Keys over time' }).boundingBox())!;
  const onMiddle = async (frame: number) => ({
    x: (await pointAt(page, 'Ruler', frame)).x,
    y: canvas.y + (52 + canvas.height) / 2,
  });
  await clickAt(page, 'All keys', 5);
  await expect(page.getByRole('treeitem', { name: ARM_ROW })).toHaveAttribute('aria-selected', 'true');
  const key = await onMiddle(3);
  await page.mouse.click(key.x, key.y);
  await expect(status(page)).toHaveText('1 key');

  const handle = { x: (await onMiddle(3 + 2 / 3)).x, y: key.y - (canvas.height - 52 - 28) / 6 };
  await dragBetween(page, handle, await onMiddle(4));
  expect(await curves()).toEqual([Curve.bezier, Curve.bezier, Curve.smooth]);
  await dragBetween(page, key, { x: (await onMiddle(4)).x, y: key.y - 20 });
  expect((await keysOn(page, ARM))[4]).toBeGreaterThan(500);

  await press(page, 'F2');
  await expect(page.getByRole('textbox', { name: 'Handle out, frames' })).toHaveValue('0.5');
  await page.keyboard.type('45\n');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await keysOn(page, ARM)).toEqual({ 1: -4000, 4: 8192, 5: 4000 });

  await press(page, 'ControlOrMeta+a');
  await page.getByRole('button', { name: 'Curve', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Make keys step' }).click();
  await expect.poll(curves).toEqual([Curve.step, Curve.step, Curve.step]);
  await press(page, 'Delete');
  expect([await keysOn(page, ARM), await keysOn(page, FOREARM)]).toEqual([{}, { 3: 900 }]);
});

test('frames, durations, marks, exits and custom tracks are authored and saved', async ({ launch, scratch }) => {
  const path = await projectFile(scratch, [sparse, { ...sparse, name: 'Other' }], (project) =>
    addTransition(project, { from: 's1', to: 's2', exits: [8], entry: 0, blend: 100, movement: null }),
  );
  const { page, menu } = await open(launch, path);
  const answer = async (text: string) => {
    await expect(page.getByRole('dialog').getByRole('textbox').first()).toBeFocused();
    await page.keyboard.type(`${text}\n`);
    await expect(page.getByRole('dialog')).toBeHidden();
  };

  await clickAt(page, 'Ruler', 2);
  await press(page, 'm');
  await answer('step');
  await press(page, 'Shift+M');
  await answer('left down');
  await dragAlong(page, 'Events and markers', 2, 4);
  await dragAlong(page, 'Exits and entries', 8, 9);
  await press(page, 'Delete');
  await expect(page.getByText("This is the transition's only exit")).toBeVisible();

  await page.getByRole('button', { name: 'Add a layer, event, marker or track' }).click();
  await page.getByRole('menuitem', { name: 'Add float track' }).click();
  await expect(page.getByRole('textbox', { name: 'Track name' })).toBeFocused();
  await page.keyboard.type('grip\n');
  await typeNumber(page, 'Value of grip', '0,25');

  await page.getByRole('button', { name: 'Insert frame' }).click();
  await page.getByRole('button', { name: 'Duplicate frame' }).click();
  await page.getByRole('button', { name: 'Delete frame' }).click();
  await dragAlong(page, 'Durations', 1, 2);
  await typeNumber(page, 'Duration of this frame', 50);
  const { frameDurations } = await sequenceFacts(page);
  expect(Math.abs(frameDurations![0] - 200)).toBeLessThanOrEqual(2);
  expect(frameDurations!.slice(1, 6)).toEqual([100, 100, 100, 50, 100]);

  await menu('file.save');
  const saved = async () => readProject(await readFile(path), 'Test.manikin').sequences[0];
  await expect.poll(saved).toMatchObject({
    frameCount: 13,
    frameDurations,
    customChannels: [{ name: 'grip', kind: 'float' }],
    marks: [
      { kind: 'marker', name: 'left down', frame: 2 },
      { kind: 'event', name: 'step', frame: 5 },
      { kind: 'exit', frame: 10 },
    ],
  });
  expect(await keysOn(page, firstCustomChannel(CLASSIC_RIG))).toEqual({ 2: 2500 });
});

test('thousands of keys open, scrub, box-select and zoom (Blockbench 3714)', async ({ launch, scratch }) => {
  const { page } = await open(
    launch,
    await projectFile(scratch, [fullyKeyed(CLASSIC_RIG, { frameCount: 3000 })]),
    'Waves',
  );
  await dragAlong(page, 'Ruler', 100, 1500);
  expect(Math.abs((await shownFrame(page)) - 1500)).toBeLessThan(5);

  await dragBetween(page, await pointAt(page, ARM_ROW, 1000), await pointAt(page, 'Right forearm', 2000));
  await expect(status(page)).toHaveText(/^(3,9|4,0)\d\d keys$/);

  // However many keys there are, a redraw makes no more shapes than fit on the canvas.
  await page.evaluate(() => {
    const pen = document.querySelector<HTMLCanvasElement>('.sheet canvas')!.getContext('2d')!;
    for (const name of ['moveTo', 'rect', 'roundRect', 'fillRect'] as const) {
      const draw = pen[name].bind(pen) as (...numbers: number[]) => void;
      Object.assign(pen, { [name]: (...numbers: number[]) => performance.mark('shape') && draw(...numbers) });
    }
  });
  await press(page, 'ControlOrMeta+a');
  await expect(status(page)).toHaveText('81,000 keys');
  await drawn(page);
  const shapes = await page.evaluate(() => performance.getEntriesByName('shape').length);
  expect(shapes).toBeGreaterThan(0);
  expect(shapes).toBeLessThan(500);

  const pointer = await pointAt(page, 'Ruler', 600);
  await page.mouse.move(pointer.x, pointer.y);
  await holding(page, 'Control', () => page.mouse.wheel(0, -1600));
  await drawn(page);
  await page.mouse.click(pointer.x + 200, pointer.y);
  const zoomed = await shownFrame(page);
  expect(Math.abs(zoomed - 607)).toBeLessThan(6);
  await holding(page, 'Shift', () => page.mouse.wheel(0, 600));
  await drawn(page);
  await page.mouse.click(pointer.x + 200, pointer.y);
  expect(await shownFrame(page)).toBeGreaterThan(zoomed + 10);
});
