import { newSequence } from '@manikin/shared/edit/newSequence';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { expect, test } from 'vitest';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { madeUpRot } from '../../../testing/madeUpRot.ts';
import { openEntries } from '../files/index.ts';

function open(duration = 1210) {
  const editor = openTestEditor([newSequence(FULL_RIG, { name: 'A', type: 'cycle', frameCount: 8, duration })]);
  editor.show('inspector');
  return editor;
}

test('the rate is an undo step, is saved, and changes no sequence', async () => {
  const editor = open();
  const before = editor.sequence();
  await editor.type('Project frame rate', '24{Enter}');
  expect(editor.sequence()).toBe(before);
  expect(readProject(writeProject(editor.project()), 'a.manikin').frameRate).toBe(24);
  await editor.run('edit.undo');
  expect(editor.project().frameRate).toBe(30);
});

test('a duration shows in seconds and in frames, and Fit and the arrow keys make it whole', async () => {
  const editor = open();
  expect((await editor.field('Duration')).value).toBe('1.21');
  await editor.click('Fit 36.3 frames');
  expect([editor.sequence().duration, editor.isEnabled('inspector.fitDuration')]).toEqual([1200, false]);
  await editor.type('Duration', '{ArrowUp}');
  expect(editor.sequence().duration).toBe(37_000 / 30);
  await editor.type('Duration', '1.25{Enter}');
  expect(editor.sequence().duration).toBe(1250);
});

test('inserting and deleting frames keeps a sequence on the rate', async () => {
  const editor = openTestEditor([newSequence(FULL_RIG, { name: 'A', type: 'cycle', frameCount: 36, duration: 1200 })]);
  await editor.run('timeline.insertFrame');
  expect(editor.sequence().duration).toBeCloseTo(37_000 / 30, 6);
  await editor.run('timeline.deleteFrame');
  expect(editor.sequence().duration).toBe(1200);
});

test('Resample gives whole frames at the rate, and a typed count keeps the duration', async () => {
  const editor = open();
  await editor.run('tools.resample');
  await editor.click('Apply');
  expect(editor.sequence()).toMatchObject({ frameCount: 36, duration: 1200 });
  await editor.run('edit.undo');
  await editor.run('tools.resample');
  await editor.type('Resample to', '36{Tab}');
  await editor.click('Apply');
  expect(editor.sequence()).toMatchObject({ frameCount: 36, duration: 1210 });
});

test.each([
  [FULL_RIG, 30, {}, { frameCount: 36, duration: 1200 }],
  [FULL_RIG, 24, {}, { frameCount: 28, duration: 28_000 / 24 }],
  [FULL_RIG, 60, { Frames: '30' }, { frameCount: 30, duration: 500 }],
  [FULL_RIG, 60, { Duration: '2' }, { frameCount: 120, duration: 2000 }],
  [FULL_RIG, 60, { Frames: '8', Duration: '2' }, { frameCount: 8, duration: 2000 }],
  [null, 30, {}, { frameCount: 36, duration: 1200, rig: { id: 'human' } }],
  [CLASSIC_RIG, 30, {}, { frameCount: 8, duration: 1200 }],
  [CLASSIC_RIG, 24, {}, { frameCount: 8, duration: 1000 }],
])('a new sequence lasts whole frames (%#)', async (rig, frameRate, typed, timing) => {
  const sequences = rig
    ? [{ ...newSequence(rig, { name: 'A', type: 'once', frameCount: 1, duration: 1 }), id: 'a' }]
    : [];
  const editor = openTestEditor({ ...EMPTY_PROJECT, frameRate, sequences });
  editor.show();
  await editor.run('library.new');
  for (const [label, text] of Object.entries(typed)) await editor.type(label, `${text}{Tab}`);
  await editor.click('Create');
  expect(editor.sequence()).toMatchObject(timing);
});

test("a .ROT's sequence keeps MANEDIT's timing", async () => {
  const editor = openTestEditor();
  editor.show('inspector');
  editor.host.answers.read = async () => ({ bytes: new TextEncoder().encode(madeUpRot()), version: '1' });
  await openEntries([{ kind: 'file', handle: 'a', name: 'A.ROT' }]);
  await editor.type('Duration', '1.233{Enter}');
  const edited = editor.sequence();
  expect([edited.duration, editor.isEnabled('inspector.fitDuration')]).toEqual([1233, false]);
  await editor.run('tools.resample');
  await editor.click('Apply');
  expect(editor.sequence()).toBe(edited);
});
