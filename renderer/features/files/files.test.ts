// Opening, saving and recovery, through the editor's own stores and a host that keeps its files in memory.

import { readdirSync } from 'node:fs';
import { rememberExport } from '@manikin/shared/edit/outsideHistory';
import { addSequences, editSequence, removeSequence, renameSequence } from '@manikin/shared/edit/project';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { walkSample } from '../../../testing/classic/walk.ts';
import { everythingProject } from '../../../testing/everythingProject.ts';
import { madeUpRot } from '../../../testing/madeUpRot.ts';
import { lacksReferenceData, referenceBytes, referencePath } from '../../../testing/referenceData.ts';
import { releasedRecovery } from '../../../testing/releasedRecovery.ts';
import { ask } from '../../editor/ask.tsx';
import {
  committedProject,
  edit,
  editOutsideHistory,
  redoEdit,
  replaceProject,
  undoEdit,
} from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { useNotices } from '../../editor/notices.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { dropRecoveryCopy, flushRecoveryCopy, keepNow } from './autosave.ts';
import { openEntries } from './open.ts';
import { offerRecovery } from './recovery.ts';
import { save, saveAll, saveProjectAs, saveSequenceAs } from './save.ts';
import { markAsSamples, rotFileOf, unsaved, unsavedNames } from './state.ts';
import { followDocument } from './window.ts';

vi.mock('../../editor/host/host.ts', () => ({ host: {} }));
vi.mock('../../editor/ask.tsx', () => ({ ask: vi.fn() }));
vi.mock('../../ui/Button.tsx', () => ({}));
vi.stubGlobal('document', { title: '' });

const disk = new Map();
const copies = new Map();
let ownCopy = 0;
const text = (name) => new TextDecoder().decode(disk.get(name));
const ref = (name) => ({ handle: name, name, kind: 'file' });
Object.assign(host, {
  setUnsaved() {},
  addRecents() {},
  recents: () => [],
  pickSaveFile: vi.fn(),
  read: async (name) => ({ bytes: disk.get(name), version: text(name) }),
  versionOnDisk: async (name) => (disk.has(name) ? text(name) : null),
  save: async (name, bytes) => disk.set(name, bytes) && text(name),
  updateRecovery: vi.fn(async ({ added, parts, index }) => {
    const stored = { ...copies.get(ownCopy)?.parts, ...added };
    copies.set(ownCopy, { index, parts: Object.fromEntries(parts.map((name) => [name, stored[name]])) });
  }),
  clearRecovery: async () => copies.delete(ownCopy),
  leaveRecovery: async () => ownCopy++,
  recoveryCopies: async () =>
    [...copies].flatMap(([id, { index }]) => (id === ownCopy ? [] : { id, index, time: 0 })).reverse(),
  readRecovery: async (id) => copies.get(id).parts,
  discardRecovery: async (id) => copies.delete(id),
});
followDocument();

const change = (id, fields) => edit('Edit', (project) => editSequence(project, id, (each) => ({ ...each, ...fields })));
const rename = (id, name) => edit('Rename', (project) => renameSequence(project, id, name));
const speeds = () => Object.fromEntries(committedProject().sequences.map(({ name, speed }) => [name, speed]));
const notices = () => useNotices.getState().notices.map((notice) => notice.text);
const chooseFile = (name) => host.pickSaveFile.mockResolvedValueOnce(ref(name));
const EVENT = { marks: [{ frame: 1, kind: 'event', name: 'step', payload: 0 }] };

/** Queues presses of the buttons of the next questions. */
function press(...labels) {
  for (const label of labels) {
    ask.mockImplementationOnce(async ({ choices }) => choices.find((choice) => choice.label === label).value);
  }
}

function openRots(...names) {
  for (const name of names) disk.set(name, new TextEncoder().encode(madeUpRot('HC 2 1000 0')));
  return openEntries(names.map(ref));
}

function openProject() {
  disk.set('hero.manikin', writeProject(everythingProject()));
  return openEntries([ref('hero.manikin')]);
}

/** The page ends as it is, and another starts. */
async function restart() {
  flushRecoveryCopy();
  ownCopy++;
  replaceProject(EMPTY_PROJECT);
  await keepNow();
}

