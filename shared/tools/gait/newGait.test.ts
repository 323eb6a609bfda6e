import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { savedAsRot } from '../../../testing/feet.ts';
import { measureOnSkin } from '../../../testing/onSkin.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { moveBetween } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, mix } from '../../base/math/vector.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { placementAt } from '../../evaluate/path.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import { skinOf } from '../../formats/gltf/skin.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { HUMAN_RIG } from '../../model/rig/human.ts';
import { RAW_RIG } from '../../model/rig/raw.ts';
import { GAIT_SLIDERS, GAIT_STYLES, PACE_SLIDERS, PACES } from '../../model/sequence/gait.ts';
import { findProblems } from '../checks/problems.ts';
import { legsOf } from '../feet/legs.ts';
import { measureSlip } from '../feet/slip.ts';
import { fleshOf } from '../weight/flesh.ts';
import { clipsFor } from './clips.ts';
import { GaitMaker, newGait } from './newGait.ts';
import { styleSettings } from './styles.ts';

const NEUTRAL = styleSettings('neutral');
const makerOf = (rig, settings = NEUTRAL) => new GaitMaker(rig, settings, { flesh: fleshOf(rig, skinOf(rig)) });
function setOf(rig) {
  const maker = makerOf(rig);
  return Object.fromEntries(clipsFor(rig).map(({ name }) => [name, maker.make(name)]));
}
const poseAt = (clip, share) => new Poser(clip.rig, sampleTime(clip, share * clip.duration));
const bone = (name) => HUMAN_RIG.bones.findIndex((each) => each.name === name);
const along = (clip, read, count = 24) => range(count).map((index) => read(poseAt(clip, index / count)));
const spread = (values) => Math.max(...values) - Math.min(...values);
const [leftLeg] = legsOf(HUMAN_RIG).filter(({ side }) => side === 'left');

describe('the set of the human', () => {
  const set = setOf(HUMAN_RIG);
  const cycles = Object.values(set).filter(({ name }) => /^(Walk|Run)(?!St)/.test(name));

  test('has 31 clips of whole frames, with holds, footsteps and sparse keys, and no problems', () => {
    expect(Object.keys(set)).toHaveLength(31);
    for (const clip of Object.values(set)) {
      expect((clip.duration * 0.03 + 0.5) % 1, clip.name).toBeCloseTo(0.5, 9);
      expect(clip.holds.length > 0, clip.name).toBe(clip.name !== 'JumpLoop');
      expect(clip.footsteps).toBeDefined();
      const keys = clip.tracks.filter(({ keyCount }) => keyCount > 1).map(({ keyCount }) => keyCount);
      expect(keys.reduce((a, b) => a + b) / keys.length / clip.frameCount, clip.name).toBeLessThan(0.6);
      expect(findProblems(clip, skinOf(HUMAN_RIG)), clip.name).toEqual([]);
    }
  });

  test('goes in eight directions in phase, each starting as the left foot lands', () => {
    expect(cycles).toHaveLength(16);
    for (const clip of cycles) {
      expect(clip.duration).toBe(set[clip.name.startsWith('Walk') ? 'Walk' : 'Run'].duration);
      expect(clip.holds.find(({ limb }) => HUMAN_RIG.limbs[limb] === leftLeg).start).toBe(0);
    }
    const heading = ({ sideways, speed }) => Math.round((Math.atan2(sideways, speed) * 180) / Math.PI);
    expect(cycles.slice(0, 8).map(heading)).toEqual([0, 45, 90, 135, 180, -135, -90, -45]);
  });

  test('keeps one shin and foot clear of the other', () => {
    const points = (pose, { bones, end, contacts }) => [
      ...range(5).map((step) => mix(pose.origin(bones[1]), pose.origin(end), step / 4)),
      mix(pose.point(contacts[0]), pose.point(contacts.at(-1)), 0.7),
    ];
    for (const clip of Object.values(set)) {
      const gaps = along(
        clip,
        (pose) => {
          const [right, left] = legsOf(HUMAN_RIG).map((leg) => points(pose, leg));
          return Math.min(...right.flatMap((a) => left.map((b) => distance(a, b))));
        },
        48,
      );
      expect(Math.min(...gaps), clip.name).toBeGreaterThan(0.095);
    }
  });

  test('lands on the heel going forward, and on the toes going back', () => {
    const heelOverToe = (clip) =>
      poseAt(clip, 0).point(leftLeg.contacts[0])[1] - poseAt(clip, 0).point(leftLeg.contacts.at(-1))[1];
    expect(heelOverToe(set.Walk)).toBeLessThan(-0.04);
    expect(heelOverToe(set.WalkBack)).toBeGreaterThan(0.04);
  });

  test('flies under gravity in a run', () => {
    const [a, b, c] = [8, 9, 10].map((frame) => poseAt(set.Run, frame / 22).origin(bone('Hips'))[1]);
    expect((a - 2 * b + c) * 900).toBeCloseTo(-9.81, -0.5);
  });

  test.each([
    ...['Walk', 'Run'].flatMap((name) => [
      ['Idle', `${name}Start`],
      [`${name}Start`, name],
      [name, `${name}Stop`],
      [`${name}Stop`, 'Idle'],
    ]),
    ['Idle', 'TurnLeft90'],
    ['TurnRight180', 'Idle'],
    ['Idle', 'JumpStart'],
    ['JumpStart', 'JumpLoop'],
    ['JumpLoop', 'JumpLand'],
    ['JumpLand', 'Idle'],
  ])('joins %s to %s', (from, to) => {
    const [end, start] = [poseAt(set[from], 1), poseAt(set[to], 0)];
    for (const each of HUMAN_RIG.bones.keys())
      expect(distance(end.origin(each), start.origin(each))).toBeLessThan(0.004);
    const leaving = moveBetween(
      placementAt(set[from], set[from].duration - 30),
      placementAt(set[from], set[from].duration),
    );
    expect(Math.abs(leaving.z - placementAt(set[to], 30).z) / 0.03).toBeLessThan(0.05);
  });

  test('turns on the spot by what each name says', () => {
    for (const [name, degrees] of Object.entries({
      TurnLeft90: 90,
      TurnRight90: -90,
      TurnLeft180: 180,
      TurnRight180: -180,
    })) {
      const { x, z, heading } = placementAt(set[name], set[name].duration);
      expect([x, z, (heading * 180) / Math.PI].map((value) => Math.round(value * 10) / 10 + 0)).toEqual([
        0,
        0,
        degrees,
      ]);
    }
  });

  test('links the limbs of its even cycles', () => {
    for (const name of ['Walk', 'WalkBack', 'Run'])
      expect(set[name]).toMatchObject({ type: 'split', link: { arm: true, leg: true } });
    expect(set.WalkLeft).toMatchObject({ type: 'cycle', link: null });
  });
});

