import { newSequence } from '@manikin/shared/edit/newSequence';
import { placementAt, placementAtFrame } from '@manikin/shared/evaluate/path';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { hasPathKeys } from '@manikin/shared/model/sequence/path';
import { denseTrack } from '@manikin/shared/model/sequence/trackEdits';
import { expect, test } from 'vitest';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { worldGap } from '../../../testing/worldMotion.ts';
import { seek } from '../../editor/playback.ts';

const standing = (type) => newSequence(FULL_RIG, { name: 'Step', type, frameCount: 30, duration: 1000 });

test('typing keys the path at the parked frame, one undo step each', async () => {
  const editor = openTestEditor([standing('once')]);
  editor.show('inspector');
  await editor.run('path.edit');
  seek(12);
  await editor.type('Path X', '400{Enter}');
  await editor.type('Path Heading', '90{Enter}');
  expect(placementAtFrame(editor.sequence(), 0)).toEqual({ x: 0, z: 0, heading: 0 });
  expect(placementAtFrame(editor.sequence(), 12)).toEqual({ x: 0.4, z: 0, heading: Math.PI / 2 });
  await editor.run('edit.undo');
  expect(placementAtFrame(editor.sequence(), 12)).toEqual({ x: 0.4, z: 0, heading: 0 });
  await editor.run('path.clear');
  expect([hasPathKeys(editor.sequence()), editor.isEnabled('path.clear')]).toEqual([false, false]);
});

test('a cycle is given a steady strafe and turn', async () => {
  const editor = openTestEditor([standing('cycle')]);
  editor.show('inspector');
  await editor.run('path.edit');
  await editor.type('Sideways speed', '500{Enter}');
  expect(placementAt(editor.sequence(), 3000).x).toBeCloseTo(1.5, 6);
  await editor.type('Turn rate', '-45{Enter}');
  expect(placementAt(editor.sequence(), 2000).heading).toBeCloseTo(-Math.PI / 2, 6);
});

test('Extract path moves travel out of the body, and says when there is none left', async () => {
  const still = standing('once');
  const sideways = FULL_RIG.channels.findIndex(({ name }) => name === 'Move X');
  const sliding = {
    ...still,
    tracks: still.tracks.with(
      sideways,
      denseTrack(30, (frame) => 20 * frame),
    ),
  };
  const editor = openTestEditor([sliding]);
  await editor.run('path.extract');
  expect(Math.abs(editor.sequence().sideways)).toBeCloseTo(580, -1);
  expect(worldGap(sliding, editor.sequence())).toBeLessThan(1.5);
  await editor.run('path.extract');
  expect(editor.notices()).toEqual(["The body's keys hold no travel or turning to extract."]);
});
