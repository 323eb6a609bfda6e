import { beforeAll, describe, expect, it } from 'vitest';
import { stagePlaces, worstGap } from '../../../testing/jointPlaces.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import {
  floorGaps,
  hipCurveGap,
  libraryClips,
  referenceClips,
  scaledDrift,
} from '../../../testing/retargetMeasures.ts';
import { distance } from '../../base/math/vector.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { fitSpeed } from '../feet/fitSpeed.ts';
import { makeLoop } from '../loop/makeLoop.ts';
import { NO_ADJUSTMENTS } from './adjustments.ts';
import { retargetErrors } from './errors.ts';
import { retarget } from './retarget.ts';

const rigOf = async (path: string) => (await referenceImport(path)).sequences[0].rig;

function expectSaneWalk(source: Sequence, result: Sequence) {
  const { under, over } = floorGaps(result, 12);
  expect(under).toBeLessThan(1.5);
  expect(over).toBeLessThan(3);
  expect(scaledDrift(result)).toBeLessThan(1.1 * scaledDrift(source) + 10);
}

describe.skipIf(lacksReferenceData())('real characters', () => {
  let library: Record<string, Sequence>;
  let walks: Sequence[];
  let human: Sequence['rig'];
  beforeAll(async () => {
    library = await libraryClips(['A_TPose', 'Walk_Loop', 'Jog_Fwd_Loop', 'Sword_Attack']);
    walks = [fitSpeed(library.Walk_Loop), makeLoop((await referenceImport('bvh/cmu_37_01.bvh')).sequences[0])];
    human = await rigOf('gltf/mesh2motion_human.glb');
  }, 60_000);

  it.each(['Walk_Loop', 'Jog_Fwd_Loop'])('keeps the curve of the hips in %s, on like proportions', (name) => {
    expect(hipCurveGap(library[name], retarget(library[name], human))).toBeLessThan(5);
  });

  it.each([
    ['very short legs', 'bunny'],
    ['IK feet and long arms', 'robot'],
    ['limbs of one bone', 'kenney'],
    ['control bones and large feet', 'godot_player'],
    ['legs of three bones, wings and a tail', 'bird'],
  ])('walks on the floor with %s', async (_, file) => {
    const rig = await rigOf(`rigs/${file}.glb`);
    for (const walk of walks) expectSaneWalk(walk, retarget(walk, rig));
  });

  it('moves an arm that is mirrored by a scale of −1 like any other, as a target and as a source', async () => {
    const [plain, mirrored] = await Promise.all(
      ['plain', 'mirrored_arm'].map(async (name) => (await referenceImport(`cases/${name}.glb`)).sequences[0]),
    );
    const [usual, flipped] = [plain, mirrored].map(({ rig }) => retarget(library.Sword_Attack, rig));
    const [back, flippedBack] = [usual, flipped].map((sequence) => retarget(sequence, human));
    for (const frame of [0, 9, 18]) {
      expect(worstGap(stagePlaces(flipped, frame), stagePlaces(usual, frame))).toBeLessThan(0.002);
      expect(worstGap(stagePlaces(flippedBack, frame), stagePlaces(back, frame))).toBeLessThan(0.002);
    }
  });

  it('closes the hand into a fist, toward the palm, and opens it', () => {
    const bone = (name: string) => human.bones.findIndex((each) => each.name === name);
    const [open, fist] = [-1, 1].map((handShape) =>
      stagePlaces(retarget(library.A_TPose, human, { ...NO_ADJUSTMENTS, handShape }), 0),
    );
    for (const side of 'lr') {
      const [hand, joint] = [bone(`hand_${side}`), bone(`middle_03_${side}`)];
      expect(distance(fist[joint], fist[hand])).toBeLessThan(0.75 * distance(open[joint], open[hand]));
      expect(fist[joint][1]).toBeLessThan(open[joint][1] - 0.02);
    }
  });

  it("carries each animal's walk to the other, with its head and tail, and to no biped", async () => {
    const animals = await Promise.all(['rigs/wolf.glb', 'gltf/Fox/Fox.gltf'].map(referenceClips));
    for (const [index, { Walk }] of animals.entries()) {
      const walk = fitSpeed(Walk);
      const result = retarget(walk, animals[1 - index].Walk.rig);
      expectSaneWalk(walk, result);
      const errors = retargetErrors(walk, result);
      expect(errors.map(({ limb }) => limb)).toEqual(expect.arrayContaining(['Tail', 'Trunk', 'Head']));
      expect(Math.max(...errors.map(({ degrees }) => degrees))).toBeLessThan(15);
    }
    expect(() => retarget(animals[0].Walk, human)).toThrow('"wolf" has 4 legs and "mesh2motion_human" has 2.');
  }, 30_000);
});
