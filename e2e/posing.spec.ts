import type { Page } from '@playwright/test';
import { choose, field, undoLabel } from './support/controls.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition, clickBone, dragGrip, dragRing, drawn, goToFrame, typeNumber } from './support/posing.ts';

const degrees = async (page: Page, name: string) => Number(await field(page, name).inputValue());
const gap = (a: readonly number[], b: readonly number[]) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** Each channel's keys, as text. */
function tracks(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    window.manikin
      .sequence()!
      .tracks.map(({ chunks }) => chunks.map(({ frames, values }) => `${frames}:${values}`).join()),
  );
}

async function startCycle(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'New sequence' }).first().click();
  await choose(page, 'Figure', 'Classic figure');
  await page.getByRole('dialog').getByRole('radio', { name: 'Cycle' }).click();
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('3');
  await page.keyboard.press('5');
}

test('rings turn one real axis continuously, and Esc drops a drag (Blockbench 3583)', async ({ launch }) => {
  const { page } = await launch();
  await startCycle(page);
  const rings = () => page.locator('.ring').evaluateAll((all) => all.map((ring) => ring.getAttribute('data-handle')));
  await clickBone(page, 'rightFoot');
  expect(await rings()).toEqual(['Rotate X', 'Rotate Z']);
  await clickBone(page, 'rightThigh');
  expect(await rings()).toEqual(['Rotate X', 'Rotate Y']);

  const before = await tracks(page);
  await dragRing(page, 'Rotate X', 0.2, false);
  expect(await tracks(page)).not.toEqual(before);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await tracks(page)).toEqual(before);

  await dragRing(page, 'Rotate X', 2);
  expect(Math.abs(await degrees(page, 'Right thigh: Rotate X'))).toBeCloseTo(720, -1);
  expect((await tracks(page)).filter((track, channel) => track !== before[channel])).toHaveLength(1);
  await page.keyboard.press('Control+z');
  expect(await tracks(page)).toEqual(before);

  await test.step('the body has a height arrow and a yaw ring', async () => {
    await clickBone(page, 'head');
    await dragGrip(page, 'Height', 0, -20);
    expect(await degrees(page, 'Body: Height')).toBeGreaterThan(60);
    await page.keyboard.press('7');
    await dragRing(page, 'Yaw', 0.25);
    expect(Math.abs(await degrees(page, 'Body: Yaw'))).toBeCloseTo(90, -1);
    await page.keyboard.press('Alt+r');
    expect(await degrees(page, 'Body: Yaw')).toBe(0);
  });
});

test('feet follow by IK or stay pinned, and poses are copied, mirrored, blended and kept', async ({ launch }) => {
  const { page } = await launch();
  await startCycle(page);

  await test.step('pinned feet stay while the body drops', async () => {
    await page.keyboard.press('g');
    await page.keyboard.press('p');
    const [foot, head] = [await bonePosition(page, 'leftFoot'), await bonePosition(page, 'head')];
    await dragGrip(page, 'Body', 0, 25);
    expect(head[1] - (await bonePosition(page, 'head'))[1]).toBeGreaterThan(0.1);
    expect(gap(await bonePosition(page, 'leftFoot'), foot)).toBeLessThan(0.002);
  });

  await test.step('a dragged foot goes where the pointer does, knee forward', async () => {
    await page.keyboard.press('p');
    await drawn(page);
    const before = await page.locator('[data-handle="Right leg"] .near').boundingBox();
    await dragGrip(page, 'Right leg', 40, -30);
    await drawn(page);
    const after = await page.locator('[data-handle="Right leg"] .near').boundingBox();
    expect(gap([after!.x - before!.x, after!.y - before!.y], [40, -30])).toBeLessThan(1.5);
    expect(await degrees(page, 'Right shin: Rotate X')).toBeLessThan(-20);
  });

  const thigh = await degrees(page, 'Right thigh: Rotate X');
  const otherThigh = await degrees(page, 'Left thigh: Rotate X');
  await test.step('paste mirrored swaps the sides', async () => {
    await page.keyboard.press('Control+c');
    await goToFrame(page, 4);
    await page.keyboard.press('Control+Shift+v');
    expect(await degrees(page, 'Left thigh: Rotate X')).toBe(thigh);
    expect(await degrees(page, 'Right thigh: Rotate X')).toBe(otherThigh);
  });

  await test.step('the in-between slider favours one key', async () => {
    await goToFrame(page, 2);
    await page.keyboard.press('Shift+E');
    await expect(page.getByRole('slider', { name: 'In-between' })).toBeFocused();
    await page.keyboard.press('PageDown');
    await page.keyboard.press('Enter');
    await expect(field(page, 'Right thigh: Rotate X')).toHaveValue(String(thigh));
    expect(await undoLabel(page)).toBe('Set in-between');
  });

  await test.step('a kept pose is applied by an amount', async () => {
    await page.getByRole('tab', { name: 'Poses' }).click();
    await page.getByRole('button', { name: 'Keep this pose' }).click();
    await page.keyboard.press('Alt+Shift+r');
    await typeNumber(page, 'Blend amount', 50);
    await page.getByRole('button', { name: 'Untitled, frame 2' }).click();
    expect(await degrees(page, 'Right thigh: Rotate X')).toBeCloseTo(thigh / 2, 1);
  });

  await test.step('onion skins and trails wrap in a loop', async () => {
    await goToFrame(page, 0);
    const canvas = page.locator('.viewport canvas').first();
    const plain = await canvas.screenshot();
    await page.keyboard.press('o');
    await drawn(page);
    expect((await canvas.screenshot()).equals(plain)).toBe(false);
    await page.keyboard.press('t');
    await drawn(page);
    const points = (await page.locator('.trail path').first().getAttribute('d'))!.slice(1).split('L');
    expect(new Set(points).size).toBeGreaterThan(10);
    expect(points.at(-1)).toBe(points[0]);
  });
});

