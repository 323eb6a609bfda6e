// A library of 500 clips of 10 s on 66 joints, keyed on every frame: as a file, and in real Electron.
/// <reference path="../e2e/support/probe.d.ts" />

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from '@manikin/shared/base/math/scalar';
import { addFolder, moveToFolder } from '@manikin/shared/edit/folders';
import { addSequences, totalKeys } from '@manikin/shared/edit/project';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { createSequence } from '@manikin/shared/model/sequence/create';
import { denseTrack } from '@manikin/shared/model/sequence/trackEdits';
import { expect, type Page } from '@playwright/test';
import buildEditor from '../e2e/support/build.ts';
import { launchEditor } from '../e2e/support/editor.ts';
import { recoveryCopies, setSpeed } from '../e2e/support/files.ts';
import { drawn } from '../e2e/support/posing.ts';
import { madeUpRig } from '../testing/madeUpRig.ts';
import { cpuTime, heldMegabytes, report } from './measure.ts';
import { longestTask, trace } from './scriptTrace.ts';

const CLIPS = 500;
const FOLDERS = 10;
const FRAMES = 301;
/** In ms: the longest that the window may go without answering, for a whole file and for the panel. */
const FILE_PAUSE = { atMost: 250 };
const PANEL_PAUSE = { atMost: 100 };
const PATIENCE = { timeout: 120_000 };

/** Swings of 30° with up to 0.3° of jitter, as in a capture. Clean curves would pack smaller. */
function library(): Project {
  const rig = madeUpRig(66);
  const jitter = (seed: number): number => (Math.imul(seed, Math.imul(seed, 2654435761) >>> 7) >>> 8) % 61;
  const clips = range(CLIPS).map((clip) => {
    const tracks = rig.channels.map((_, channel) =>
      denseTrack(
        FRAMES,
        (frame) => 3000 * Math.sin(clip + channel + frame / 5) + jitter(clip + channel * FRAMES + frame),
      ),
    );
    return createSequence(rig, { name: `Clip ${clip}`, type: 'once', frameCount: FRAMES, duration: 10_000, tracks });
  });
  return range(FOLDERS).reduce(
    (project, folder) => {
      const ids = project.sequences.filter((_, at) => at % FOLDERS === folder).map(({ id }) => id);
      return moveToFolder(addFolder(project, `Set ${folder}`), ids, `Set ${folder}`);
    },
    addSequences(EMPTY_PROJECT, clips),
  );
}

async function reportFile(path: string): Promise<void> {
  const before = heldMegabytes();
  const project = library();
  report('Keys', totalKeys(project.sequences) / 1e6, 'million');
  report('In memory', heldMegabytes() - before, 'MB');
  let bytes: Uint8Array = new Uint8Array();
  const writing = await cpuTime(() => {
    bytes = writeProject(project);
  });
  report('The file', bytes.length / 2 ** 20, 'MiB', { atMost: 256 });
  report('Writing all of it', writing / 1000, 's');
  report('Reading it', (await cpuTime(() => readProject(bytes, path))) / 1000, 's');
  await writeFile(path, bytes);
}

async function reportPause(
  page: Page,
  label: string,
  target: { atMost: number },
  work: () => Promise<unknown>,
): Promise<void> {
  const events = await trace(page, () => work().then(() => drawn(page)));
  report(`${label}: longest pause`, longestTask(events), 'ms', target);
}

const folder = await mkdtemp(join(tmpdir(), 'manikin-'));
const path = join(folder, 'library.manikin');
await reportFile(path);
buildEditor();
const errors: string[] = [];
const editor = await launchEditor(folder, errors);
try {
  const { page } = editor;
  const list = page.getByRole('listbox', { name: 'Sequences' });
  const titled = (title: string): Promise<void> => expect(page).toHaveTitle(`${title} – Manikin`, PATIENCE);
  await page.keyboard.press('Space');
  await editor.answerOpen(path);
  await reportPause(page, 'Opening', FILE_PAUSE, () => editor.menu('file.open').then(() => titled('library.manikin')));
  await reportPause(page, 'The first recovery copy', FILE_PAUSE, async () => {
    await setSpeed(page, 4321);
    await expect.poll(() => recoveryCopies(folder).length, PATIENCE).toBe(1);
  });
  await reportPause(page, 'An edit, and its recovery copy', PANEL_PAUSE, async () => {
    await setSpeed(page, 8765);
    await expect.poll(() => recoveryCopies(folder)[0]?.includes('"speed": 8765'), PATIENCE).toBe(true);
  });
  await reportPause(page, 'Saving', FILE_PAUSE, () => editor.menu('file.save').then(() => titled('library.manikin')));
  await reportPause(page, 'Scrolling the list', PANEL_PAUSE, async () => {
    await list.hover();
    for (const _ of range(20)) await page.mouse.wheel(0, 1200).then(() => drawn(page));
    await expect(list.getByText('Clip 499', { exact: true })).toBeInViewport();
  });
  await reportPause(page, 'Filtering', PANEL_PAUSE, async () => {
    await page.getByRole('textbox', { name: 'Filter sequences' }).pressSequentially('clip 377');
    await expect(list.getByRole('option')).toHaveText([/^Set 7/, /^Clip 377/]);
  });
  if (errors.length > 0) throw new Error(errors.join('\n'));
} finally {
  await editor.kill();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
