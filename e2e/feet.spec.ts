import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setValues } from '@manikin/shared/edit/pose';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import type { Page } from '@playwright/test';
import { walkSample } from '../testing/classic/walk.ts';
import { savedAsRot } from '../testing/feet.ts';
import { lacksReferenceData, MISSING_REFERENCE_DATA, referencePath } from '../testing/referenceData.ts';
import { button } from './support/controls.ts';
import { answer } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition, clickBone, dragGrip, dragRing, goToFrame, typeNumber } from './support/posing.ts';
import { dragBetween, keysOn, pointAt, projectFile, sequenceFacts, showsSequence } from './support/timeline.ts';

const worstSlip = async (page: Page) => Number((await page.getByTestId('worst-slip').innerText()).match(/[\d.]+/)![0]);

test('a real walk at the wrong speed is fitted, locked, undone and saved', async ({ launch, scratch }) => {
  test.skip(lacksReferenceData(), MISSING_REFERENCE_DATA);
  const editor = await launch({ paths: [referencePath('rot', 'WALK3D.ROT')] });
  const { page } = editor;
  await showsSequence(page, 'WALK3D');
  await page.getByRole('tab', { name: 'Feet' }).click();
  await expect.poll(() => worstSlip(page)).toBeGreaterThan(300);
  await expect(page.getByRole('list', { name: /^Stances/ }).getByRole('button')).toHaveCount(2);

  await typeNumber(page, 'Speed', 0);
  await button(page, 'Lock feet').click();
  await expect(page.getByText('Fit the speed first')).toBeVisible();
  await button(page, 'Fit speed').click();
  expect(Math.abs((await sequenceFacts(page)).speed - 1200)).toBeLessThan(30);

  await button(page, 'Lock feet').click();
  await expect(page.getByRole('table', { name: 'Before and after Lock feet' })).toContainText(/Before3\d\d mm/);
  await expect.poll(() => worstSlip(page)).toBeLessThan(10);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => worstSlip(page)).toBeGreaterThan(300);
  await page.keyboard.press('ControlOrMeta+Shift+z');

  const path = join(scratch, 'LOCKED.ROT');
  await editor.answerSave(path);
  await editor.menu('file.saveRotAs');
  await answer(page, 'baked', 'Save as .ROT');
  await expect.poll(() => readFile(path).catch(() => null)).not.toBeNull();
  const saved = sequenceFromRot(readRot(await readFile(path), 'LOCKED.ROT'), 'LOCKED');
  expect(measureSlip(saved).slip).toBeLessThan(10);
  expect(saved.link?.leg).toBe(true);
});

test('slip follows a drag, contacts can be edited, and a planted foot keeps its place', async ({ launch, scratch }) => {
  const { page } = await launch({ paths: [await projectFile(scratch, [{ ...walkSample(), name: 'Stroll' }])] });
  await showsSequence(page, 'Stroll');
  await page.getByRole('tab', { name: 'Feet' }).click();
  await expect.poll(() => worstSlip(page)).toBeLessThan(10);

  await page.getByRole('radio', { name: 'Stays' }).click();
  await page.getByRole('tab', { name: 'Feet' }).click();
  const toeAt = async (frame: number) => {
    await typeNumber(page, 'Current frame', frame);
    return (await bonePosition(page, 'rightToe'))[2];
  };
  expect(await toeAt(10)).toBeCloseTo(await toeAt(6), 2);
  await page.getByRole('radio', { name: 'Follows' }).click();
  expect(await toeAt(10)).toBeLessThan((await toeAt(6)) - 0.1);

  await goToFrame(page, 9);
  await clickBone(page, 'rightThigh');
  await dragRing(page, 'Rotate X', 0.02, false);
  await expect.poll(() => worstSlip(page)).toBeGreaterThan(20);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect.poll(() => worstSlip(page)).toBeLessThan(10);

  await dragBetween(page, await pointAt(page, 'Right contact', 10), await pointAt(page, 'Right contact', 14));
  const { contacts } = await sequenceFacts(page);
  expect(contacts).toHaveLength(2);
  await expect.poll(() => worstSlip(page)).toBeLessThan(10);
  await button(page, 'Find contacts automatically').click();
  expect((await sequenceFacts(page)).contacts).toBeNull();

  await clickBone(page, 'torso');
  await page.keyboard.press('g');
  const height = async () => (await bonePosition(page, 'pelvis'))[1];
  const standing = await height();
  await dragGrip(page, 'Height', 0, -30);
  expect(await height()).toBeGreaterThan(standing + 0.05);
  await page.keyboard.press('d');
  expect(await page.evaluate(() => window.manikin.undoLabel())).toBe('Drop to floor');
  expect(await height()).toBeCloseTo(standing, 2);
});

test('the problems list goes to a pop, and one click smooths it', async ({ launch, scratch }) => {
  const walk = { ...savedAsRot(walkSample()), name: 'Popped', type: 'cycle' as const, link: null, speed: 1150 };
  const { page } = await launch({ paths: [await projectFile(scratch, [setValues(walk, 17, new Map([[7, 16000]]))])] });
  await showsSequence(page, 'Popped');
  await page.getByRole('tab', { name: 'Problems' }).click();
  const list = page.getByRole('list', { name: 'Problems' });
  await list.getByRole('button', { name: /^Pop, frame 17 Right forearm/ }).click();
  const place = () =>
    page.evaluate(() => [
      window.manikin.frame(),
      window.manikin.sequence()!.rig.bones[window.manikin.selectedBone()].name,
    ]);
  expect(await place()).toEqual([17, 'rightForearm']);

  await button(page, 'Smooth the pop').click();
  const keys = await keysOn(page, 7);
  expect(Math.abs(keys[17] - sampleFrame(walk, 17)[7])).toBeLessThan(20);
  await expect(list.getByRole('button', { name: /^Pop/ })).toBeHidden();
  await page.keyboard.press('F8');
  await expect.poll(async () => (await place())[1]).toMatch(/Foot$/);
  await button(page, 'Lock feet').click();
  await expect(page.getByRole('button', { name: /^Slip, / })).toHaveCount(0);

  await test.step('the centre of mass is drawn, and says whether it is over the feet', async () => {
    await button(page, 'Centre of mass').click();
    await expect(page.getByLabel('Balance')).toHaveText(/the feet by \d+ mm/);
    await expect(page.locator('.weight-trail')).toHaveAttribute('d', /^M.+L/);
  });
});
