import { describe, expect, test } from 'vitest';
import { walkSample } from '../../../testing/classic/walk.ts';
import { ankleShift, savedAsRot, shareBelow } from '../../../testing/feet.ts';
import { worstGap } from '../../../testing/jointPlaces.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { worldPlaces } from '../../../testing/worldMotion.ts';
import { mirrorSequence } from '../../edit/mirrorSequence.ts';
import { newSequence } from '../../edit/newSequence.ts';
import { keyPlacement, setTravel } from '../../edit/path.ts';
import { setValues } from '../../edit/pose.ts';
import { applyEdit } from '../../edit/project.ts';
import { setSpeed } from '../../edit/properties.ts';
import { resample, subdivide } from '../../edit/resample.ts';
import { reverseSequence } from '../../edit/reverse.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { RAW_RIG } from '../../model/rig/raw.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { retarget } from '../retarget/retarget.ts';
import { setContacts } from './contacts.ts';
import { dropToFloor } from './dropToFloor.ts';
import { fitSpeed } from './fitSpeed.ts';
import { lockFeet } from './lockFeet.ts';
import { measureSlip, supportedShare } from './slip.ts';

function expectPlanted(sequence) {
  const { slip, sink } = measureSlip(sequence);
  expect(slip, sequence.name).toBeLessThan(10);
  expect(sink, sequence.name).toBeLessThan(5);
}

const coarse = savedAsRot(resample(walkSample(), 8));

test('planted feet are left alone', () => {
  const walk = walkSample();
  expect(lockFeet(walk)).toBe(walk);
});

test('refuses a rig with no legs, and a speed far from the stride', () => {
  expect(() => lockFeet(createSequence(RAW_RIG, { name: 'Raw', type: 'once', frameCount: 2, duration: 9 }))).toThrow(
    'no legs',
  );
  expect(() => lockFeet({ ...coarse, speed: 0 })).toThrow('Fit the speed first');
});

test.each([1, 2, 3])('a sunken pose of %i frames is lifted out of the floor', (frameCount) => {
  for (const type of ['once', 'cycle']) {
    const blank = createSequence(CLASSIC_RIG, { name: 'Sunk', type, frameCount, duration: 600 });
    expectPlanted(lockFeet(setValues(blank, 0, new Map([[1, -40]]))));
  }
});

test.each([1120, 1117, 1234])('eight frames in %i ms are locked, with their link and their marks', (duration) => {
  const marks = [{ kind: 'event', frame: 4, name: 'step', payload: 0 }];
  const locked = lockFeet({
    ...coarse,
    duration,
    marks,
    speed: Math.round((coarse.speed * coarse.duration) / duration),
  });
  expectPlanted(locked);
  expect(sequenceFaults(locked)).toEqual([]);
  expect(locked).toMatchObject({ duration, frameCount: 8, link: { leg: true }, marks });
  expect(locked.tracks.slice(0, coarse.tracks.length)).toEqual(coarse.tracks);
  expectPlanted(savedAsRot(locked));
});

test('a .ROT’s legs are freed when the body does not treat them alike', () => {
  const limping = mapTracks(coarse, (track, channel) => (channel === 4 ? denseTrack(8, () => 3000) : track));
  const locked = lockFeet(limping);
  expectPlanted(locked);
  expectPlanted(savedAsRot(locked));
  expect(savedAsRot(locked).link).toMatchObject({ arm: true, leg: false });
});

test('an edited contact says when the foot is down', () => {
  const locked = lockFeet(setContacts({ ...coarse, type: 'cycle', link: null }, 1, [{ start: 1, end: 4 }]));
  expect(measureSlip({ ...locked, contacts: null }).slip).toBeLessThan(10);
  expect(locked.holds.filter(({ limb }) => limb === 1)).toMatchObject([{ start: 1, end: 4 }]);
});

test('four rough poses that drag a toe become a walk that always has a foot down', () => {
  // Frame, then the right hip and knee in degrees.
  const poses = [
    [0, 30, -3],
    [2, 3, -5],
    [4, -20, -8],
    [6, 20, -35],
  ];
  const posed = poses.reduce(
    (sequence, [frame, hip, knee]) =>
      applyEdit(sequence, (each) =>
        setValues(
          each,
          frame,
          new Map([
            [9, 182 * hip],
            [11, 182 * knee],
          ]),
        ),
      ),
    newSequence(CLASSIC_RIG, { name: 'Rough', type: 'split', frameCount: 8, duration: 1200 }),
  );
  const fitted = fitSpeed(dropToFloor(posed));
  expect(fitted.speed).toBeGreaterThan(1000);
  expect(fitted.speed).toBeLessThan(1600);
  const locked = lockFeet(fitted);
  expectPlanted(locked);
  expect(shareBelow(locked, 5)).toBeGreaterThan(0.45);
});