beforeEach(async () => {
  replaceProject(addSequences(EMPTY_PROJECT, [walkSample()]));
  await keepNow();
  disk.clear();
  copies.clear();
  host.downloads = undefined;
  ask.mockReset();
  host.updateRecovery.mockClear();
  useNotices.setState({ notices: [] });
});

describe('the dot', () => {
  test('is on a sample only once it is edited', () => {
    edit('Add', (project) => addSequences(project, [walkSample()]));
    markAsSamples(committedProject().sequences.slice(-1));
    edit('Delete', (project) => removeSequence(project, 's1'));
    expect(unsaved().any).toBe(false);
    change('s2', { speed: 1 });
    expect(document.title).toBe('• Untitled – Manikin');
  });

  test.skipIf(lacksReferenceData())('is on no real .ROT that has only been opened', async () => {
    for (const folder of ['rot', 'more']) {
      const names = readdirSync(referencePath(folder), { recursive: true }).filter((name) => /\.rot$/i.test(name));
      for (const name of names) disk.set(`${folder}-${name}`, referenceBytes(folder, name));
    }
    await openEntries([...disk.keys()].map(ref));
    expect(committedProject().sequences.length).toBeGreaterThan(100);
    expect(unsavedNames()).toEqual([]);
  });

  test('comes back with an undo past a save', async () => {
    await openRots('A.ROT');
    change('s1', { speed: 1 });
    await save();
    expect(document.title).toBe('A.ROT – Manikin');
    undoEdit();
    expect(unsaved()).toMatchObject({ any: true, project: false });
  });

  test.each([
    ['a new name', () => rename('s1', 'Stroll'), []],
    ['an event', () => change('s1', EVENT), ['Save as .ROT']],
  ])('stays after a .ROT is saved without %s, until a project has it', async (_, makeEdit, buttons) => {
    await openRots('A.ROT');
    makeEdit();
    change('s1', { speed: 5 });
    press(...buttons);
    await save();
    expect(text('A.ROT')).toMatch(/^HC 2 1000 5/);
    expect(document.title).toBe('• A.ROT – Manikin');
    expect(notices().at(-1)).toContain('still unsaved');
    chooseFile('all.manikin');
    await saveAll();
    expect(document.title).toBe('A.ROT – Manikin');
    expect(readProject(disk.get('all.manikin'), '').sequences).toEqual(committedProject().sequences);
  });

  test('goes when a renamed sequence is saved under its new name', async () => {
    await openRots('A.ROT');
    rename('s1', 'Stroll');
    host.pickSaveFile.mockImplementationOnce(async (_title, suggested) => ref(suggested));
    await saveSequenceAs();
    expect(document.title).toBe('Stroll.ROT – Manikin');
  });

  test('goes when a project has the work, and Save all still brings the .ROT up to date', async () => {
    await openRots('A.ROT');
    change('s1', { speed: 5 });
    chooseFile('all.manikin');
    await saveProjectAs();
    expect(unsaved().any).toBe(false);
    await saveAll();
    expect(text('A.ROT')).toMatch(/^HC 2 1000 5/);
  });

  test('is on a sequence whose file another has been saved over', async () => {
    await openRots('A.ROT', 'B.ROT');
    selectSequence('s2');
    chooseFile('A.ROT');
    await saveSequenceAs();
    expect(unsavedNames()).toEqual(['A']);
  });

  test("counts a project's export settings, and goes when undo gets back to what was saved", async () => {
    await openProject();
    change('s1', { speed: 5 });
    editOutsideHistory((project) => rememberExport(project, DEFAULT_EXPORT_SETTINGS));
    undoEdit();
    expect(unsavedNames()).toEqual(['hero.manikin']);
    await save();
    redoEdit();
    expect(unsaved().any).toBe(true);
    undoEdit();
    expect(unsaved().any).toBe(false);
  });
});

test("a new sequence never gets a deleted one's file", async () => {
  await openRots('A.ROT');
  edit('Delete', (project) => removeSequence(project, 's1'));
  edit('Add', (project) => addSequences(project, [walkSample()]));
  expect(rotFileOf(activeSequence().id)).toBeUndefined();
  undoEdit();
  undoEdit();
  expect(rotFileOf(activeSequence().id).file.name).toBe('A.ROT');
});

