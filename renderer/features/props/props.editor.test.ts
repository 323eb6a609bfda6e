import { distance } from '@manikin/shared/base/math/vector';
import { propPlace } from '@manikin/shared/evaluate/props';
import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import { expect, test } from 'vitest';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { standing } from '../../../testing/heldFigures.ts';
import { seek } from '../../editor/playback.ts';
import { selectedHold } from '../../editor/selectedHold.ts';
import { spanRowsOf } from '../../editor/spanRows.ts';

const stand = standing(HUMAN_RIG, { type: 'once', frameCount: 21, duration: 1000 });

test('a prop is attached, moved, keyed, renamed, shared and deleted, each as one undo step', async () => {
  const editor = openTestEditor([stand, { ...stand, name: 'Other' }]);
  editor.show('inspector');
  await editor.run('props.attachSword');
  const place = (frame) => propPlace(editor.sequence(), 0, frame).position;
  const usual = place(0);
  await editor.type('Prop Move Z', '50{Enter}');
  expect(distance(place(20), usual)).toBeCloseTo(0.05, 4);

  await editor.run('props.key');
  seek(10);
  await editor.type('Prop Move Z', '100{Enter}');
  expect([0, 10].map((frame) => Math.round(1000 * distance(place(frame), usual)))).toEqual([50, 150]);

  await editor.type('Prop name', 'Blade{Enter}');
  await editor.run('props.share');
  const names = () => editor.project().sequences.flatMap(({ props }) => props.map(({ name }) => name));
  expect(names()).toEqual(['Blade', 'Blade']);
  await editor.run('props.delete');
  expect(names()).toEqual(['Blade']);
  for (let step = 0; step < 7; step++) await editor.run('edit.undo');
  expect([names(), editor.isEnabled('edit.undo')]).toEqual([[], false]);
});

test("the other hand's hold is a bar on the timeline, which selects, trims, slides and deletes it", async () => {
  const editor = openTestEditor([stand]);
  await editor.run('props.attachStaff');
  await editor.run('props.bothHands');
  const held = editor.sequence();
  const row = spanRowsOf(held).find(({ label }) => label === 'Left hand hold');
  expect(row.spans(held)).toMatchObject([{ start: 0, end: 20, label: 'to Staff' }]);
  row.picked(held, 0);
  expect(selectedHold()).toBe(0);
  const trimmed = row.moved(row.moved(held, 0, { start: 4, end: 20 }), 0, { start: 4, end: 12 });
  expect(trimmed.holds).toMatchObject([{ start: 4, end: 12 }]);
  expect(row.moved(trimmed, 0, { start: 7, end: 15 }).holds).toMatchObject([{ start: 7, end: 15 }]);
  expect(row.removed(held, 0).holds).toEqual([]);
});
