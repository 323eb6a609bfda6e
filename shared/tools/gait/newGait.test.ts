import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { savedAsRot } from '../../../testing/feet.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { range } from '../../base/math/scalar.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { skinOf } from '../../formats/gltf/skin.ts';
import { CLASSIC_RIG, isClassic } from '../../model/rig/classic.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { RAW_RIG } from '../../model/rig/raw.ts';
import { findProblems } from '../checks/problems.ts';
import { legsOf } from '../feet/legs.ts';
import { measureSlip } from '../feet/slip.ts';
import { newGait } from './newGait.ts';
import { feasibleGait, gaitRanges, usualGait } from './settings.ts';

const STYLES = ['walk', 'run', 'sneak'];
/** A walk with the longest strides still pulls its knee straight at toe-off, and Problems says so. */
const AT_EXTREMES = { walk: ['softenKnees'] };

function expectGood(rig, settings, mayHave = []) {
  const gait = newGait(rig, settings);
  for (const each of isClassic(rig) ? [gait, savedAsRot(gait)] : [gait]) {
    const { slip, sink, stances } = measureSlip(each);
    expect(slip).toBeLessThan(10);
    expect(sink).toBeLessThan(5);
    expect(stances).toHaveLength(legsOf(rig).length);
    for (const { plantedTime } of stances) expect(plantedTime).toBeGreaterThan(0.1 * gait.duration);
  }
  expect(findProblems(gait, skinOf(rig)).filter(({ remedy }) => !mayHave.includes(remedy))).toEqual([]);
  expect(gait).toMatchObject({ type: 'split', speed: settings.speed, link: { leg: true } });
  if (isClassic(rig)) expect(gait.duration % gait.frameCount).toBe(0);
  else expect(gait.frameCount % Math.round(gait.duration * 0.03)).toBe(0);
  expect(120_000 / gait.duration / feasibleGait(rig, settings).cadence).toBeCloseTo(1, 1);
}

function anySettings(rig, style) {
  const numbers = Object.entries(gaitRanges(rig, style)).map(([name, [min, , max]]) => [
    name,
    fc.oneof(fc.integer({ min, max }), fc.constantFrom(min, max)),
  ]);
  return fc.record({ style: fc.constant(style), ...Object.fromEntries(numbers) });
}

describe.each(STYLES)('a seeded sweep of the %s', (style) => {
  test.each([
    [CLASSIC_RIG.name, CLASSIC_RIG, 10],
    [FULL_RIG.name, FULL_RIG, 3],
  ])('holds its feet on the %s', (_, rig, numRuns) => {
    fc.assert(
      fc.property(anySettings(rig, style), (settings) => expectGood(rig, settings, AT_EXTREMES[style])),
      { numRuns, endOnFailure: true },
    );
  });
});

test('each setting does what it says', () => {
  const settings = { ...usualGait(CLASSIC_RIG, 'walk'), bounce: 60, lean: 8, stepWidth: 240, armSwing: 35 };
  const gait = newGait(CLASSIC_RIG, settings);
  const poses = range(gait.frameCount).map((frame) => new Poser(CLASSIC_RIG, sampleFrame(gait, frame)));
  const spread = (read) => Math.max(...poses.map(read)) - Math.min(...poses.map(read));
  const [arm, right, , left] = CLASSIC_RIG.limbs;
  expect(spread((pose) => pose.values[1])).toBeCloseTo(60, -0.6);
  expect(-poses[0].values[2] / 182.04).toBeCloseTo(8, 1);
  expect(spread((pose) => pose.values[5]) / 182.04 / 2).toBeCloseTo(35, -0.5);
  expect(poses[3].origin(left.end)[0] - poses[3].origin(right.end)[0]).toBeCloseTo(0.24, 1);
  // The right heel lands first, with the right arm back.
  expect(poses[0].point(right.contacts[0])[1]).toBeLessThan(0.005);
  expect(poses[0].point(right.contacts[2])[1]).toBeGreaterThan(0.05);
  expect(poses[0].origin(arm.end)[2]).toBeLessThan(poses[0].origin(arm.bones[0])[2]);
  expect(Math.max(...gait.tracks.map(({ keyCount }) => keyCount))).toBeLessThan(gait.frameCount / 2);
});

test.each([
  [CLASSIC_RIG.name, CLASSIC_RIG, 30],
  [FULL_RIG.name, FULL_RIG, 30],
  [FULL_RIG.name, FULL_RIG, 24],
])('the usual gaits of the %s last whole frames', (_, rig, frameRate) => {
  for (const style of STYLES) {
    const frames = (newGait(rig, usualGait(rig, style), frameRate).duration * frameRate) / 1000;
    expect(frames).toBeCloseTo(Math.round(frames), 9);
  }
});

test('a rig with no legs is refused', () => {
  expect(() => newGait(RAW_RIG, usualGait(CLASSIC_RIG, 'walk'))).toThrow('no legs');
});

describe.skipIf(lacksReferenceData())('imported characters', () => {
  test.each(['gltf/mesh2motion_human.glb', 'gltf/Fox/Fox.gltf'])('%s walks, runs and sneaks', async (path) => {
    const [{ rig }] = (await referenceImport(path)).sequences;
    for (const style of STYLES) expectGood(rig, usualGait(rig, style));
  });
});
