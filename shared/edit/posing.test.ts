import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { originOf } from '../base/math/matrix.ts';
import { distance } from '../base/math/vector.ts';
import { poseMatrices } from '../evaluate/kinematics/forward.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { figureBone } from '../model/rig/figure.ts';
import { FULL_RIG } from '../model/rig/full.ts';
import { allChannels, channelsByBone, oppositeBone, pickValues } from '../model/rig/structure.ts';
import { newSequence } from './newSequence.ts';
import { setValues } from './pose.ts';
import { blendToward, mirrorValues, resetChannels, setInBetween } from './posing.ts';
import { applyEdit } from './project.ts';
import { removePose, renamePose, savePose } from './savedPoses.ts';

const THIGH = channelsByBone(CLASSIC_RIG)[figureBone('rightThigh')][0];
const LEFT_THIGH = channelsByBone(CLASSIC_RIG)[figureBone('leftThigh')][0];
const HEIGHT = CLASSIC_RIG.channels.findIndex(({ name }) => name === 'Height');

const base = (frame) => ({ layer: null, frame });
const blank = (type = 'cycle') => newSequence(CLASSIC_RIG, { name: 'A', type, frameCount: 8, duration: 800 });
const withThigh = (sequence, frame, value) => setValues(sequence, frame, new Map([[THIGH, value]]));

describe('a new sequence', () => {
  it('has its limbs linked if it is a split cycle', () => {
    const posed = applyEdit(blank('split'), (sequence) => withThigh(withThigh(sequence, 0, 3000), 4, -2000));
    expect([0, 4].map((frame) => sampleFrame(posed, frame)[LEFT_THIGH])).toEqual([-2000, 3000]);
    expect(blank('cycle').link).toBeNull();
  });

  it('is refused with an odd split, no frames or too short a duration', () => {
    const make = (fields) => () =>
      newSequence(CLASSIC_RIG, { name: 'A', type: 'split', frameCount: 8, duration: 800, ...fields });
    expect(make({ frameCount: 7 })).toThrow(/14/);
    expect(make({ frameCount: 0 })).toThrow(/at least one frame/);
    expect(make({ duration: 7 })).toThrow(/at least 8 ms/);
  });
});

describe('a mirrored pose', () => {
  it.each([CLASSIC_RIG, FULL_RIG])('is the reflection in X, and twice is the identity: $name', (rig) => {
    const size = { minLength: rig.channels.length, maxLength: rig.channels.length };
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -20000, max: 20000 }), size), (pose) => {
        const values = pickValues(pose, allChannels(rig));
        const mirrored = mirrorValues(rig, values);
        expect(mirrorValues(rig, mirrored)).toEqual(values);
        const before = poseMatrices(rig, pose);
        const after = poseMatrices(
          rig,
          allChannels(rig).map((channel) => mirrored.get(channel)),
        );
        for (const bone of ['rightFoot', 'leftForearm', 'head'].map(figureBone)) {
          const [x, y, z] = originOf(before, bone);
          expect(distance(originOf(after, oppositeBone(rig, bone)), [-x, y, z])).toBeLessThan(1e-9);
        }
      }),
    );
  });
});

describe('posing', () => {
  it('sets an in-between from the keys on each side, ignoring the one on the frame and wrapping in a loop', () => {
    const sequence = withThigh(withThigh(withThigh(blank(), 0, 1000), 2, 9999), 4, 2000);
    expect(sampleFrame(setInBetween(sequence, base(2), [THIGH], 0.25), 2)[THIGH]).toBe(1250);
    expect(sampleFrame(setInBetween(sequence, base(7), [THIGH], 0.1), 7)[THIGH]).toBe(1900);
    expect(setInBetween(sequence, base(2), [HEIGHT], 0.5)).toBe(sequence);
  });

  it('blends toward a pose, and resets to rest', () => {
    const sequence = withThigh(blank(), 0, 1000);
    expect(sampleFrame(blendToward(sequence, base(0), new Map([[THIGH, 2000]]), 0.3), 0)[THIGH]).toBe(1300);
    expect(resetChannels(sequence, base(0), allChannels(CLASSIC_RIG))).toEqual(blank());
  });
});

describe('the pose library', () => {
  it('keeps, renames and removes poses', () => {
    const sequence = withThigh(blank(), 0, 1234);
    const project = savePose(savePose(EMPTY_PROJECT, sequence, 0), sequence, 0);
    expect(project.poses.map(({ name, values }) => [name, values[THIGH]])).toEqual([
      ['A, frame 0', 1234],
      ['A, frame 0 2', 1234],
    ]);
    expect(removePose(renamePose(project, 'p2', ' Step '), 'p1').poses).toMatchObject([{ id: 'p2', name: 'Step' }]);
    expect(renamePose(project, 'p1', 'A, frame 0 ')).toBe(project);
    expect(() => renamePose(project, 'p1', ' ')).toThrow(/needs a name/);
  });
});
