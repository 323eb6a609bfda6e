import { describe, expect, it } from 'vitest';
import { keyedSequence, strideSequence } from '../../../testing/exportFixtures.ts';
import { filePlaces, stagePlaces, worstGap } from '../../../testing/jointPlaces.ts';
import { linkedCycle } from '../../../testing/keyedSequences.ts';
import { type Json, jsonBytes, madeUpPerson, pendulum, withDance } from '../../../testing/madeUpCharacter.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { distanceBetween } from '../../base/math/placement.ts';
import { range, TURN } from '../../base/math/scalar.ts';
import { normalize, subtract } from '../../base/math/vector.ts';
import { setLinked } from '../../edit/link.ts';
import { placementAt } from '../../evaluate/path.ts';
import { bakeFrame } from '../../evaluate/sample.ts';
import { importGltf } from '../../formats/gltf/import.ts';
import { CLASSIC_RIG, isClassic } from '../../model/rig/classic.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { Curve } from '../../model/sequence/track.ts';
import { measureSlip } from '../feet/slip.ts';
import { makeLoop } from '../loop/makeLoop.ts';
import { retargetErrors } from './errors.ts';
import { retarget } from './retarget.ts';

const first = async (json: Json) => (await importGltf(jsonBytes(json), 'made.gltf')).sequences[0];

/** Of the right arm's two halves, then the left's. */
function armDirections(sequence: Sequence, frame: number) {
  const at = stagePlaces(sequence, frame);
  return sequence.rig.limbs
    .filter(({ kind }) => kind === 'arm')
    .flatMap(({ bones: [upper, middle], end }) =>
      [subtract(at[middle], at[upper]), subtract(at[end], at[middle])].map(normalize),
    );
}

describe('between the built-in figures', () => {
  it('converts a classic sequence to the full figure and back without changing a key', () => {
    const classic = linkedCycle();
    const full = retarget(classic, FULL_RIG);
    expect(worstGap(stagePlaces(full, 2.5), stagePlaces(classic, 2.5))).toBeLessThan(1e-12);
    expect(retarget(full, CLASSIC_RIG)).toEqual(classic);
  });

  it('reports what the way back loses, limb by limb, and keeps the keys that it can', () => {
    const full = keyedSequence(FULL_RIG, [
      ['head', 'rotate', 2, Curve.linear, { 0: 0, 4: 30 }],
      ['rightHand', 'rotate', 0, Curve.linear, { 0: 20 }],
      ['leftThigh', 'rotate', 0, Curve.smooth, { 0: 30, 4: -20 }],
    ]);
    const classic = retarget(full, CLASSIC_RIG);
    const degrees = Object.fromEntries(
      retargetErrors(full, classic).map(({ limb, degrees }) => [limb, Math.round(degrees)]),
    );
    expect(degrees).toEqual({ 'Right arm': 20, 'Left arm': 0, 'Right leg': 0, 'Left leg': 0, Trunk: 0, Head: 30 });
    expect(classic.tracks.filter(({ keyCount }) => keyCount > 0).map(({ keyCount }) => keyCount)).toEqual([2]);
  });
});

describe('between other rigs', () => {
  it("points an A-posed character's arms as the classic figure's point, and scales the speed", async () => {
    const source = strideSequence();
    const result = retarget(source, (await first(madeUpPerson('Mixamo', 90))).rig);
    for (const frame of range(8))
      expect(worstGap(armDirections(result, frame), armDirections(source, frame))).toBeLessThan(0.001);
    expect(result.speed).toBe(Math.round((1200 * 0.82) / (849 / 1024)));
    expect(sequenceFaults(result)).toEqual([]);
  });

  it('keeps the link of a split cycle', async () => {
    const stride = strideSequence({ type: 'split' });
    const source = setLinked(setLinked(stride, 'leg', true), 'arm', true, 'left');
    expect(retarget(source, (await first(madeUpPerson('Blender'))).rig).link).toEqual(source.link);
  });

  it('carries motion between two imports of one skeleton exactly', async () => {
    const dance = await first(withDance(madeUpPerson('Unreal')));
    const moved = retarget(dance, (await first(madeUpPerson('Unreal'))).rig);
    expect(worstGap(filePlaces(moved, 9.5), filePlaces(dance, 9.5))).toBeLessThan(0.003);
  });

  it('says why a rig with no limbs cannot take part', async () => {
    const { rig } = await first(pendulum());
    expect(() => retarget(strideSequence(), rig)).toThrow(/goes by the legs, and "made" has none/);
  });
});

describe.skipIf(lacksReferenceData())('real files', () => {
  it('converts every classic file to the full figure exactly', () => {
    for (const classic of referenceRotNames()
      .map(referenceSequence)
      .filter(({ rig }) => isClassic(rig))) {
      const full = retarget(classic, FULL_RIG);
      expect(worstGap(stagePlaces(full, 0.5), stagePlaces(classic, 0.5))).toBeLessThan(1e-12);
      expect(retarget(full, CLASSIC_RIG).tracks).toEqual(classic.tracks);
    }
  });

  it('puts a captured walk on the classic figure with whole frame times, its travel as the path and no flips', async () => {
    const [walk] = (await referenceImport('bvh/cmu_37_01.bvh')).sequences;
    const classic = retarget(walk, CLASSIC_RIG);
    expect(classic.duration % intervalCount(classic)).toBe(0);
    expect(classic.duration / walk.duration).toBeCloseTo(1, 2);
    expect(distanceBetween(placementAt(classic, 0), placementAt(classic, classic.duration))).toBeGreaterThan(
      (0.8 * classic.duration) / 1000,
    );
    expect(measureSlip(classic).drift).toBeLessThan(measureSlip(walk).drift + 15);
    // The legs are left to the test of slip: they give up their directions so that other feet can keep to the floor.
    const upperBody = retargetErrors(walk, classic).filter(({ limb }) => /arm|Trunk/.test(limb));
    expect(Math.max(...upperBody.map(({ degrees }) => degrees))).toBeLessThan(3);
    // The take's first frame is a T pose, from which the arms drop at once.
    const poses = range(classic.frameCount).map((frame) => bakeFrame(classic, frame).slice(2));
    const steps = poses
      .slice(3)
      .flatMap((pose, at) => [...pose].map((angle, channel) => Math.abs(angle - poses[at + 2][channel])));
    expect(Math.max(...steps)).toBeLessThan(TURN / 18);
  });

  it('adds under 10 mm of slip to a captured walk, on figures of other proportions', async () => {
    const loop = makeLoop((await referenceImport('bvh/cmu_37_01.bvh')).sequences[0]);
    const models = await Promise.all(['gltf/mesh2motion_human.glb', 'gltf/CesiumMan.glb'].map(referenceImport));
    for (const rig of [CLASSIC_RIG, FULL_RIG, ...models.map(({ sequences }) => sequences[0].rig)]) {
      expect(measureSlip(retarget(loop, rig)).slip, rig.name).toBeLessThan(measureSlip(loop).slip + 10);
    }
  });
});