test('numbers are typed or dragged, and the library, palette and previews work', async ({ launch }) => {
  const { page } = await launch();
  await startCycle(page);

  await test.step('a decimal comma is read, and shortcuts are silent in a field', async () => {
    await typeNumber(page, 'Right forearm: Rotate X', '22,5');
    await page.getByRole('switch', { name: 'Stored integers' }).click();
    await expect(field(page, 'Right forearm: Rotate X')).toHaveValue('4096');
    const camera = await page.evaluate(() => window.manikin.cameraMatrices());
    await typeNumber(page, 'Speed', '1750');
    expect(await page.evaluate(() => window.manikin.cameraMatrices())).toEqual(camera);
    await typeNumber(page, 'Speed', 'fast');
    await expect(page.getByRole('alert')).toContainText('"fast" is not a number');
  });

  await test.step('typing the number that is shown sets a key', async () => {
    await goToFrame(page, 3);
    const before = await tracks(page);
    await typeNumber(page, 'Right shin: Rotate X', 0);
    expect((await tracks(page)).filter((track, channel) => track !== before[channel])).toEqual(['0,3:0,0']);
  });

  await test.step('dragging a number is one undo step', async () => {
    await field(page, 'Speed').hover();
    await page.mouse.down();
    await page.mouse.move(1000, 200, { steps: 4 });
    await page.mouse.up();
    expect(await degrees(page, 'Speed')).toBeLessThan(1750);
    await page.keyboard.press('Control+z');
    await expect(field(page, 'Speed')).toHaveValue('1750');
  });

  await test.step('a split cycle of 7 frames offers 14 (Blockbench 2151)', async () => {
    await typeNumber(page, 'Frames', 7);
    await page.getByRole('radio', { name: 'Split' }).click();
    await page.getByRole('button', { name: 'Use 14 frames' }).click();
    await expect(field(page, 'Frames')).toHaveValue('14');
  });

  await test.step('the MANEDIT preview is drawn from whole numbers', async () => {
    const units = async () => (await bonePosition(page, 'rightHand'))[2] * 1024;
    const smooth = await units();
    await page.getByRole('radio', { name: 'MANEDIT' }).click();
    expect(await units()).toBeCloseTo(Math.round(await units()), 6);
    expect(await units()).not.toBeCloseTo(smooth, 2);
  });

  await test.step('the palette puts the commands that can run first', async () => {
    await page.keyboard.press('Control+k');
    await page.getByPlaceholder('Type a command').fill('key');
    const options = page.getByRole('dialog').getByRole('option');
    await expect(options.first()).toHaveAttribute('aria-selected', 'true');
    await expect(options.last()).toBeDisabled();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  await test.step('sequences are duplicated, renamed, filtered and deleted', async () => {
    const names = page.locator('.sequence-name');
    await page.keyboard.press('Control+k');
    await page.getByPlaceholder('Type a command').fill('duplicate seq');
    await page.keyboard.press('Enter');
    await expect(names).toHaveText(['Walk', 'Untitled', 'Untitled copy']);
    await page.keyboard.press('F2');
    await page.keyboard.type('<b>Hop</b>');
    await page.keyboard.press('Enter');
    await field(page, 'Filter sequences').fill('hop');
    await expect(names).toHaveText(['<b>Hop</b>']);
    await page.keyboard.press('Escape');
    await page.getByRole('option', { name: /Hop/ }).click();
    await page.keyboard.press('Delete');
    await expect(names).toHaveText(['Walk', 'Untitled']);
    await page.keyboard.press('Control+z');
    await expect(page.getByRole('option', { name: /Hop/ })).toHaveAttribute('aria-selected', 'true');
  });

  await test.step('a lost WebGL context is replaced, with the work intact', async () => {
    const before = await tracks(page);
    const lost = (await page.locator('.viewport canvas').first().elementHandle())!;
    await lost.evaluate((canvas: HTMLCanvasElement) =>
      canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!.loseContext(),
    );
    await expect(page.getByRole('alert').last()).toContainText('Your work is safe');
    await lost.waitForElementState('hidden');
    await clickBone(page, 'rightShin');
    await expect(page.getByRole('button', { name: 'Right shin' })).toHaveAttribute('aria-pressed', 'true');
    expect(await tracks(page)).toEqual(before);
    const camera = await page.evaluate(() => window.manikin.cameraMatrices());
    await page.mouse.wheel(0, 200);
    await expect.poll(() => page.evaluate(() => window.manikin.cameraMatrices())).not.toEqual(camera);
  });
});
