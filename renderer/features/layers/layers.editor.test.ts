import { COUNTS_PER_DEGREE, range } from '@manikin/shared/base/math/scalar';
import { isOnePose } from '@manikin/shared/edit/layerPose';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { boneLabel } from '@manikin/shared/model/rig/structure';
import { keysOf } from '@manikin/shared/model/sequence/track';
import { keyedLayers } from '@manikin/shared/model/sequence/trackLayout';
import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { fullyKeyed } from '../../../testing/keyedSequences.ts';
import { pause, play, seek } from '../../editor/playback.ts';
import { activeLayer, describePoseTarget } from '../../editor/poseTarget.ts';

const FIELD = 'Right thigh: Rotate X';
const THIGH = CLASSIC_RIG.channels.findIndex(
  ({ bone, name }) => bone >= 0 && `${boneLabel(CLASSIC_RIG, bone)}: ${name}` === FIELD,
);
const walk = fullyKeyed(CLASSIC_RIG, { type: 'cycle', frameCount: 8, duration: 800 });
/** In degrees, on each frame. */
const added = (sequence) =>
  range(8).map((frame) =>
    Math.round((sampleFrame(sequence, frame)[THIGH] - sampleFrame(walk, frame)[THIGH]) / COUNTS_PER_DEGREE),
  );

test('a layer posed during playback stays one pose, and gets keys on frames once playback stops', async () => {
  const editor = openTestEditor([walk]);
  editor.show('inspector');
  await editor.run('layers.add');
  for (const [frame, degrees] of [
    [2, 10],
    [5, 15],
  ]) {
    seek(frame);
    play();
    editor.advance(130);
    await screen.findByText('Edits go to Layer, every frame');
    await editor.type(FIELD, `${degrees}{Enter}`);
    pause();
  }
  expect(added(editor.sequence())).toEqual(range(8).map(() => 15));
  expect(isOnePose(editor.sequence(), 0)).toBe(true);
  expect(editor.sequence().tracks[THIGH]).toBe(walk.tracks[THIGH]);

  seek(4);
  await screen.findByText('Edits go to Layer, frame 4');
  await editor.type(FIELD, '5{Enter}');
  expect(added(editor.sequence()).filter((_, frame) => frame % 4 === 0)).toEqual([15, 5]);
  play();
  editor.advance(200);
  expect(describePoseTarget()).toBe('Layer, frame 4');
});

test('layers are renamed, muted, moved, merged and baked, and the active one is kept through undo', async () => {
  const editor = openTestEditor([walk]);
  editor.show('inspector', 'timeline');
  await editor.run('layers.add');
  await editor.type(FIELD, '10{Enter}');
  await editor.run('layers.rename');
  await editor.type('Layer name', 'Lift{Enter}');
  await editor.run('layers.add');
  await editor.type(FIELD, '8{Enter}');
  await editor.type('Layer weight', '50{Enter}');
  expect(added(editor.sequence())[3]).toBe(14);

  await editor.user.click(await screen.findByLabelText('Mute Lift'));
  expect([added(editor.sequence())[3], activeLayer()]).toEqual([4, 1]);
  await editor.run('layers.mergeDown');
  expect(editor.notices().at(-1)).toContain('"Lift" is muted');
  await editor.run('edit.undo');

  await editor.run('layers.down');
  expect([editor.sequence().layers.map(({ name }) => name), activeLayer()]).toEqual([['Layer', 'Lift'], 0]);
  await editor.run('edit.undo');
  expect(activeLayer()).toBe(1);
  await editor.run('layers.mergeDown');
  expect([editor.sequence().layers.length, activeLayer(), added(editor.sequence())[3]]).toEqual([1, 0, 14]);
  await editor.run('layers.bake');
  expect([editor.sequence().layers, activeLayer(), added(editor.sequence())[3]]).toEqual([[], null, 14]);
});

test('Insert key, paste and reset go to the active layer', async () => {
  const editor = openTestEditor([walk]);
  await editor.run('pose.copy.pose');
  await editor.run('layers.add');
  await editor.run('timeline.insertKey');
  seek(3);
  await editor.run('pose.paste');
  expect(sampleFrame(editor.sequence(), 3)).toEqual(sampleFrame(walk, 0));
  expect(sampleFrame(editor.sequence(), 0)).toEqual(sampleFrame(walk, 0));
  const [{ tracks }] = keyedLayers(editor.sequence());
  expect([keysOf(tracks[THIGH]).map(({ frame }) => frame), tracks.at(-1)!.keyCount]).toEqual([[0, 3], 0]);
  await editor.run('pose.reset.pose');
  expect(added(editor.sequence())).toEqual(range(8).map(() => 0));
  expect(editor.sequence().tracks.slice(0, walk.tracks.length)).toEqual(walk.tracks);
});