test('any settings keep the feet on their footprints', () => {
  const within = ({ min, max }) => fc.oneof(fc.integer({ min, max }), fc.constantFrom(min, max));
  const byPace = (slider) => within(slider).map((value) => Object.fromEntries(PACES.map((pace) => [pace, value])));
  const settings = fc.record({
    ...Object.fromEntries(Object.entries(GAIT_SLIDERS).map(([name, slider]) => [name, within(slider)])),
    speed: byPace(PACE_SLIDERS.speed),
    cadence: byPace(PACE_SLIDERS.cadence),
  });
  fc.assert(
    fc.property(settings, fc.constantFrom('Walk', 'Run', 'CrouchWalk', 'WalkStart'), (chosen, name) => {
      const { drift, sink } = measureSlip(newGait(HUMAN_RIG, name, { ...NEUTRAL, ...chosen }));
      expect(drift).toBeLessThan(name === 'Run' ? 15 : 10);
      expect(sink).toBeLessThan(5);
    }),
    { numRuns: 25, endOnFailure: true },
  );
});

test.each([
  ['bounce', 200, (clip) => spread(along(clip, (pose) => pose.origin(bone('Hips'))[1]))],
  ['lean', 20, (clip) => poseAt(clip, 0).origin(bone('Head'))[2]],
  ['hipSway', 200, (clip) => spread(along(clip, (pose) => pose.origin(bone('Hips'))[0]))],
  ['chestTwist', 200, (clip) => spread(along(clip, (pose) => pose.origin(bone('LeftUpperArm'))[2]))],
  ['stanceWidth', 200, (clip) => poseAt(clip, 0).origin(bone('LeftFoot'))[0]],
  ['armSwing', 200, (clip) => spread(along(clip, (pose) => pose.origin(bone('LeftHand'))[2]))],
  ['armClearance', 25, (clip) => poseAt(clip, 0).origin(bone('LeftHand'))[0]],
  ['turnRate', 30, (clip) => placementAt(clip, 1000).heading + 0.1],
])('more %s is seen', (name, value, read) => {
  const [usual, more] = [NEUTRAL, { ...NEUTRAL, [name]: value }].map((each) => read(newGait(HUMAN_RIG, 'Walk', each)));
  expect(more).toBeGreaterThan(1.35 * usual);
});

