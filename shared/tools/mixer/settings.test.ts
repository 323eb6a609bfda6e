import { expect, test } from 'vitest';
import { everythingProject } from '../../../testing/everythingProject.ts';
import { editSequence, removeSequence } from '../../edit/project.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { addLayer, canAddLayer, mixOf, setMix } from './settings.ts';

const project = everythingProject();
const unmixed = setMix(project, { layers: [] });
const shown = (each) => mixOf(each).layers.map(({ sequence, mask }) => [sequence.id, mask]);
const putOn = (each, id, rig) =>
  editSequence(each, id, ({ name }) => createSequence(rig, { id, name, type: 'once', frameCount: 1, duration: 1 }));

test('layers are added from the wanted sequence on, on one character, up to 16', () => {
  expect(addLayer(EMPTY_PROJECT, undefined)).toBe(EMPTY_PROJECT);
  let mixed = unmixed;
  for (let count = 0; count < 20; count++) mixed = addLayer(mixed, project.sequences[1]);
  const { layers } = mixed.mixer;
  expect(layers.slice(0, 3)).toMatchObject([
    { sequence: 's2', weight: 1 },
    { sequence: 's1', weight: 0.5 },
    { sequence: 's2' },
  ]);
  expect(new Set(layers.map(({ id }) => id)).size).toBe(16);
  expect(canAddLayer(mixed)).toBe(false);
});

test('raw channels cannot be mixed', () => {
  expect(shown(addLayer(unmixed, project.sequences[3]))).toEqual([['s1', 'whole']]);
});

test('setting what is set changes nothing', () => {
  expect(setMix(project, mixOf(project))).toBe(project);
});

test('a layer goes with its sequence', () => {
  expect(removeSequence(project, 's1').mixer.layers.map(({ id }) => id)).toEqual(['l2']);
});

test('a mask follows its bone to another rig, and a layer left on another character is left out', () => {
  const converted = putOn(project, 's1', FULL_RIG);
  expect(shown(converted)).toEqual([['s1', 'whole']]);
  const arm = FULL_RIG.bones.findIndex(({ name }) => name === 'rightUpperArm');
  expect(shown(putOn(converted, 's2', FULL_RIG))[1]).toEqual(['s2', arm]);
  const [hopper] = project.rigs;
  expect(shown(putOn(putOn(project, 's1', hopper), 's2', hopper))[1]).toEqual(['s2', 'whole']);
});
