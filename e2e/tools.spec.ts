import { linkedPairs } from '@manikin/shared/edit/link';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { fullyKeyed, keyValues, linkedCycle } from '../testing/keyedSequences.ts';
import { expect, test } from './support/fixtures.ts';
import { typeNumber } from './support/posing.ts';
import { dragBetween, keysOn, projectFile, sequenceFacts, showsSequence } from './support/timeline.ts';

const { left, right } = linkedPairs(linkedCycle())[0];

test('the cycle panel doubles 7 frames, links from either side and takes an offset (Blockbench 2151)', async ({
  launch,
  scratch,
}) => {
  const odd = fullyKeyed(CLASSIC_RIG, { frameCount: 7 });
  const { page } = await launch({ paths: [await projectFile(scratch, [odd])] });
  await showsSequence(page, 'Waves');
  await page.getByRole('tab', { name: 'Cycle' }).click();
  await page.getByRole('button', { name: 'Make it a split cycle of 14 frames' }).click();
  await page.getByRole('button', { name: 'Use 14 frames' }).click();
  await page.getByRole('radio', { name: 'Left', exact: true }).click();
  await page.getByRole('switch', { name: 'Link arms' }).click();
  expect(await sequenceFacts(page)).toMatchObject({
    frameCount: 14,
    duration: 350,
    link: { arm: true, leg: false, offset: 7 },
  });
  const value = keyValues(odd, left)[1];
  expect([(await keysOn(page, left))[2], (await keysOn(page, right))[9]]).toEqual([value, value]);

  const chart = page.getByRole('img', { name: 'How far each arm swings forward' });
  const before = await chart.innerHTML();
  await typeNumber(page, 'Phase offset', 4);
  expect((await keysOn(page, left))[5]).toBe(value);
  expect(await chart.innerHTML()).not.toBe(before);

  await page.getByRole('button', { name: 'Build the second half from the first' }).click();
  await expect.poll(async () => (await sequenceFacts(page)).link?.offset).toBe(7);
  const height = await keysOn(page, 1);
  expect([height[7], height[9]]).toEqual([height[0], height[2]]);
});

test('whole-sequence tools preview, cancel, and apply as one undo step', async ({ launch, scratch }) => {
  const walk = { ...fullyKeyed(CLASSIC_RIG, { frameCount: 20 }), name: 'Slow', speed: 1000 };
  const run = { ...linkedCycle(20), name: 'Quick', duration: 600, speed: 3000 };
  const { page, menu } = await launch({ paths: [await projectFile(scratch, [walk, run])] });
  await showsSequence(page, 'Slow');
  const start = keyValues(walk, left);
  const dialog = page.getByRole('dialog');
  const answer = async (command: string, text: string) => {
    await menu(command);
    await expect(dialog.getByRole('textbox').first()).toBeFocused();
    await page.keyboard.type(`${text}\n`);
    await expect(dialog).toBeHidden();
  };
  const expectThenUndo = async (keys: Record<number, number>) => {
    await expect.poll(() => keysOn(page, left)).toMatchObject(keys);
    await page.keyboard.press('ControlOrMeta+z');
    expect(await keysOn(page, left)).toEqual(start);
  };

  await menu('tools.mirror');
  await expectThenUndo(keyValues(walk, right));
  await menu('tools.reverse');
  await expectThenUndo({ 0: start[0], 1: start[19] });
  await answer('tools.shift', '3');
  await expectThenUndo({ 3: start[0], 0: start[17] });
  await answer('tools.subdivide', '3');
  await expectThenUndo({ 57: start[19] });
  await answer('tools.resample', '10');
  await expectThenUndo({ 9: start[18] });
  await menu('tools.takeLimbs');
  await dialog.getByRole('button', { name: 'Apply' }).click();
  await expectThenUndo(keyValues(run, left));

  await menu('tools.reduce');
  await expect(dialog).toContainText('of 540 keys');
  await expect.poll(async () => (await sequenceFacts(page)).keyCount).toBeLessThan(270);
  await page.keyboard.press('Escape');
  await expect.poll(async () => (await sequenceFacts(page)).keyCount).toBe(540);

  await menu('tools.blend');
  const { x, y, width } = (await dialog.getByRole('slider', { name: 'Amount' }).boundingBox())!;
  await dragBetween(page, { x: x + 2, y: y + 12 }, { x: x + width + 20, y: y + 12 });
  await expect.poll(() => sequenceFacts(page)).toMatchObject({ name: 'Slow', duration: 600 });
  await typeNumber(page, 'Amount', 50);
  await expect.poll(() => sequenceFacts(page)).toMatchObject({ name: 'Slow + Quick', duration: 800, speed: 1750 });
  await page.keyboard.press('ControlOrMeta+z');
  expect(await page.evaluate(() => [window.manikin.project().sequences.length, window.manikin.undoLabel()])).toEqual([
    2,
    undefined,
  ]);
});
