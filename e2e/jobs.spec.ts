import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import { validateBytes } from 'gltf-validator';
import { lacksReferenceData, MISSING_REFERENCE_DATA, referencePath } from '../testing/referenceData.ts';
import { choose, field, shownFrame } from './support/controls.ts';
import { answer, dropFiles, textOf, writeIn } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition, clickBone, dragGrip, dragRing, drawn, goToFrame, typeNumber } from './support/posing.ts';
import { showsSequence } from './support/timeline.ts';
import { poseTutorialWalk } from './support/walk.ts';

const rows = (text: string) =>
  text
    .trim()
    .split('\r\n')
    .slice(1)
    .map((line) => line.trim().split(' ').map(Number));

/** Where two files in the saver's layout differ, as [frame, column, new value]. */
function changes(before: string, after: string): number[][] {
  const old = rows(before);
  expect(after.split('\r\n')[0]).toBe(before.split('\r\n')[0]);
  expect(after.replace(/-?\d+/g, '0')).toBe(before.replace(/-?\d+/g, '0'));
  return rows(after).flatMap((row, at) =>
    row.flatMap((value, column) => (value === old[at][column] ? [] : [[at, column, value]])),
  );
}

test('a real walk is posed with a ring, played, saved and exported', async ({ launch, scratch }) => {
  test.skip(lacksReferenceData(), MISSING_REFERENCE_DATA);
  const original = readFileSync(referencePath('rot', 'WALK.ROT'), 'utf8');
  const path = writeIn(scratch, 'WALK.ROT', original);
  const editor = await launch({ paths: [path] });
  const { page } = editor;
  await showsSequence(page, 'WALK');
  await page.keyboard.press('3');

  await goToFrame(page, 8);
  const leftKnee = await bonePosition(page, 'leftShin');
  await goToFrame(page, 2);
  await clickBone(page, 'rightThigh');
  await dragRing(page, 'Rotate X', 0.08);
  await expect(page).toHaveTitle(/^• WALK\.ROT/);
  const posed = await field(page, 'Right thigh: Rotate X').inputValue();
  expect(Math.abs(Number(posed) + 23.26)).toBeGreaterThan(20);

  await test.step('the other leg follows half a cycle later, through undo and redo', async () => {
    await goToFrame(page, 8);
    await expect(field(page, 'Left thigh: Rotate X')).toHaveValue(posed);
    const moved = await bonePosition(page, 'leftShin');
    expect(Math.abs(moved[2] - leftKnee[2])).toBeGreaterThan(0.1);
    await page.keyboard.press('Control+z');
    expect(await bonePosition(page, 'leftShin')).toEqual(leftKnee);
    await expect(page).toHaveTitle(/^WALK\.ROT/);
    await page.keyboard.press('Control+Shift+z');
    expect(await bonePosition(page, 'leftShin')).toEqual(moved);
  });

  await test.step('it plays, and the camera orbits', async () => {
    await page.keyboard.press('Space');
    await expect.poll(async () => Number.isInteger(await shownFrame(page))).toBe(false);
    await page.keyboard.press('Space');
    const camera = await page.evaluate(() => window.manikin.cameraMatrices());
    await page.mouse.move(330, 250);
    await page.mouse.down();
    await page.mouse.move(400, 270, { steps: 2 });
    await page.mouse.up();
    await drawn(page);
    expect(await page.evaluate(() => window.manikin.cameraMatrices())).not.toEqual(camera);
  });

  await test.step('saving changes two numbers', async () => {
    await page.keyboard.press('Control+s');
    await expect(page).toHaveTitle(/^WALK\.ROT/);
    const [right, left, ...others] = changes(original, textOf(path)!);
    expect([right.slice(0, 2), left, others]).toEqual([[2, 9], [8, 19, right[2]], []]);
    expect((right[2] * 360) / 65536).toBeCloseTo(Number(posed), 1);
  });

  await test.step('the GLB passes the Khronos validator', async () => {
    const glb = join(scratch, 'walk.glb');
    await editor.answerSave(glb);
    await page.keyboard.press('Control+e');
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Export/ })
      .click();
    await expect(page.getByText(/^Exported .*walk\.glb/)).toBeVisible();
    const { issues, info } = await validateBytes(new Uint8Array(readFileSync(glb)));
    expect([issues.numErrors, issues.numWarnings, info.animationCount, info.hasSkins]).toEqual([0, 0, 1, true]);
  });
});

