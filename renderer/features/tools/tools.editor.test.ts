import { linkedPairs } from '@manikin/shared/edit/link';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { keyCountOf } from '@manikin/shared/model/sequence/sequence';
import { screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { fullyKeyed, keyValues, linkedCycle } from '../../../testing/keyedSequences.ts';
import { isDialogOpen } from '../../editor/dialogs.ts';

const { left, right } = linkedPairs(linkedCycle())[0];
const walk = { ...fullyKeyed(CLASSIC_RIG, { frameCount: 20 }), name: 'Slow', speed: 1000 };
const run = { ...linkedCycle(20), name: 'Quick', duration: 600, speed: 3000 };
const start = keyValues(walk, left);

const eventually = (check) => vi.waitFor(check, { timeout: 15_000 });

function open() {
  const editor = openTestEditor([walk, run]);
  editor.show();
  return editor;
}

test('the cycle panel doubles 7 frames, links from either side and takes an offset (Blockbench 2151)', async () => {
  const odd = fullyKeyed(CLASSIC_RIG, { frameCount: 7 });
  const editor = openTestEditor([odd]);
  const keysOn = (channel) => keyValues(editor.sequence(), channel);
  editor.show('cycle');
  await editor.click('Make it a split cycle of 14 frames');
  await editor.click('Use 14 frames');
  await editor.click('Left');
  await editor.user.click(screen.getByLabelText('Link arms'));
  expect(editor.sequence()).toMatchObject({
    frameCount: 14,
    duration: 350,
    link: { arm: true, leg: false, offset: 7 },
  });
  const value = keyValues(odd, left)[1];
  expect([keysOn(left)[2], keysOn(right)[9]]).toEqual([value, value]);

  const chart = () => screen.getByRole('img', { name: 'How far each arm swings forward' }).innerHTML;
  const before = chart();
  await editor.type('Phase offset', '4{Enter}');
  expect(keysOn(left)[5]).toBe(value);
  await eventually(() => expect(chart()).not.toBe(before));

  await editor.click('Build the second half from the first');
  expect(editor.sequence().link.offset).toBe(7);
  expect([keysOn(1)[7], keysOn(1)[9]]).toEqual([keysOn(1)[0], keysOn(1)[2]]);
});

test.each([
  ['mirror', null, keyValues(walk, right)],
  ['reverse', null, { 0: start[0], 1: start[19] }],
  ['shift', '3{Enter}', { 3: start[0], 0: start[17] }],
  ['subdivide', '3{Enter}', { 57: start[19] }],
  ['resample', '10{Enter}', { 9: start[18] }],
  ['takeLimbs', 'Apply', keyValues(run, left)],
])('%s applies as one undo step', async (tool, answer, keys) => {
  const editor = open();
  const before = editor.project();
  await editor.run(`tools.${tool}`);
  if (answer === 'Apply') {
    await editor.click(answer);
  } else if (answer) {
    await eventually(() => expect(document.activeElement.tagName).toBe('INPUT'));
    await editor.user.keyboard(`{Control>}a{/Control}${answer}`);
  }
  await eventually(() => expect(isDialogOpen()).toBe(false));
  expect(keyValues(editor.sequence(), left)).toMatchObject(keys);
  await editor.run('edit.undo');
  expect(editor.project()).toBe(before);
});

test('Reduce keys shows its result, and Esc drops it', async () => {
  const editor = open();
  await editor.run('tools.reduce');
  await screen.findByText(/of 540 keys/);
  await eventually(() => expect(keyCountOf(editor.sequence())).toBeLessThan(270));
  await editor.user.keyboard('{Escape}');
  await eventually(() => expect(keyCountOf(editor.sequence())).toBe(540));
});

test('Blend previews on the active sequence, and adds a third as one undo step', async () => {
  const editor = open();
  const before = editor.project();
  await editor.run('tools.blend');
  (await screen.findByRole('slider', { name: 'Amount slider' })).focus();
  await editor.user.keyboard('{End}');
  await eventually(() => expect(editor.sequence()).toMatchObject({ name: 'Slow', duration: 600 }));
  await editor.type('Amount', '50{Enter}');
  await eventually(() => expect(editor.sequence()).toMatchObject({ name: 'Slow + Quick', duration: 800, speed: 1750 }));
  await editor.run('edit.undo');
  expect([editor.project().sequences, editor.undoLabel()]).toEqual([before.sequences, undefined]);
});
