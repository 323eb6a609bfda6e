import { describe, expect, test } from 'vitest';
import { SAMPLES } from '../../../testing/classic/samples.ts';
import { walkSample } from '../../../testing/classic/walk.ts';
import { savedAsRot } from '../../../testing/feet.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { setLinked } from '../../edit/link.ts';
import { setValues } from '../../edit/pose.ts';
import { applyEdit } from '../../edit/project.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { figureBone } from '../../model/rig/figure.ts';
import { RAW_RIG } from '../../model/rig/raw.ts';
import { NO_SKIN } from '../../model/rig/skin.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { Curve } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { findProblems } from './problems.ts';
import { REMEDIES } from './remedies.ts';

const [HEIGHT, RIGHT_ELBOW, LEFT_ELBOW] = [1, 7, 17];
const walk = savedAsRot(walkSample());
const free = { ...walk, type: 'cycle', link: null };
const elbowDoing = (values, fields = {}, curve = Curve.linear) =>
  mapTracks(
    createSequence(CLASSIC_RIG, {
      name: 'Arm',
      type: 'cycle',
      frameCount: values.length,
      duration: 50 * values.length,
      ...fields,
    }),
    (track, channel) =>
      channel === RIGHT_ELBOW ? denseTrack(values.length, (frame) => values[frame] * 182, curve) : track,
  );
const shifted = (sequence, moved, by) =>
  mapTracks(sequence, (track, channel) =>
    channel === moved ? denseTrack(40, (frame) => valueAt(track, frame, 40) + by) : track,
  );
const once = (duration) => ({ type: 'once', duration });
const RIGHT_ARM_OUT = 6;
const INWARD = 2400;
const fall = SAMPLES.find(({ name }) => name === 'Fall').create();
const lying = setValues(
  createSequence(CLASSIC_RIG, { name: 'Lying', type: 'cycle', frameCount: 40, duration: 1000 }),
  0,
  new Map(sampleFrame(fall, 60).entries()),
);
const forearm = figureBone('rightForearm');

test.each([
  ['a wrong speed', { ...walk, speed: 0 }, { kind: 'speed' }],
  ['a pop', setValues(free, 17, new Map([[RIGHT_ELBOW, 16000]])), { kind: 'pop', frame: 17, bone: forearm }],
  ['a pop on the first frame', elbowDoing([60, 2, 4, 6, 4, 2]), { kind: 'pop', frame: 0, bone: forearm }],
  ['a pop on slow frames', elbowDoing([0, 2, 4, 60, 6, 4, 2, 1], { duration: 1600 }), { kind: 'pop', frame: 3 }],
  ['a pop of a whole turn', elbowDoing([0, 2, 364, 6, 4, 2]), { kind: 'pop', frame: 2 }],
  ['a repeated first frame', elbowDoing([0, 9, 14, 9, 0, -9, -14, -9, 0]), { kind: 'seam', frame: 8 }],
  [
    'a broken link',
    setValues(setLinked(walk, 'arm', false), 5, new Map([[LEFT_ELBOW, 5500]])),
    { kind: 'link', frame: 5, bone: figureBone('leftForearm') },
  ],
  ['a hover', shifted(walk, HEIGHT, 12), { kind: 'hover', remedy: 'lowerToFloor' }],
  ['a hand in a thigh', shifted(free, RIGHT_ARM_OUT, INWARD), { kind: 'inside', remedy: 'clearArm' }],
  ['a body that lies in the floor', shifted(lying, HEIGHT, -50), { kind: 'floor', remedy: 'raiseFromFloor' }],
  ['a jump', elbowDoing([0, 1, 2, 3, 4, 60, 61, 62, 63, 64], once(450)), { kind: 'pop', frame: 5, remedy: 'easeJump' }],
  ['an opening T-pose', elbowDoing([90, 1, 2, 3, 4, 5, 6], once(300)), { kind: 'pop', remedy: 'dropFirstFrame' }],
  ['a slow loop that pauses', elbowDoing([0, 0.5, 0.8, 0.5, 0, -0.5, -0.8, -0.5, 0.01]), { kind: 'seam', frame: 8 }],
  ['a last frame twice', elbowDoing([0, 5, 10, 15, 20, 25, 25], once(300)), { kind: 'pop', remedy: 'dropLastFrame' }],
  ['an odd split cycle', elbowDoing([0, 1, 2], { type: 'split' }), { kind: 'link' }],
  ['48 frames in 600 ms', elbowDoing(new Array(48).fill(90), { duration: 600 }), { kind: 'jitter', bone: forearm }],
  ['a prime duration', elbowDoing(new Array(48).fill(90), { duration: 601 }), { kind: 'jitter' }],
])('%s is found, and its remedy cures it', (_, sequence, expected) => {
  const problem = findProblems(sequence).find(({ kind }) => kind === expected.kind);
  expect(problem).toMatchObject(expected);
  expect(findProblems(applyEdit(sequence, (each) => REMEDIES[problem.remedy].apply(each, problem, NO_SKIN)))).toEqual(
    [],
  );
});

test.each([
  ['slip', { ...walk, speed: 1150 }],
  ['floor', shifted(walk, HEIGHT, -15)],
])('Lock feet is offered for a %s problem, and leaves the feet with none', (kind, sequence) => {
  const problem = findProblems(sequence).find((each) => each.kind === kind);
  expect(problem.remedy).toBe('lockFeet');
  const locked = applyEdit(sequence, (each) => REMEDIES.lockFeet.apply(each, problem, NO_SKIN));
  expect(findProblems(locked).filter((each) => each.kind !== 'pop')).toEqual([]);
});

test('a motion that does not come round has a seam, unless it plays once', () => {
  const ramp = [0, 5, 10, 15, 20, 25, 30, 35];
  expect(findProblems(elbowDoing(ramp))).toMatchObject([{ kind: 'seam', frame: 7, bone: forearm }]);
  expect(findProblems(elbowDoing(ramp, { type: 'once', duration: 700 }))).toEqual([]);
});

test('a one-way jump is a pop, unless it is a step key', () => {
  const [values, fields] = [[0, 1, 2, 60, 61, 62, 63], { type: 'once', duration: 300 }];
  expect(findProblems(elbowDoing(values, fields))).toMatchObject([{ kind: 'pop', frame: 3 }]);
  expect(findProblems(elbowDoing(values, fields, Curve.step))).toEqual([]);
});

test('a shin under the floor is found', () => {
  const problems = findProblems(setValues(elbowDoing([0]), 0, new Map([[HEIGHT, -600]])));
  expect(problems).toContainEqual(expect.objectContaining({ kind: 'floor', bone: figureBone('rightShin') }));
});

test('raw channels have no problems', () => {
  expect(findProblems(createSequence(RAW_RIG, { name: 'Raw', type: 'cycle', frameCount: 9, duration: 100 }))).toEqual(
    [],
  );
});

describe.skipIf(lacksReferenceData())('real files', () => {
  test('few have pops or seams, and arms that carry a weapon are no broken link', () => {
    const having = (...kinds) =>
      referenceRotNames().filter((name) =>
        findProblems(referenceSequence(name)).some(({ kind }) => kinds.includes(kind)),
      );
    expect(having('pop', 'seam', 'link', 'speed')).toEqual([
      'DIEB2.ROT',
      'DIE_S.ROT',
      'GET_UP.ROT',
      'LOOK.ROT',
      'RUN3D.ROT',
      'R_L.ROT',
    ]);
  });
});