describe('a standing figure', () => {
  const standing = newSequence(FULL_RIG, { name: 'Stand', type: 'once', frameCount: 31, duration: 1000 });
  const firstToStep = (locked) => locked.rig.limbs[locked.holds.reduce((a, b) => (b.end < a.end ? b : a)).limb].side;

  test.each([
    ['steps left', { x: 0.4, z: 0, heading: 0 }, 'left'],
    ['steps right', { x: -0.4, z: 0, heading: 0 }, 'right'],
    ['turns left', { x: 0, z: 0, heading: Math.PI / 2 }, 'left'],
    ['turns right round', { x: 0, z: 0, heading: -Math.PI }, 'right'],
  ])('%s along a keyed path, one foot at a time', (_, end, side) => {
    const moved = keyPlacement(standing, 30, end);
    const locked = lockFeet(moved);
    expectPlanted(locked);
    expect(supportedShare(locked, 0.005)).toBe(1);
    expect(firstToStep(locked)).toBe(side);
    expect(sequenceFaults(locked)).toEqual([]);
    for (const time of [0, 1000])
      expect(worstGap(worldPlaces(moved, time), worldPlaces(locked, time))).toBeLessThan(0.01);
  });

  test('is refused where no steps could keep up', () => {
    expect(() => lockFeet(keyPlacement(standing, 30, { x: 6, z: 0, heading: 0 }))).toThrow('cannot be locked');
  });

  test('that hovers is put down', () => {
    const height = FULL_RIG.channels.findIndex(({ name }) => name === 'Height');
    const hovering = setValues(standing, 0, new Map([[height, 30]]));
    expect([hovering, lockFeet(hovering)].map((each) => supportedShare(each, 0.005))).toEqual([0, 1]);
  });
});

test.each([
  ['the body is lowered', (walk) => setValues(walk, 2, new Map([[1, -120]]))],
  ['the speed is raised by a tenth', (walk) => setSpeed(walk, 1.1 * walk.speed)],
  ['the path turns', (walk) => setTravel(walk, { turnRate: 4000 })],
  ['it is resampled', (walk) => resample(walk, 22)],
  ['it is mirrored and reversed', (walk) => reverseSequence(mirrorSequence(walk))],
])('locked feet stay planted when %s', (_, edit) => {
  expectPlanted(applyEdit(lockFeet(coarse), edit));
});

describe.skipIf(lacksReferenceData())('real motion', () => {
  test.each(['WALK3D.ROT', 'WALK.ROT', 'JOG.ROT', 'RUN.ROT'])(
    '%s holds its feet and its character, once saved',
    (name) => {
      const before = referenceSequence(name);
      const after = savedAsRot(lockFeet(before));
      expectPlanted(after);
      // More frames on the same lines are sampled more finely.
      expectPlanted(subdivide(after, after.duration / after.frameCount));
      expect(after).toMatchObject({
        speed: before.speed,
        duration: before.duration,
        link: before.link && { leg: true },
      });
      expect(after.duration % after.frameCount).toBe(0);
      expect(ankleShift(before, after)).toBeLessThan(150);
      const planted = shareBelow(after, 5) / shareBelow(before, 20);
      expect(planted).toBeGreaterThan(0.6);
      expect(planted).toBeLessThan(1.3);
      const inManedit = measureSlip(after, 'manedit');
      expect(inManedit.drift).toBeLessThan(10);
      expect(inManedit.sink).toBeLessThan(5);
      expect(lockFeet(after) === after).toBe(true);
    },
  );

  test('every real file comes out planted', () => {
    for (const name of referenceRotNames()) expectPlanted(savedAsRot(lockFeet(referenceSequence(name))));
  });

  test('motion capture is locked on its own rig and on the classic figure', async () => {
    const [take] = (await referenceImport('bvh/cmu_37_01.bvh')).sequences;
    for (const before of [take, retarget(take, CLASSIC_RIG)]) {
      const after = lockFeet(before);
      expectPlanted(after);
      expect(ankleShift(before, after)).toBeLessThan(150);
      expect(shareBelow(after, 5)).toBeGreaterThan(0.6 * shareBelow(before, 20));
    }
  });
});
