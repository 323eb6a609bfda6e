import { expect, test } from 'vitest';
import { everythingProject } from '../../../testing/everythingProject.ts';
import { editSequence, removeSequence } from '../../edit/project.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { addLayer, canAddLayer, mixOf, setMix } from './settings.ts';

const project = everythingProject();
const { rig } = project.sequences[0];
const unmixed = setMix(project, rig, { layers: [] });
const shown = (each, of) => mixOf(each, of).layers.map(({ sequence, mask }) => [sequence.id, mask]);
const putOn = (each, id, rig) =>
  editSequence(each, id, ({ name }) => createSequence(rig, { id, name, type: 'once', frameCount: 1, duration: 1 }));

test('layers are added from the wanted sequence on, on one character, up to 16', () => {
  let mixed = unmixed;
  for (let count = 0; count < 20; count++) mixed = addLayer(mixed, project.sequences[1]);
  const { layers } = mixed.mixer;
  expect(layers.slice(0, 3)).toMatchObject([
    { sequence: 's2', weight: 1 },
    { sequence: 's1', weight: 0.5 },
    { sequence: 's2' },
  ]);
  expect(new Set(layers.map(({ id }) => id)).size).toBe(16);
  expect(canAddLayer(mixed, project.sequences[1])).toBe(false);
});

test('raw channels cannot be mixed', () => {
  expect(addLayer(unmixed, project.sequences[3])).toBe(unmixed);
});

test("a layer joins its own character's mix, and leaves the others as they are", () => {
  const other = project.sequences[2];
  const both = addLayer(project, other);
  expect(mixOf(both, other.rig).layers).toMatchObject([{ sequence: { id: other.id }, weight: 1 }]);
  expect(mixOf(both, rig)).toEqual(mixOf(project, rig));
  expect(shown(setMix(both, rig, { layers: [] }), other.rig)).toEqual([[other.id, 'whole']]);
});

test('setting what is set changes nothing', () => {
  expect(setMix(project, rig, mixOf(project, rig))).toBe(project);
});

test('a layer goes with its sequence', () => {
  expect(removeSequence(project, 's1').mixer.layers.map(({ id }) => id)).toEqual(['l2']);
});

test('a mask follows its bone to another rig, and a layer follows its sequence to another character', () => {
  const converted = putOn(project, 's1', FULL_RIG);
  expect(shown(converted, FULL_RIG)).toEqual([['s1', 'whole']]);
  const arm = FULL_RIG.bones.findIndex(({ name }) => name === 'rightUpperArm');
  expect(shown(putOn(converted, 's2', FULL_RIG), FULL_RIG)[1]).toEqual(['s2', arm]);
  const [hopper] = project.rigs;
  expect(shown(putOn(putOn(project, 's1', hopper), 's2', hopper), hopper)[1]).toEqual(['s2', 'whole']);
});
