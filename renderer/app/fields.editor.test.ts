import { addCustomChannel } from '@manikin/shared/edit/customChannels';
import { newSequence } from '@manikin/shared/edit/newSequence';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { keysOf } from '@manikin/shared/model/sequence/track';
import { screen } from '@testing-library/react';
import { describe, expect, test, vi } from 'vitest';
import { openTestEditor } from '../../testing/editor/testEditor.tsx';
import { isDialogOpen } from '../editor/dialogs.ts';
import { play, seek, useLooping } from '../editor/playback.ts';
import { editActive, selectSequence } from '../editor/selection.ts';

const cycle = (name) => newSequence(CLASSIC_RIG, { name, type: 'cycle', frameCount: 8, duration: 800 });

function open(...panels) {
  const editor = openTestEditor([cycle('Walk'), cycle('Run')]);
  editor.show(...panels);
  return editor;
}

const keyedFrames = (track) => keysOf(track).map(({ frame }) => frame);

describe('a field edits what it showed', () => {
  test.each([
    ['Frames', '12', { frameCount: 12 }],
    ['Sequence name', 'Stroll', { name: 'Stroll' }],
    ['Duration', '1.2', { duration: 1200 }],
    ['Speed', '900', { speed: 900 }],
    ['Duration of this frame', '300', { duration: 1000 }],
  ])('%s, when another sequence is clicked before Enter', async (label, text, changed) => {
    const editor = open('library', 'inspector', 'timeline');
    const [, run] = editor.project().sequences;
    await editor.type(label, text);
    await editor.user.click(screen.getByText('Run'));
    expect(editor.project().sequences[0]).toMatchObject(changed);
    expect(editor.sequence()).toBe(run);
  });

  test('when the selection changes by itself, as when a file has been read', async () => {
    const editor = open('inspector');
    await editor.type('Speed', '900');
    selectSequence(editor.project().sequences[1].id);
    expect(editor.project().sequences.map(({ speed }) => speed)).toEqual([900, 0]);
  });

  test('the frame that it showed, though playback stopped elsewhere during the typing', async () => {
    const editor = open('inspector');
    const label = screen.getAllByLabelText(/^Right thigh: /)[0].getAttribute('aria-label');
    useLooping.setState({ looping: false });
    seek(3);
    play();
    await editor.type(label, '2');
    editor.advance(1000);
    await editor.user.keyboard('5{Enter}');
    expect(editor.sequence().tracks.flatMap(keyedFrames).filter(Boolean)).toEqual([3]);
  });

  test("a float track's frame, while playing", async () => {
    const editor = open('timeline');
    editActive('Add', (sequence) => addCustomChannel(sequence, { kind: 'float', name: 'Blink' }));
    seek(2);
    play();
    editor.advance(300);
    await editor.type('Value of Blink', '1{Enter}');
    expect(keyedFrames(editor.sequence().tracks.at(-1)).filter(Boolean)).toEqual([2]);
  });

  test('and Esc drops the text', async () => {
    const editor = open('inspector');
    for (const label of ['Speed', 'Sequence name']) await editor.type(label, '900{Escape}');
    expect(editor.undoLabel()).toBeUndefined();
  });
});

describe('with the caret in a field', () => {
  test('Ctrl+S confirms it, and saves', async () => {
    const editor = open('inspector');
    const speedsAtSave = [];
    editor.host.answers.pickSaveFile = async () => void speedsAtSave.push(editor.sequence().speed);
    await editor.type('Speed', '900{Control>}s{/Control}');
    await vi.waitFor(() => expect(speedsAtSave).toEqual([900]));
  });

  test('Ctrl+E confirms it, and opens Export', async () => {
    const editor = openTestEditor([cycle('Walk')]);
    editor.show('inspector');
    await editor.type('Sequence name', 'Stroll{Control>}e{/Control}');
    expect([editor.sequence().name, isDialogOpen()]).toEqual(['Stroll', true]);
  });

  test('a native menu item confirms it, and then runs', async () => {
    const editor = open('inspector');
    await editor.type('Speed', '900');
    editor.host.send({ kind: 'command', id: 'tools.reverse' });
    expect(editor.sequence().speed).toBe(-900);
  });

  test('plain keys and editing keys stay with it', async () => {
    const editor = open('inspector');
    await editor.type('Speed', '5{Enter}');
    await editor.type('Sequence name', 'i l{Control>}z{/Control}');
    expect(editor.undoLabel()).toBe('Set speed');
    expect(document.activeElement).toBe(await editor.field('Sequence name'));
  });
});
