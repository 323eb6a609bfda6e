import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { importGltf } from '@manikin/shared/formats/gltf/import';
import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import type { Page } from '@playwright/test';
import { validateBytes } from 'gltf-validator';
import { stagePlaces } from '../testing/jointPlaces.ts';
import { lacksReferenceData, MISSING_REFERENCE_DATA, referencePath } from '../testing/referenceData.ts';
import { choose, undoLabel } from './support/controls.ts';
import { answer, writeIn } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition, clickBone, dragGrip, goToFrame } from './support/posing.ts';

test.skip(lacksReferenceData(), MISSING_REFERENCE_DATA);

const frameCount = (page: Page) => page.evaluate(() => window.manikin.sequence()!.frameCount);

test("a user's character gets a gait, has a foot moved with the link on, and is exported", async ({
  launch,
  scratch,
}) => {
  const editor = await launch({ paths: [referencePath('gltf', 'mesh2motion_human.glb')] });
  const { page } = editor;
  await answer(page, '67 bones, 2 arms, 2 legs', 'Done');

  await editor.menu('gait.new');
  const gait = page.getByRole('dialog', { name: 'New gait' });
  await expect(gait.getByRole('combobox', { name: 'Figure' })).toHaveText('mesh2motion_human');
  await gait.getByRole('radio', { name: 'One clip' }).click();
  await gait.getByRole('button', { name: 'Create' }).click();
  await expect(gait).toBeHidden({ timeout: 60_000 });
  expect(await page.evaluate(() => window.manikin.sequence()!.link)).toMatchObject({ leg: true });

  const half = (await frameCount(page)) / 2;
  await page.keyboard.press('3');
  // The right foot is in the air here, and the left half a cycle later. A planted foot would only slide over the floor.
  const swing = Math.round(0.6 * half);
  await goToFrame(page, swing + half);
  const before = await bonePosition(page, 'foot_l');
  await goToFrame(page, swing);
  await clickBone(page, 'calf_r');
  expect(await page.evaluate(() => window.manikin.sequence()!.rig.bones[window.manikin.selectedBone()].name)).toMatch(
    /^calf_/,
  );
  await page.keyboard.press('g');
  await dragGrip(page, 'Right leg', 0, -30);
  await goToFrame(page, swing + half);
  const lifted = await bonePosition(page, 'foot_l');
  expect(lifted[1] - before[1]).toBeGreaterThan(0.05);

  await editor.answerSave(join(scratch, 'human.glb'));
  await page.keyboard.press('Control+e');
  const exporting = page.getByRole('dialog', { name: 'Export' });
  await exporting.getByRole('button', { name: /^Export/ }).click();
  await expect(page.getByText(/^Exported /)).toBeVisible({ timeout: 60_000 });
  const bytes = new Uint8Array(readFileSync(join(scratch, 'human.glb')));
  const { issues, info } = await validateBytes(bytes);
  expect([issues.numErrors, info.animationCount, info.hasSkins]).toEqual([0, 2, true]);
  const [, walk] = (await importGltf(bytes, 'human.glb')).sequences;
  const foot = stagePlaces(walk, swing + half)[walk.rig.bones.findIndex(({ name }) => name === 'foot_l')];
  expect(Math.abs(foot[1] - lifted[1])).toBeLessThan(0.003);
});