test('a walk that does not slide is made from nothing', async ({ launch, scratch }) => {
  const editor = await launch();
  const { page } = editor;
  const slip = async () => Number((await page.getByTestId('worst-slip').innerText()).replace(/[^\d.]/g, ''));

  await page.getByRole('region', { name: 'Start' }).getByRole('button', { name: 'New sequence' }).click();
  await choose(page, 'Figure', 'Classic figure');
  await expect(page.getByRole('dialog').getByRole('textbox', { name: 'Frames' })).toHaveValue('8');
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  for (const key of ['3', '5']) await page.keyboard.press(key);

  await test.step('the right leg and arm are posed, and the left follow', async () => {
    await poseTutorialWalk(page);
    await page.keyboard.press('g');
    await dragGrip(page, 'Right leg', 0, -5);
    const lifted = await field(page, 'Right shin: Rotate X').inputValue();
    expect(Number(lifted)).toBeLessThan(-62);
    await goToFrame(page, 2);
    await expect(field(page, 'Left shin: Rotate X')).toHaveValue(lifted);
  });

  await test.step('it is dropped to the floor, fitted and locked', async () => {
    await page.keyboard.press('Alt+d');
    await page.getByRole('tab', { name: 'Feet' }).click();
    await page.keyboard.press('Space');
    await expect.poll(slip).toBeGreaterThan(300);
    const standing = await slip();
    await page.getByRole('button', { name: 'Fit speed' }).click();
    await expect.poll(slip).toBeLessThan(standing);
    await page.getByRole('button', { name: 'Lock feet' }).click();
    await expect.poll(slip, { timeout: 40_000 }).toBeLessThan(10);
  });

  await test.step('it is polished while it plays, and saved', async () => {
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await typeNumber(page, 'Right forearm: Rotate X', 25);
    expect(await page.evaluate(() => [window.manikin.playing(), window.manikin.undoLabel()])).toEqual([
      true,
      'Set Right forearm: Rotate X',
    ]);
    const path = join(scratch, 'MYWALK.ROT');
    await editor.answerSave(path);
    await page.keyboard.press('Control+s');
    await answer(page, 'baked', 'Save as .ROT');
    // The holds are in no file yet, so the dot stays.
    await expect(page).toHaveTitle(/^• MYWALK\.ROT/);
    await expect(page.getByText('Saved MYWALK.ROT.')).toBeVisible();
    const saved = sequenceFromRot(readRot(readFileSync(path), 'MYWALK.ROT'), 'MYWALK');
    const measured = measureSlip(saved);
    expect(saved).toMatchObject({ type: 'split', duration: 1200, link: { arm: true, leg: true } });
    expect(saved.speed).toBeGreaterThan(600);
    expect([measured.stances.length, measured.slip < 10, measured.sink < 5]).toEqual([2, true, true]);
  });
});

test('a pop in a legacy file is found and repaired, and nothing else changes', async ({ launch, scratch }) => {
  test.skip(lacksReferenceData(), MISSING_REFERENCE_DATA);
  const folder = join(scratch, 'poses');
  mkdirSync(folder);
  for (const name of ['JOG.ROT', 'WAIT.ROT']) copyFileSync(referencePath('rot', name), join(folder, name));
  writeIn(folder, 'BAD.ROT', 'HC 2 1000 0\r\n1 2 three\r\n');
  const lines = readFileSync(referencePath('rot', 'M_W.ROT'), 'utf8').split('\r\n');
  const leftForearm = 17;
  lines[6] = lines[6].split(' ').with(leftForearm, '24000').join(' ');
  const damaged = lines.join('\r\n');
  const path = writeIn(folder, 'POP.ROT', damaged);

  const { page } = await launch();
  await dropFiles(page, folder);
  await expect(page.getByText(/BAD\.ROT, line 2: "three" is not a whole number/)).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.locator('.sequence-name')).toHaveText(['JOG', 'POP', 'WAIT']);
  await expect(page.locator('.flaw')).toHaveText(['Pop']);
  await page.getByRole('option', { name: /POP Pop/ }).click();
  await page.getByRole('radio', { name: 'MANEDIT' }).click();

  await page.getByRole('tab', { name: /Problems/ }).click();
  await page.getByRole('button', { name: /^Pop, frame 5/ }).click();
  expect(await shownFrame(page)).toBe(5);
  await page.getByRole('tab', { name: 'Inspector' }).click();
  await expect(page.getByRole('button', { name: 'Left forearm' })).toHaveAttribute('aria-pressed', 'true');

  await page.keyboard.press('ArrowLeft');
  for (const degrees of [22.5, 21, 19]) {
    await typeNumber(page, 'Left forearm: Rotate X', degrees);
    await page.keyboard.press('ArrowRight');
  }
  await page.keyboard.press('Control+s');
  await expect(page).toHaveTitle(/^POP\.ROT/);
  expect(changes(damaged, textOf(path)!)).toEqual([
    [4, leftForearm, 4096],
    [5, leftForearm, 3823],
    [6, leftForearm, 3459],
  ]);
  await page.getByRole('tab', { name: /Problems/ }).click();
  await expect(page.getByRole('button', { name: /^Slip, / }).first()).toBeVisible();
  await expect(page.getByRole('button', { name: /^Pop, frame 5/ })).toBeHidden();
  await expect(page.locator('.flaw')).toBeHidden();
});
