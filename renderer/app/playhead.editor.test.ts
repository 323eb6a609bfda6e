import { newSequence } from '@manikin/shared/edit/newSequence';
import { resample } from '@manikin/shared/edit/resample';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { describe, expect, test } from 'vitest';
import { openTestEditor } from '../../testing/editor/testEditor.tsx';
import { beginGesture, replaceProject } from '../editor/document.ts';
import { parkedFrame, play, playhead, playheadTime, seek, setPlayRange, usePlayback } from '../editor/playback.ts';
import { editActive } from '../editor/selection.ts';

/** Eight frames, with the playhead on 5 and frames 2 to 6 as the range. */
function open(type = 'cycle') {
  const editor = openTestEditor([newSequence(CLASSIC_RIG, { name: 'A', type, frameCount: 8, duration: 840 })]);
  seek(5);
  setPlayRange(2, 6);
  return editor;
}

/** The playhead, then the range. */
function place() {
  const { range } = usePlayback.getState();
  expect(playhead.getState().frame).toBe(parkedFrame());
  return range ? [parkedFrame(), range.start, range.end] : [parkedFrame()];
}

describe('the playhead and the play range', () => {
  test('follow Subdivide, its undo and its redo', async () => {
    const editor = open();
    editor.show();
    await editor.run('tools.subdivide');
    await editor.type('Parts', '3{Tab}');
    await editor.click('Apply');
    expect(place()).toEqual([15, 6, 18]);
    await editor.run('edit.undo');
    expect(place()).toEqual([5, 2, 6]);
    await editor.run('edit.redo');
    expect(place()).toEqual([15, 6, 18]);
  });

  test('follow the preview of Resample, and Cancel brings them back from one too coarse to hold them', async () => {
    const editor = open();
    editor.show();
    await editor.run('tools.resample');
    await editor.type('Resample to', '1{Tab}');
    expect(place()).toEqual([0]);
    await editor.type('Resample to', '16{Tab}');
    expect(place()).toEqual([10, 4, 12]);
    await editor.click('Cancel');
    expect(place()).toEqual([5, 2, 6]);
  });

  test('keep their times in a sequence that plays once, where a range to the end stays one', () => {
    open('once');
    setPlayRange(2, 7);
    editActive('Resample', (sequence) => resample(sequence, 22));
    expect(place()).toEqual([15, 6, 21]);
  });

  test('keep their frames when the duration changes', async () => {
    const editor = open();
    editor.show('inspector');
    await editor.type('Duration', '2000{Enter}');
    expect(place()).toEqual([5, 2, 6]);
  });

  test.each([
    ['timeline.insertFrame', 0, [1, 3, 7]],
    ['timeline.duplicateFrame', 4, [5, 2, 7]],
    ['timeline.deleteFrame', 1, [1, 1, 5]],
    ['timeline.deleteFrame', 7, [6, 2, 6]],
    ['timeline.deleteRange', 5, [1]],
    ['tools.startHere', 1, [0, 1, 5]],
    ['tools.startHere', 4, [0]],
    ['tools.reverse', 1, [7, 2, 6]],
  ])('follow %s at frame %i, and Undo puts the range back', async (id, frame, after) => {
    const editor = open();
    seek(frame);
    await editor.run(id);
    expect(place()).toEqual(after);
    await editor.run('edit.undo');
    expect(place().slice(1)).toEqual([2, 6]);
  });

  test('stay where the user has put them since, on Undo', async () => {
    const editor = open();
    editActive('Resample', (sequence) => resample(sequence, 16));
    seek(2);
    await editor.run('edit.undo');
    expect(place()).toEqual([1, 2, 6]);
  });

  test('do not make playback jump', () => {
    const editor = open();
    play();
    editor.advance(50);
    const gesture = beginGesture();
    gesture.run(() => editActive('Resample', (sequence) => resample(sequence, 30)));
    expect(playheadTime()).toBeCloseTo(575);
    editor.advance(20);
    gesture.cancel();
    expect(playheadTime()).toBeCloseTo(595);
  });

  test("start afresh in another project, though its sequence has this one's id", () => {
    const editor = open();
    replaceProject({ ...editor.project() });
    expect(place()).toEqual([0]);
  });
});