test('a captured walk is looped, retargeted to the classic figure, locked and saved as .ROT', async ({
  launch,
  scratch,
}) => {
  const editor = await launch({ paths: [referencePath('bvh', 'cmu_37_01.bvh')] });
  const { page } = editor;
  const report = page.getByRole('dialog', { name: 'Imported' });
  await expect(report.getByRole('combobox', { name: 'Units' })).toHaveText('Inches');
  await choose(page, 'Units', 'Centimetres');
  await expect(report).toContainText(/0\.\d\d m tall/);
  await choose(page, 'Units', 'Inches');
  await expect(report).toContainText(/1\.\d\d m tall/);
  await answer(page, 'Imported', 'Done');

  await editor.menu('rigging.loop');
  await answer(page, '38 frames', 'Make the loop');
  await editor.menu('rigging.retarget');
  await expect(page.getByRole('combobox', { name: 'Target rig' })).toHaveText('Human');
  await choose(page, 'Target rig', 'Classic figure');
  const retarget = page.getByRole('dialog', { name: 'Retarget' });
  const armError = retarget.getByRole('row', { name: /Right arm/ });
  await expect(armError).toContainText(/arm\d\.\d°/);
  await expect(page.getByText('cmu_37_01 (left) and Classic figure')).toBeVisible();
  await retarget.getByRole('slider', { name: 'Arm spacing' }).press('End');
  await expect(armError).toContainText(/arm4\d\.\d°/);
  await retarget.getByRole('button', { name: 'Retarget' }).click();
  await expect(retarget).toBeHidden();
  await editor.menu('feet.lock');
  await expect.poll(() => undoLabel(page), { timeout: 60_000 }).toBe('Lock feet');

  const path = join(scratch, 'CMU.ROT');
  await editor.answerSave(path);
  await editor.menu('file.saveRotAs');
  const question = page.getByRole('button', { name: 'Save as .ROT' });
  const saved = page.getByText('Saved CMU.ROT.');
  await expect(question.or(saved)).toBeVisible();
  if (await question.isVisible()) await question.click();
  await expect(saved).toBeVisible();
  const walk = sequenceFromRot(readRot(readFileSync(path), 'CMU.ROT'), 'CMU');
  expect([walk.type, walk.duration % walk.frameCount]).toEqual(['cycle', 0]);
  expect(walk.speed).toBeGreaterThan(800);
  expect(measureSlip(walk).stances).toHaveLength(2);
  expect(measureSlip(walk).slip).toBeLessThan(10);
});

test('a rig is corrected and undone, and a broken file is named', async ({ launch, scratch }) => {
  const fox = referencePath('gltf', 'Fox', 'Fox.gltf');
  const editor = await launch({ paths: [fox] });
  const { page } = editor;
  await choose(page, 'Root motion of Run', 'b_Root_00');
  const sources = () =>
    page.evaluate(() =>
      window.manikin.project().sequences.map(({ rig, rootMotion }) => rootMotion && rig.bones[rootMotion.bone].name),
    );
  expect((await sources()).at(-1)).toBe('b_Root_00');

  await page.getByRole('button', { name: 'Check the rig…' }).click();
  const setup = page.getByRole('dialog', { name: 'Rig set-up' });
  await expect(setup).toContainText('4 legs');
  const head = await bonePosition(page, 'b_Head_05');
  await setup.getByRole('radio', { name: 'Stance' }).click();
  await setup.getByRole('button', { name: 'Left', exact: true }).click();
  await expect.poll(async () => (await bonePosition(page, 'b_Head_05'))[0]).toBeCloseTo(head[2], 3);
  await setup.getByRole('button', { name: 'Undo' }).click();
  await setup.getByRole('radio', { name: 'Limbs' }).click();
  await setup.getByRole('button', { name: 'Left hind leg: ankle' }).click();
  await setup.locator('[data-bone="b_LeftFoot01_017"]').click({ force: true });
  const ends = await page
    .evaluate(() => window.manikin.sequence()!.rig)
    .then(({ limbs, bones }) => limbs.map(({ end }) => bones[end].name));
  expect(ends).toEqual(['b_RightHand_08', 'b_RightFoot01_021', 'b_LeftHand_011', 'b_LeftFoot01_017', 'b_Tail03_014']);
  await answer(page, 'Rig set-up', 'Done');

  await editor.answerOpen(writeIn(scratch, 'Alone.gltf', readFileSync(fox, 'utf8')));
  await editor.menu('rigging.import');
  await expect(page.getByText(/Alone\.gltf, buffer 0: the buffer "Fox\.bin" could not be read/)).toBeVisible();
  expect(await undoLabel(page)).toBe('Change a limb');

  // A texture outside the model's folder is read only once its folder has been chosen.
  for (const folder of ['model', 'textures']) mkdirSync(join(scratch, folder));
  const json = JSON.parse(readFileSync(fox, 'utf8'));
  copyFileSync(join(dirname(fox), 'Fox.bin'), join(scratch, 'model', 'Fox.bin'));
  copyFileSync(join(dirname(fox), json.images[0].uri), join(scratch, 'textures', 'fur.png'));
  json.images[0].uri = '../textures/fur.png';
  await editor.answerOpen(writeIn(join(scratch, 'model'), 'Apart.gltf', JSON.stringify(json)));
  await editor.menu('rigging.import');
  const find = page.getByRole('dialog', { name: 'Imported' }).getByRole('button', { name: /Find/ });
  await expect(find).toBeVisible();
  await editor.answerOpen(join(scratch, 'textures'));
  await find.click();
  await expect(page.getByText('Found 1 texture.')).toBeVisible();
  await expect(find).toBeHidden();
  expect(await undoLabel(page)).toBe('Find textures');
});
