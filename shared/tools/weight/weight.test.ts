import { describe, expect, test } from 'vitest';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { releasedSequence } from '../../../testing/releasedSequences.ts';
import { COUNTS_PER_DEGREE, range } from '../../base/math/scalar.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { standingHeight } from '../../evaluate/boneShapes.ts';
import { poseMatrices, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { skinOf } from '../../formats/gltf/skin.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { NO_SKIN } from '../../model/rig/skin.ts';
import { limbOf } from '../../model/rig/structure.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { keyCountOf } from '../../model/sequence/sequence.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { lockFeet } from '../feet/lockFeet.ts';
import { balanceOf } from './balance.ts';
import { centreAt, centreOfMass, massesOf } from './centreOfMass.ts';
import { describeArcs, fixArc } from './fixArc.ts';
import { flightsOf } from './flights.ts';
import { cellsOf, hullOf } from './hull.ts';

const [HEIGHT, LEAN, ARM_SWING] = [1, 2, 5];

test('a hull has the volume of a slanted rod', () => {
  const rod = range(64).map((at) => {
    const [along, around] = [at % 2, (Math.PI * (at >> 1)) / 16];
    return [0.6 * along + 0.08 * Math.cos(around), 0.8 * along - 0.06 * Math.cos(around), 0.1 * Math.sin(around)];
  });
  const { cells, cellVolume } = cellsOf(hullOf(rod, [0.6, 0.8, 0]));
  expect((cells.length * cellVolume) / (Math.PI * 0.01)).toBeCloseTo(1, 1);
});

function expectPerson(rig, skin) {
  const masses = massesOf(rig, skin);
  const [x, y] = centreOfMass(masses, restMatrices(rig));
  expect(Math.abs(x)).toBeLessThan(0.02);
  // A standing person's is at 55 to 57% of their height, and their legs are about a third of their mass.
  expect(Math.abs(y / standingHeight(rig) - 0.56)).toBeLessThan(0.05);
  const legs = masses.reduce((sum, { bone, share }) => sum + (limbOf(rig, bone)?.kind === 'leg' ? share : 0), 0);
  expect(Math.abs(legs - 0.37)).toBeLessThan(0.13);
}

test("the mannequin's mass is spread like a person's", () => expectPerson(CLASSIC_RIG, NO_SKIN));

test('a figure is over its feet until it leans too far, and in the air it is neither', () => {
  const marginWith = (channel, value) => {
    const pose = new Float64Array(CLASSIC_RIG.channels.length).with(channel, value);
    return balanceOf(CLASSIC_RIG, NO_SKIN, poseMatrices(CLASSIC_RIG, pose)).margin;
  };
  expect(marginWith(LEAN, 0)).toBeGreaterThan(0.05);
  expect(marginWith(LEAN, 12 * COUNTS_PER_DEGREE)).toBeLessThan(0);
  expect(marginWith(HEIGHT, 200)).toBeNull();
});

describe('Fix the arc', () => {
  // It goes straight up and straight down between frames 5 and 23, and throws an arm up on the way.
  const blank = createSequence(CLASSIC_RIG, {
    name: 'Jump',
    type: 'once',
    frameCount: 31,
    duration: 1000,
    speed: 1000,
  });
  const peaked = (frame) => Math.max(0, 1 - Math.abs(frame - 14) / 9);
  const jump = mapTracks(blank, (track, channel) => {
    const size = { [HEIGHT]: 300, [ARM_SWING]: 150 * COUNTS_PER_DEGREE }[channel];
    return size ? denseTrack(31, (frame) => size * peaked(frame)) : track;
  });
  const options = { flights: flightsOf(jump), gravity: 9.81, steadiesTravel: true };

  test('makes the centre of mass fall freely, between frames too, on a sparse layer', () => {
    expect(options.flights).toEqual([[5, 23]]);
    const fixed = fixArc(jump, NO_SKIN, options);
    const height = (time) => centreAt(fixed, NO_SKIN, time)[1];
    for (let time = 280; time < 660; time += 37) {
      expect((height(time - 100) - 2 * height(time) + height(time + 100)) / 0.01).toBeCloseTo(-9.81, 0);
    }
    for (const frame of [0, 5, 23, 30]) expect(sampleFrame(fixed, frame)).toEqual(sampleFrame(jump, frame));
    expect(keyCountOf(fixed) - keyCountOf(jump)).toBeLessThan(24);
    expect(fixArc(fixed, NO_SKIN, { ...options, gravity: 5 }).layers).toHaveLength(1);
  });

  test('can keep the height, and refuses what is no flight', () => {
    const top = (sequence) => centreAt(sequence, NO_SKIN, 14_000 / 30)[1];
    expect(top(fixArc(jump, NO_SKIN, { ...options, gravity: null }))).toBeCloseTo(top(jump), 2);
    expect(() => fixArc(blank, NO_SKIN, { ...options, flights: flightsOf(blank) })).toThrow('never leave');
    expect(() => fixArc(jump, NO_SKIN, { ...options, flights: [[9, 4]] })).toThrow('after the take-off');
  });
});

describe.skipIf(lacksReferenceData())('real characters', () => {
  test.each(['gltf/mesh2motion_human.glb', 'mocap/xia_walk.bvh'])(
    "the mass of %s is spread like a person's",
    async (path) => {
      const [{ rig }] = (await referenceImport(path)).sequences;
      expectPerson(rig, skinOf(rig));
    },
  );

  test('a run with held feet gets true arcs, across its seam too', () => {
    const run = lockFeet({ ...releasedSequence('Run'), speed: 3700 });
    const [skin, options] = [skinOf(run.rig), { flights: flightsOf(run), gravity: 9.81, steadiesTravel: true }];
    expect([run.holds.length, options.flights.length]).toEqual([2, 2]);
    expect(describeArcs(run, skin, options).miss).toBeGreaterThan(0.004);
    expect(describeArcs(fixArc(run, skin, options), skin, options).miss).toBeLessThan(0.001);
  });
});
