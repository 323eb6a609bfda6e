import { addSequences } from '@manikin/shared/edit/project';
import { placementAt } from '@manikin/shared/evaluate/path';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { expect, test } from 'vitest';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { fullyKeyed } from '../../../testing/keyedSequences.ts';
import { pathGraph } from '../../../testing/pathGraph.ts';
import { poseSource } from '../../editor/playback.ts';
import { selectSequence } from '../../editor/selection.ts';

test("the mixer shows the selected character's layers, and bakes them with their path in whole frames", async () => {
  const editor = openTestEditor(addSequences(pathGraph(), [fullyKeyed(CLASSIC_RIG, { frameCount: 4 })]));
  const layers = () => Array.from(document.querySelectorAll('[aria-label="Sequence"]'), (each) => each.textContent);
  editor.show('mixer');
  selectSequence('s4');
  await editor.run('mixer.addLayer');
  await expect.poll(layers, { timeout: 20_000 }).toEqual(['Waves']);

  selectSequence('s1');
  await editor.run('mixer.addLayer');
  await editor.run('mixer.addLayer');
  await expect.poll(layers, { timeout: 20_000 }).toEqual(['Strafe', 'Circle']);
  expect(poseSource().rig.id).toBe('full');
  await editor.run('mixer.bake');
  const baked = editor.sequence();
  expect([baked.name, (baked.duration * 30) / 1000]).toEqual(['Strafe + Circle', expect.closeTo(21)]);
  expect(placementAt(baked, baked.duration).heading - placementAt(baked, 0).heading).toBeCloseTo(-Math.PI / 10, 2);
  expect(editor.project().mixer.layers.map(({ sequence }) => sequence)).toEqual(['s4', 's1', 's2']);
});
