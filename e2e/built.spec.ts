import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { distance } from '@manikin/shared/base/math/vector';
import { addSequences } from '@manikin/shared/edit/project';
import { writeProject } from '@manikin/shared/formats/project/write';
import { buildClip } from '@manikin/shared/index';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { walkSample } from '../testing/classic/walk.ts';
import { pinnedSource, smallSkeletonBytes } from '../testing/clipSources.ts';
import { exportSequences } from '../testing/exportFixtures.ts';
import { choose } from './support/controls.ts';
import { expect, test } from './support/fixtures.ts';
import { bonePosition, clickBone, dragRing, goToFrame } from './support/posing.ts';

test("the Built preview plays the last export's rate, and builds again after posing", async ({ launch, scratch }) => {
  const path = join(scratch, 'hero.manikin');
  const exportSettings = { ...DEFAULT_EXPORT_SETTINGS, format: 'clip' as const, rate: 2, compress: true };
  await writeFile(path, writeProject({ ...addSequences(EMPTY_PROJECT, [walkSample()]), exports: [exportSettings] }));
  const { page } = await launch({ paths: [path] });
  await expect(page).toHaveTitle(/hero\.manikin/);
  await goToFrame(page, 3);
  const smooth = await bonePosition(page, 'leftFoot');

  await page.getByRole('radio', { name: 'Built' }).click();
  const status = page.getByRole('status', { name: 'Built clip' });
  await expect(status).toHaveText(/^Built: 2 Hz, compressed, [\d.]+ k?B, worst error \d\d+\.\d\d mm$/);
  expect(distance(await bonePosition(page, 'leftFoot'), smooth)).toBeGreaterThan(0.02);

  await clickBone(page, 'rightUpperArm');
  await dragRing(page, 'Rotate X', 0.1, false);
  await expect(status).toHaveText(/^Building…/);
  expect(distance(await bonePosition(page, 'leftFoot'), smooth)).toBeLessThan(1e-6);
  await page.mouse.up();
  await expect(status).toHaveText(/^Built: 2 Hz/);
});

test('built files open for preview, and bad ones say why', async ({ launch, scratch }) => {
  const { files } = await exportSequences([walkSample()], { format: 'clip', rootMotion: true });
  for (const { name, bytes } of files) await writeFile(join(scratch, name), bytes);
  const [walk, other, otherSkeleton] = ['Walk.clip', 'other.clip', 'other.skeleton'].map((name) => join(scratch, name));
  await writeFile(other, buildClip(pinnedSource));
  await writeFile(otherSkeleton, smallSkeletonBytes);

  const editor = await launch({ paths: [walk, other] });
  const { page } = editor;
  const bar = page.getByRole('region', { name: 'Opened clip' });
  await expect(bar).toContainText(/loops, root motion/);
  const playing = await bonePosition(page, 'leftFoot');
  await expect.poll(() => bonePosition(page, 'leftFoot')).not.toEqual(playing);
  await page.keyboard.press('Space');
  await expect(bar.getByRole('button', { name: 'Play' })).toBeVisible();

  await choose(bar, 'Clip', 'other.clip');
  await bar.getByRole('slider', { name: 'Time' }).press('End');
  await expect(bar).toContainText('1.000 / 1.000 s');
  // The camera follows the figure over the floor, so X and Z are measured from its root.
  const [[rootX, , rootZ], [x, y, z]] = [await bonePosition(page, 'root'), await bonePosition(page, 'c')];
  expect([x - rootX, y, z - rootZ]).toEqual([0.5, 5, 0].map((part) => expect.closeTo(part, 6)));
  await page.getByRole('button', { name: 'Back to the timeline' }).click();
  await expect(bar).toBeHidden();

  await rm(otherSkeleton);
  await writeFile(walk, (await readFile(walk)).subarray(0, 100));
  await editor.answerOpen(walk, other);
  await editor.menu('file.open');
  await expect(page.getByText(/Walk\.clip, byte 100: the file is cut short/)).toBeVisible();
  await expect(page.getByText(/other\.clip: the \.skeleton that it was built for is not in its folder/)).toBeVisible();
});