test('opening the open project again offers to revert', async () => {
  await openProject();
  await openProject();
  expect(notices()).toEqual(['hero.manikin is open already.']);
  change('s1', { speed: 5 });
  press('Cancel', 'Revert');
  await openProject();
  expect(speeds().Walk).toBe(5);
  await openProject();
  expect([speeds().Walk, unsaved().any]).toEqual([1200, false]);
});

test('files that cannot be written in place are one download, and their copy outlives the document', async () => {
  host.downloads = { areNeededFor: async () => true, give: vi.fn((_files, name) => name) };
  await openRots(...Array.from({ length: 14 }, (_, at) => `R${at}.ROT`));
  for (const { id } of committedProject().sequences) change(id, { speed: 9 });
  await saveAll();
  expect(host.downloads.give.mock.calls.map(([files]) => files.length)).toEqual([14]);
  expect(notices()).toEqual(['Downloaded 14 files as Manikin files.zip. A recovery copy is kept too.']);
  expect(unsaved().any).toBe(false);
  await keepNow();
  replaceProject(EMPTY_PROJECT);
  await keepNow();
  press('Recover');
  await offerRecovery();
  expect(ask.mock.calls[0][0].message).toContain('were downloaded');
  expect(unsaved().behind.map(({ speed }) => speed)).toEqual(Array(14).fill(9));
});

describe('a recovery copy', () => {
  test('has the very last edit, and gives back the same document with the same things unsaved', async () => {
    await openProject();
    await openRots('A.ROT', 'B.ROT', 'C.ROT');
    await saveAll();
    rename('s8', 'Stroll');
    await keepNow();
    change('s6', { speed: 4321 });
    const before = [committedProject(), unsavedNames(), activeSequence().id];
    await restart();
    press('Recover');
    await offerRecovery();
    expect([committedProject(), unsavedNames(), activeSequence().id]).toEqual(before);
    expect([...copies.keys()]).toEqual([ownCopy]);
    await saveAll();
    expect(text('A.ROT')).toMatch(/^HC 2 1000 4321/);
    await vi.waitFor(() => expect(copies.size).toBe(0), 5000);
  });

  test('follows an edit unasked, and sends only the sequence that changed', async () => {
    await openProject();
    change('s1', { speed: 1 });
    await keepNow();
    change('s2', { speed: 4321 });
    const added = () =>
      Object.values(host.updateRecovery.mock.lastCall[0].added).map((part) => Buffer.from(part).toString());
    await vi.waitFor(() => expect(added()).toEqual([expect.stringContaining('"speed": 4321')]), 5000);
  });

  test('of the first release is recovered, bound to its files', async () => {
    copies.set('old', releasedRecovery());
    press('Recover');
    await offerRecovery();
    expect(speeds()).toMatchObject({ Walk: 1300, A: 4321, B: 0 });
    expect(unsavedNames()).toEqual(ask.mock.calls[0][0].details);
    expect(document.title).toBe('• A.ROT – Manikin');
  });

  test('is offered after a newer one is put off, or cannot be read', async () => {
    for (const speed of [1, 2]) {
      await openRots('A.ROT');
      change('s1', { speed });
      await restart();
    }
    copies.set('damaged', { index: '{', parts: {} });
    press('Recover', 'Not now', 'Recover');
    await offerRecovery();
    expect(speeds()).toEqual({ A: 1 });
    expect(await host.recoveryCopies()).toHaveLength(2);
  });

  test('that was given up on closing does not come back as the page ends', async () => {
    await openProject();
    change('s1', { speed: 1 });
    await keepNow();
    change('s1', { speed: 2 });
    void keepNow();
    void dropRecoveryCopy();
    flushRecoveryCopy();
    expect(copies.size).toBe(0);
  });

  test('that fails is sent again, whole', async () => {
    await openProject();
    change('s1', { speed: 1 });
    await keepNow();
    host.updateRecovery.mockRejectedValueOnce(new Error('The disk is full.'));
    expect(await keepNow()).toBe(false);
    expect(notices().join()).toContain('The disk is full.');
    await keepNow();
    const [retry] = host.updateRecovery.mock.lastCall;
    expect(Object.keys(retry.added).sort()).toEqual(retry.parts.toSorted());
  });
});
