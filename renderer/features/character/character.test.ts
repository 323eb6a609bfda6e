import { importGltf } from '@manikin/shared/formats/gltf/import';
import { expect, test } from 'vitest';
import { animate, jsonBytes, pendulum, turnBy, withMorph } from '../../../testing/madeUpCharacter.ts';
import { loadCharacter } from './character.ts';

test("a model's morphs follow the playhead in any order, and rest in a sequence that has none", async () => {
  const turns = [0, 90].map((degrees) => turnBy(degrees, [0, 0, 1]));
  const json = withMorph(animate(pendulum(), 0, 'rotation', [0, 1], turns));
  const [{ rig, modelAnimation }] = (await importGltf(jsonBytes(json), 'made.gltf')).sequences;
  const character = await loadCharacter(rig.look.model);
  const { morphTargetInfluences } = character.object.getObjectByProperty('isMesh', true);
  const weightAt = (animation, fraction) => {
    character.morph(animation, fraction);
    return morphTargetInfluences[0];
  };
  expect([0.25, 0.75, 1, 0.625].map((fraction) => weightAt(modelAnimation, fraction))).toEqual([0, 0.5, 1, 0.25]);
  expect(weightAt(undefined, 0.75)).toBe(0);
});
