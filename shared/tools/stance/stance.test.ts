import { describe, expect, test } from 'vitest';
import { jsonBytes, madeUpPerson } from '../../../testing/madeUpCharacter.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { distance, normalize, subtract } from '../../base/math/vector.ts';
import { newSequence } from '../../edit/newSequence.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { importFile } from '../../formats/open.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import { digitsOf } from '../retarget/fingers.ts';
import { curlOf, evenCurl, HAND_SHAPES, handsOf, shapedHand } from './handShapes.ts';
import { inRelaxedStance } from './relaxedStance.ts';

const started = (rig) => newSequence(rig, { name: 'A', type: 'split', frameCount: 8, duration: 800 });

function expectAtEase(rig) {
  const sequence = inRelaxedStance(started(rig));
  expect(sequenceFaults(sequence)).toEqual([]);
  expect(sequence.tracks.every(({ keyCount }) => keyCount <= 1)).toBe(true);
  const [rest, poser] = [new Poser(rig), new Poser(rig, sampleFrame(sequence, 3))];
  expect(limbsOfKind(rig, 'arm')).toHaveLength(2);
  for (const arm of limbsOfKind(rig, 'arm')) {
    const [x, y] = normalize(subtract(poser.origin(arm.end), poser.origin(arm.bones[0])));
    expect(y).toBeLessThan(-0.94);
    expect(x * (arm.side === 'left' ? 1 : -1)).toBeGreaterThan(0.1);
  }
  for (const leg of limbsOfKind(rig, 'leg')) expect(poser.origin(leg.end)).toEqual(rest.origin(leg.end));
}

test('a T-posed character starts with its arms hanging clear of its sides', async () => {
  expectAtEase((await importFile(jsonBytes(madeUpPerson('Mixamo')), 'person.gltf')).sequences[0].rig);
});

test('the mannequin, whose arms hang, starts at rest', () => {
  const sequence = started(CLASSIC_RIG);
  expect(inRelaxedStance(sequence)).toEqual(sequence);
  expect(handsOf(CLASSIC_RIG)).toEqual([]);
});

describe.skipIf(lacksReferenceData())('real characters', () => {
  test.each(['gltf/CesiumMan.glb', 'bvh/cmu_37_01.bvh'])('%s starts at ease', async (path) => {
    expectAtEase((await referenceImport(path)).sequences[0].rig);
  });

  test('a hand makes a fist, points, and tells its curl', async () => {
    const [{ rig }] = (await referenceImport('gltf/mesh2motion_human.glb')).sequences;
    expectAtEase(rig);
    expect(handsOf(rig)).toHaveLength(2);
    for (const arm of handsOf(rig)) {
      const valuesOf = (shape) => {
        const values = shapedHand(rig, arm, shape);
        return rig.channels.map((_, channel) => Math.round(values.get(channel) ?? 0));
      };
      const reach = (shape, finger) => {
        const poser = new Poser(rig, valuesOf(shape));
        const { bones } = digitsOf(rig, arm).find(({ name }) => name === finger)!;
        return distance(poser.origin(bones.at(-1)!), poser.origin(arm.end));
      };
      expect(reach(HAND_SHAPES.Fist, 'index')).toBeLessThan(0.7 * reach(HAND_SHAPES.Open, 'index'));
      expect(reach(HAND_SHAPES.Point, 'index')).toBeCloseTo(reach(HAND_SHAPES.Open, 'index'), 4);
      expect(reach(HAND_SHAPES.Point, 'ring')).toBeCloseTo(reach(HAND_SHAPES.Fist, 'ring'), 4);
      for (const share of [0, 0.37, 1]) expect(curlOf(rig, arm, valuesOf(evenCurl(share)))).toBe(share);
    }
  });
});