test('a kept pose holds the arms still against the chest', () => {
  const keptPose = sampleTime(newGait(HUMAN_RIG, 'Run'), 0).map(Math.round);
  const carrying = newGait(HUMAN_RIG, 'Walk', NEUTRAL, { keptPose });
  const apart = along(carrying, (pose) => distance(pose.origin(bone('LeftHand')), pose.origin(bone('RightHand'))));
  expect(spread(apart)).toBeLessThan(0.001);
});

test.each([24, 60, 12])('clips last whole frames at %i a second', (frameRate) => {
  const maker = new GaitMaker(HUMAN_RIG, NEUTRAL, { frameRate });
  for (const clip of ['Run', 'RunStop', 'JumpLand'].map((name) => maker.make(name))) {
    expect(((clip.duration * frameRate) / 1000 + 0.5) % 1).toBeCloseTo(0.5, 9);
    expect(measureSlip(clip).slip).toBeLessThan(10);
  }
});

test.each(GAIT_STYLES)('the classic figure’s %s walk and run save as .ROT with their feet held', (style) => {
  for (const name of ['Walk', 'Run']) {
    const saved = savedAsRot(newGait(CLASSIC_RIG, name, styleSettings(style)));
    const { slip, sink, stances } = measureSlip(saved);
    expect([saved.duration % saved.frameCount, stances.length]).toEqual([0, 2]);
    expect(slip).toBeLessThan(10);
    expect(sink).toBeLessThan(5);
  }
});

test('a rig with no legs, and a clip that the body lacks, are refused', () => {
  expect(() => newGait(RAW_RIG, 'Walk')).toThrow('no legs');
  expect(() => newGait(HUMAN_RIG, 'Gallop')).toThrow('no gait named "Gallop". It has Idle, Walk,');
});

describe.skipIf(lacksReferenceData())('imported characters', () => {
  const rigOf = async (path) => {
    const imported = await referenceImport(path);
    return imported.rig ?? imported.sequences[0].rig;
  };

  test.each(['gltf/mesh2motion_human.glb', 'rigs/zombie.glb'])('%s meets the targets on its skin', async (path) => {
    const maker = makerOf(await rigOf(path));
    const names = ['Walk', 'Run', 'WalkBackLeft', 'CrouchWalk', 'WalkStop', 'TurnLeft180'];
    const [walk, run, ...others] = await measureOnSkin(names.map((name) => maker.make(name)));
    const within = (figures, targets) => {
      for (const [name, [least, most]] of Object.entries(targets)) {
        expect(figures[name], name).toBeGreaterThanOrEqual(least);
        expect(figures[name], name).toBeLessThanOrEqual(most);
      }
    };
    const any = { drift: [0, 10], sink: [0, 5], supported: [98, 100], clearance: [5, Infinity] };
    within(walk, {
      ...any,
      kneeSpeed: [0, 480],
      kneeTurns: [0, 4],
      sway: [40, 90],
      chestTilt: [3, 10],
      head: [2, 10],
      wrist: [8, 30],
    });
    within(run, {
      ...any,
      drift: [0, 15],
      supported: [40, 95],
      kneeSpeed: [0, 1100],
      kneeTurns: [0, 4],
      wrist: [8, 40],
    });
    for (const figures of others) within(figures, any);
  });

  test.each([
    ['gltf/Fox/Fox.gltf', ['Walk', 'Trot', 'Gallop', 'TurnLeft90']],
    ['rigs/spider.glb', ['Walk']],
    ['rigs/bird.glb', ['Walk', 'Run']],
    ['rigs/kenney.glb', ['Walk', 'WalkLeft']],
  ])('%s steps with every leg, and nothing sinks or slides', async (path, names) => {
    const rig = await rigOf(path);
    const maker = makerOf(rig);
    for (const clip of names.map((name) => maker.make(name))) {
      expect(new Set(measureSlip(clip).stances.map(({ limb }) => limb)).size).toBe(legsOf(rig).length);
      expect(findProblems(clip, skinOf(rig)), clip.name).toEqual([]);
    }
  });
});
