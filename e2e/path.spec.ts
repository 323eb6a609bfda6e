import { readFile } from 'node:fs/promises';
import { newSequence } from '@manikin/shared/edit/newSequence';
import { readProject } from '@manikin/shared/formats/project/read';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { walkSample } from '../testing/classic/walk.ts';
import { field, undoLabel } from './support/controls.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition, dragGrip, dragRing, goToFrame } from './support/posing.ts';
import { projectFile, sequenceFacts, showsSequence } from './support/timeline.ts';

test('a step and a turn are dragged on the floor, and saved', async ({ launch, scratch }) => {
  const step = newSequence(FULL_RIG, { name: 'Step', type: 'once', frameCount: 7, duration: 1000 });
  const project = await projectFile(scratch, [step, walkSample()]);
  const editor = await launch({ paths: [project] });
  const { page } = editor;
  const shown = async (name: string) => Number(await field(page, name).inputValue());
  await showsSequence(page, 'Step');

  await goToFrame(page, 3);
  await page.keyboard.press('h');
  await dragGrip(page, 'Path X', 60, -30);
  expect(await shown('Path X')).toBeGreaterThan(300);
  expect(await shown('Path Z')).toBe(0);
  // The camera has followed.
  await expect.poll(async () => Math.abs((await bonePosition(page, 'pelvis'))[0])).toBeLessThan(0.001);

  await goToFrame(page, 6);
  await page.keyboard.down('ControlOrMeta');
  await dragRing(page, 'Path heading', 0.25);
  await page.keyboard.up('ControlOrMeta');
  const turn = await shown('Path Heading');
  expect([turn > 45, turn % 15, await undoLabel(page)]).toEqual([true, 0, 'Turn the path']);

  await page.getByText('Walk', { exact: true }).click();
  await page.keyboard.press('Home');
  await page.keyboard.press('-');
  await dragRing(page, 'Lap heading', 0.1);
  const walk = await sequenceFacts(page);
  expect([walk.turnRate > 0, walk.speed, walk.sideways]).toEqual([true, walkSample().speed, 0]);

  await page.keyboard.press('ControlOrMeta+s');
  const saved = async () => readProject(await readFile(project), 'saved.manikin').sequences;
  await expect.poll(async () => (await saved())[1].turnRate).toBe(walk.turnRate);
});
