import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportProject } from '@manikin/shared/formats/exportProject';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../../testing/scratchFolder.ts';
import { projectWithSet } from '../../testing/steered.ts';

vi.mock('manikin/core', () => import('@manikin/shared/index'));

const text = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const page = text('../transitions.md');

test("the example drives a three.js character from a generated set's files, and prints what the page shows", async () => {
  const folder = scratchFolder();
  const project = projectWithSet(HUMAN_RIG);
  const sequences = project.sequences.filter(({ name }) => ['Idle', 'Walk', 'Run'].includes(name)).map(({ id }) => id);
  for (const format of ['glb', 'clip'] as const) {
    const { files } = await exportProject(
      project,
      { ...DEFAULT_EXPORT_SETTINGS, format, sequences },
      { baseName: 'hero' },
    );
    for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
  }
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  process.argv = ['node', 'drive.js', join(folder, 'hero.graph.json'), join(folder, 'hero.glb')];
  await import('./drive.js');
  expect(log.mock.calls.flat()).toEqual(/^```text\n(.*?)\n```/ms.exec(page)[1].split('\n'));
});

test("the page's excerpt is the example's own code", () => {
  expect(text('drive.js')).toContain(/^```js\n(.*?)^```/ms.exec(page)[1]);
});
