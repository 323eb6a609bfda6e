import { newSequence } from '@manikin/shared/edit/newSequence';
import { resample } from '@manikin/shared/edit/resample';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { describe, expect, test, vi } from 'vitest';
import { openTestEditor } from '../../testing/editor/testEditor.tsx';
import { beginGesture, replaceProject } from '../editor/document.ts';
import {
  parkedFrame,
  play,
  playhead,
  playheadTime,
  poseSource,
  seek,
  setPlayRange,
  setPoseSource,
  sourcePlayhead,
  usePlayback,
} from '../editor/playback.ts';
import { editActive } from '../editor/selection.ts';
import { evaluateStage } from '../editor/stage.ts';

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
    await editor.type('Duration', '2{Enter}');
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

describe('the one clock', () => {
  const source = (duration, more = {}) => ({
    owner: 'test',
    label: 'Test',
    rig: CLASSIC_RIG,
    timing: { duration, loops: true },
    write: vi.fn(),
    ...more,
  });

  test('leaves the timeline for a source, which Space pauses, and does not go back to playing it', async () => {
    const editor = open();
    play();
    const shown = source(400);
    setPoseSource(shown);
    editor.advance(500);
    await editor.run('play.toggle');
    editor.advance(500);
    evaluateStage();
    expect(shown.write.mock.lastCall.slice(1)).toEqual([expect.closeTo(100), expect.closeTo(500)]);
    await editor.run('play.toggle');
    setPoseSource(null);
    editor.advance(500);
    expect([usePlayback.getState().playing, ...place()]).toEqual([false, 5, 2, 6]);
  });

  test("keeps a source's phase when its owner replaces it, and starts another's afresh", () => {
    const editor = open();
    setPoseSource(source(400));
    editor.advance(100);
    setPoseSource(source(800));
    expect(sourcePlayhead.getState().along).toBeCloseTo(0.25);
    setPoseSource(source(800, { owner: 'other' }));
    expect(sourcePlayhead.getState().along).toBe(0);
  });

  test('runs a drive, whose own pause is the same as Space', async () => {
    const editor = open();
    await editor.run('graph.record');
    const { recordedTime } = await import('../features/graph/driving.ts');
    editor.advance(300);
    await editor.run('play.toggle');
    editor.advance(1000);
    await editor.run('graph.paused');
    editor.advance(200);
    expect(recordedTime()).toBeCloseTo(0.5, 1);
    play();
    expect([poseSource(), editor.project().sequences.length]).toEqual([null, 2]);
  });
});
