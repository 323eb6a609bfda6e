import { addSequences, editSequence, removeSequence } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { createSequence } from '@manikin/shared/model/sequence/create';
import { beforeEach, expect, test, vi } from 'vitest';
import { committedProject, edit, replaceProject, undoEdit } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { startBindings, withRotBinding } from './bindings.ts';
import { changeBindings, isUnsaved, markAsSamples, rotFileOf, unsaved } from './state.ts';
import { followDocument } from './window.ts';

vi.mock('../../editor/host/host.ts', () => ({
  host: { setUnsaved: vi.fn(), updateRecovery: vi.fn(), clearRecovery: vi.fn() },
}));
vi.mock('../../ui/ask.tsx', () => ({ ask: vi.fn() }));
vi.stubGlobal('document', { title: '' });
vi.useFakeTimers();
followDocument();

const blank = (name) => createSequence(CLASSIC_RIG, { name, type: 'cycle', frameCount: 2, duration: 100 });
const add = (name) => edit('Add', (project) => addSequences(project, [blank(name)]));
const setSpeed = (id, speed) => edit('Speed', (project) => editSequence(project, id, (each) => ({ ...each, speed })));
const bound = (name) => ({ file: { handle: name, name, kind: 'file' }, version: '1' });

function bind(index, name) {
  const saved = committedProject().sequences[index];
  changeBindings((state) => withRotBinding(state, saved, { ...bound(name), dialect: 'H', saved, acceptedLosses: [] }));
}

beforeEach(async () => {
  replaceProject(addSequences(EMPTY_PROJECT, [blank('Sample')]));
  await vi.runAllTimersAsync();
  vi.clearAllMocks();
});

test('samples are unsaved only once they are edited', () => {
  add('Another sample');
  markAsSamples(committedProject().sequences.slice(-1));
  edit('Delete', (project) => removeSequence(project, 's1'));
  expect(unsaved().any).toBe(false);
  setSpeed('s2', 1);
  expect(unsaved()).toMatchObject({ any: true, project: true });
});

test('undo past a save is unsaved again, and keeps the file', () => {
  add('A');
  setSpeed('s2', 1);
  bind(1, 'A.ROT');
  expect(unsaved().any).toBe(false);
  undoEdit();
  expect(isUnsaved('s2')).toBe(true);
  expect(unsaved().project).toBe(false);
  expect(rotFileOf('s2').file.name).toBe('A.ROT');
});

test("a new sequence never gets a deleted one's file", () => {
  add('A');
  bind(1, 'A.ROT');
  edit('Delete', (project) => removeSequence(project, 's2'));
  add('B');
  expect(committedProject().sequences[1].id).toBe('s3');
  expect(rotFileOf('s3')).toBeUndefined();
  undoEdit();
  undoEdit();
  expect(rotFileOf('s2').file.name).toBe('A.ROT');
});

test("saving over another sequence's file leaves that one unsaved", () => {
  add('A');
  add('B');
  bind(1, 'A.ROT');
  bind(2, 'A.ROT');
  expect(unsaved().sequences.map(({ name }) => name)).toEqual(['A']);
});

test('with a project file, every change counts', () => {
  changeBindings(() => startBindings(committedProject(), bound('hero.manikin')));
  edit('Delete', (project) => removeSequence(project, 's1'));
  expect(document.title).toBe('• hero.manikin – Manikin');
  undoEdit();
  expect(document.title).toBe('hero.manikin – Manikin');
  expect(host.setUnsaved.mock.calls).toEqual([[true], [false]]);
});

test('edits that never pause are copied within 5 s, and the copy goes when they are saved', async () => {
  const times = [Date.now()];
  host.updateRecovery.mockImplementation(async () => times.push(Date.now()));
  for (let speed = 1; speed <= 200; speed++) {
    setSpeed('s1', speed);
    await vi.advanceTimersByTimeAsync(100);
  }
  const gaps = [...times.slice(1), Date.now()].map((time, index) => time - times[index]);
  expect(Math.max(...gaps)).toBeLessThan(5000);
  expect(host.clearRecovery).not.toHaveBeenCalled();
  bind(0, 'A.ROT');
  await vi.runAllTimersAsync();
  expect(host.clearRecovery).toHaveBeenCalledOnce();
});

test('a copy that fails is tried again, whole', async () => {
  host.updateRecovery.mockRejectedValueOnce(new Error('The disk is full.'));
  setSpeed('s1', 1);
  await vi.runAllTimersAsync();
  const [, [retry]] = host.updateRecovery.mock.calls;
  expect(Object.keys(retry.added)).toEqual(retry.parts);
});
