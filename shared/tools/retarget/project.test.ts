import { expect, it } from 'vitest';
import { jsonBytes, madeUpPerson } from '../../../testing/madeUpCharacter.ts';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { importGltf } from '../../formats/gltf/import.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { figureBone } from '../../model/rig/figure.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { subtree } from '../../model/rig/structure.ts';
import { resized } from '../rigging/standRig.ts';
import { placedTransitions } from '../transitions/transitions.ts';
import { addRetargeted, replaceRetargeted } from './project.ts';
import { retarget, retargetScale } from './retarget.ts';

const person = (await importGltf(jsonBytes(madeUpPerson('Unreal')), 'made.gltf')).sequences[0].rig;
const giant = resized(person, 2);
const project = smallGraph();
const size = retargetScale(FULL_RIG, giant);
const movement = { forward: Math.round(80 * size), left: Math.round(-20 * size), turn: 16384 };

it('copies the transitions between the copies, with their movement to scale', () => {
  const added = addRetargeted(
    project,
    project.sequences.map((each) => retarget(each, giant)),
  );
  expect(size).toBeCloseTo(1.98, 2);
  expect(added.sequences.slice(0, 3)).toEqual(project.sequences);
  expect(added.sequences.slice(3).map(({ name }) => name)).toEqual(['Idle on made', 'Walk on made', 'Jump on made']);
  expect(placedTransitions(added).slice(2)).toEqual([
    { id: 't3', from: 's4', to: 's5', exits: [1, 3], entry: 5, blend: 200, movement: null },
    { id: 't4', from: 's5', to: 's4', exits: [6], entry: 0, blend: 100, movement },
  ]);
});

it('copies no transition that has one end left behind', () => {
  expect(addRetargeted(project, [retarget(project.sequences[1], giant)]).graph.transitions).toEqual(
    project.graph.transitions,
  );
});

it('keeps the transitions of sequences that are replaced', () => {
  const replaced = replaceRetargeted(
    project,
    project.sequences.map((each) => retarget(each, giant)),
  );
  expect(replaced.rigs).toEqual([giant]);
  expect(placedTransitions(replaced)).toEqual(
    placedTransitions(project).with(1, { ...placedTransitions(project)[1], movement }),
  );
});

it("gives a part list in the target's bones", () => {
  const partsOn = (source: typeof FULL_RIG, top: string) =>
    retarget({ ...smallGraph(source).sequences[0], parts: subtree(source, figureBone(top)) }, person).parts?.map(
      (bone) => person.bones[bone].name,
    );
  const arm = (side: string) => ['clavicle', 'upperarm', 'lowerarm', 'hand'].map((name) => `${name}_${side}`);
  expect(partsOn(CLASSIC_RIG, 'rightUpperArm')).toEqual(arm('r'));
  expect(partsOn(FULL_RIG, 'torso')?.sort()).toEqual(
    ['Spine', 'Chest', 'Neck', 'Head', ...arm('l'), ...arm('r')].sort(),
  );
});
