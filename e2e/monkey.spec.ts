import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeProject } from '../shared/formats/project/write.ts';
import { everythingProject } from '../testing/everythingProject.ts';
import { answer, writeIn } from './support/files.ts';
import { expect, test } from './support/fixtures.ts';
import { createMonkey } from './support/monkey.ts';

const SEED = Number(process.env.MONKEY_SEED ?? 1995);
/** Enough for CI. Before a release, try several seeds with MONKEY_STEPS=2000. */
const STEPS = Number(process.env.MONKEY_STEPS ?? 300);

test('random commands and gestures raise no error, and the result saves, reopens equal and undoes', async ({
  launch,
  scratch,
}) => {
  test.setTimeout(60_000 + 1000 * STEPS);
  const editor = await launch({
    paths: [writeIn(scratch, 'start.manikin', writeProject(everythingProject()))],
    size: [1024, 640],
  });
  const { page } = editor;
  const project = () => page.evaluate(() => window.manikin.project());
  await expect(page).toHaveTitle('start.manikin – Manikin');
  await page.keyboard.press('Home');
  const start = await project();

  const steps: string[] = [];
  page.on('pageerror', (error) => console.log(`${error.stack}\nafter step ${steps.length}:`, steps.slice(-6)));
  const step = await createMonkey(editor, SEED);
  try {
    while (steps.length < STEPS) steps.push(await step());
  } finally {
    await writeFile(test.info().outputPath('steps.txt'), steps.join('\n'));
  }

  const saved = join(scratch, 'end.manikin');
  await expect(async () => {
    await page.keyboard.press('Escape');
    await page.evaluate(() => (document.activeElement as HTMLElement).blur());
    expect(await page.locator('[role=dialog], [role=menu]').count()).toBe(0);
  }).toPass({ intervals: [100] });
  const end = await project();
  await editor.answerSave(saved);
  await editor.menu('file.saveProjectAs');
  await expect(page).toHaveTitle('end.manikin – Manikin');

  /** Holds the key down until its command is spent, and counts the steps. */
  const repeat = (id: string, shiftKey: boolean) =>
    page.evaluate(
      ([command, shift]) => {
        const key = { key: 'z', shiftKey: shift, ctrlKey: true, metaKey: true };
        let count = 0;
        for (; window.manikin.enabledCommands().includes(command) && count < 10_000; count++) {
          window.dispatchEvent(new KeyboardEvent('keydown', key));
        }
        return count;
      },
      [id, shiftKey] as const,
    );
  const redone = await repeat('edit.redo', true);
  const undone = await repeat('edit.undo', false);
  expect(undone - redone, 'edits that the monkey made').toBeGreaterThan(STEPS / 50);
  expect(await project()).toEqual(start);

  await editor.menu('file.new');
  await answer(page, 'Save your changes', "Don't save");
  await expect(page).toHaveTitle('Untitled – Manikin');
  await editor.answerOpen(saved);
  await editor.menu('file.open');
  await expect(page).toHaveTitle('end.manikin – Manikin');
  expect(await project()).toEqual(end);
});
