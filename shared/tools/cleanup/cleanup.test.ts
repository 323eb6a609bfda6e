import { describe, expect, test } from 'vitest';
import { walkSample } from '../../../testing/classic/walk.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { COUNTS_PER_DEGREE, range } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { applyEdit } from '../../edit/project.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame, sampleTime } from '../../evaluate/sample.ts';
import { skinOf } from '../../formats/gltf/skin.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { figureBone } from '../../model/rig/figure.ts';
import { NO_SKIN } from '../../model/rig/skin.ts';
import { channelsOfBones, joints, subtree } from '../../model/rig/structure.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { keyCountOf } from '../../model/sequence/sequence.ts';
import { EMPTY_TRACK } from '../../model/sequence/track.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { findPops } from '../checks/pops.ts';
import { followThrough } from './followThrough.ts';
import { largestTurn } from './largestTurn.ts';
import { smooth } from './smooth.ts';

const [ARM_SWING, ELBOW] = [5, 7];
const everything = (sequence, more = {}) => ({
  bones: joints(sequence.rig),
  frames: [0, sequence.frameCount - 1],
  period: 70,
  removesSpikes: true,
  ...more,
});

describe('Smooth', () => {
  // Two swings a second, at 120 frames a second.
  const swing = (frame) => 40 * Math.sin((2 * Math.PI * frame) / 60);
  const faulty = (frame) => swing(frame) + 1.5 * Math.sin(2.1 * frame) + (frame % 100 === 0 ? 25 : 0);
  const arm = (degrees, type = 'cycle') =>
    mapTracks(createSequence(CLASSIC_RIG, { name: 'Arm', type, frameCount: 240, duration: 2000 }), (track, channel) =>
      [ARM_SWING, ELBOW].includes(channel) ? denseTrack(240, (frame) => COUNTS_PER_DEGREE * degrees(frame)) : track,
    );
  const error = (sequence, frames) =>
    Math.max(
      ...frames.map((frame) => Math.abs(sampleFrame(sequence, frame)[ELBOW] / COUNTS_PER_DEGREE - swing(frame))),
    );

  test('takes out jitter and spikes, at the seam too, and keeps the peaks', () => {
    const result = smooth(arm(faulty), everything(arm(faulty)));
    expect(error(result, range(240))).toBeLessThan(0.5);
    expect(sampleFrame(result, 15)[ELBOW] / COUNTS_PER_DEGREE).toBeGreaterThan(39.7);
  });

  test('keeps the speed at the ends of a sequence that plays once', () => {
    expect(error(smooth(arm(swing, 'once'), everything(arm(swing))), range(240))).toBeLessThan(1);
  });

  test('leaves other bones and frames alone, and a range may cross the seam', () => {
    const before = arm(faulty);
    const after = smooth(before, everything(before, { bones: [figureBone('rightForearm')], frames: [210, 30] }));
    expect(after.tracks[ARM_SWING]).toBe(before.tracks[ARM_SWING]);
    for (let frame = 31; frame < 210; frame++) expect(sampleFrame(after, frame)).toEqual(sampleFrame(before, frame));
    expect(error(after, [225, 239, 0, 1, 15])).toBeLessThan(0.5);
  });

  test('adds no keys, and barely changes a clean walk', () => {
    const walk = walkSample();
    const result = applyEdit(walk, (each) => smooth(each, everything(each)));
    expect(keyCountOf(result)).toBe(keyCountOf(walk));
    expect(largestTurn(walk, result).degrees).toBeLessThan(3);
  });
});

/** The delay in ms at which a joint's path in one loop is most like its path in another. */
function delayOf(before, after, bone) {
  const place = (sequence, time) => new Poser(sequence.rig, sampleTime(sequence, time)).origin(bone);
  const times = range(8).map((step) => (before.duration * step) / 8);
  const gap = (delay) =>
    times.reduce((sum, time) => sum + distance(place(before, time - delay), place(after, time)), 0);
  return range(21)
    .map((step) => 10 * step - 50)
    .reduce((best, delay) => (gap(delay) < gap(best) ? delay : best));
}

describe('Follow-through', () => {
  const options = { bone: figureBone('leftUpperArm'), delay: 100, bounce: 0.4, amount: 1 };
  const follow = (sequence, more) =>
    applyEdit(sequence, (each) => followThrough(each, NO_SKIN, { ...options, ...more }));
  const walk = walkSample();

  test.each([0, 16_000])(
    'makes an arm trail on a layer, with its linked twin, and loops at a turn rate of %i',
    (turnRate) => {
      const before = { ...walk, turnRate };
      const after = follow(before);
      for (const hand of ['leftHand', 'rightHand']) {
        expect(delayOf(before, after, figureBone(hand))).toBeGreaterThanOrEqual(30);
        expect(delayOf(before, after, figureBone(hand))).toBeLessThanOrEqual(100);
      }
      expect(after.tracks.slice(0, walk.tracks.length)).toEqual(walk.tracks);
      expect(findPops(after)).toEqual([]);
    },
  );

  test('replaces its own layer when it is run again', () => {
    expect(follow(follow(walk, { delay: 300 }))).toEqual(follow(walk));
  });

  test('does nothing to a still figure, however fast it travels, and refuses the hips', () => {
    const gliding = createSequence(CLASSIC_RIG, {
      name: 'Glide',
      type: 'cycle',
      frameCount: 8,
      duration: 800,
      speed: 5000,
    });
    expect(follow(gliding)).toBe(gliding);
    expect(() => follow(walk, { bone: CLASSIC_RIG.body })).toThrow('carries the whole figure');
  });
});

describe.skipIf(lacksReferenceData())('real motion', () => {
  test("a fox's stiff tail trails its run, and loops", async () => {
    const run = (await referenceImport('gltf/Fox/Fox.gltf')).sequences.find(({ name }) => name === 'Run');
    const tail = subtree(
      run.rig,
      run.rig.bones.findIndex(({ name }) => /tail/i.test(name)),
    );
    const stiff = mapTracks(run, (track, channel) =>
      channelsOfBones(run.rig, tail).includes(channel) ? EMPTY_TRACK : track,
    );
    const after = followThrough(stiff, skinOf(run.rig), { bone: tail[0], delay: 100, bounce: 0.4, amount: 1 });
    expect(delayOf(stiff, after, tail[2])).toBeGreaterThanOrEqual(30);
    expect(findPops(after)).toEqual([]);
  });

  test('Smooth keeps a joint on course where its angles flip', async () => {
    const [take] = (await referenceImport('bvh/cmu_88_04.bvh')).sequences;
    const after = smooth(take, everything(take, { bones: [take.rig.body], frames: [125, 300], removesSpikes: false }));
    expect(after).not.toBe(take);
    expect(largestTurn(take, after).degrees).toBeLessThan(10);
  });
});
