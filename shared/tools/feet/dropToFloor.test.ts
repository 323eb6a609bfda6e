import { expect, test } from 'vitest';
import { COUNTS_PER_DEGREE } from '../../base/math/scalar.ts';
import { setValues } from '../../edit/pose.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { RAW_RIG } from '../../model/rig/raw.ts';
import { channelsByBone } from '../../model/rig/structure.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { dropToFloor } from './dropToFloor.ts';
import { legsOf } from './legs.ts';

const legs = legsOf(CLASSIC_RIG);
const fields = { name: 'Test', type: 'once', frameCount: 3, duration: 200 };
const blank = createSequence(CLASSIC_RIG, fields);
const bent = (sequence, frame, part, degrees) =>
  setValues(
    sequence,
    frame,
    new Map(legs.map((leg) => [channelsByBone(CLASSIC_RIG)[leg.bones[part]][0], degrees * COUNTS_PER_DEGREE])),
  );
const poseAt = (sequence, frame) => new Poser(CLASSIC_RIG, sampleFrame(sequence, frame));
const lowest = (sequence, frame) => Math.min(...legs[0].contacts.map((each) => poseAt(sequence, frame).point(each)[1]));

test('one frame, or all, comes to rest on its soles', () => {
  const lifted = bent(bent(blank, 0, 0, 30), 2, 0, 50);
  expect(lowest(lifted, 2)).toBeGreaterThan(0.1);
  expect(Math.abs(lowest(dropToFloor(lifted, { frame: 2 }), 2))).toBeLessThan(0.0006);
  const dropped = dropToFloor(lifted);
  for (const frame of [0, 1, 2]) expect(Math.abs(lowest(dropped, frame))).toBeLessThan(0.0006);
  expect(dropToFloor(dropped)).toBe(dropped);
});

test('a figure with its feet in the air rests on its knees', () => {
  expect(poseAt(dropToFloor(bent(blank, 0, 1, -140), { frame: 0 }), 0).origin(legs[0].bones[1])[1]).toBeCloseTo(
    0.045,
    2,
  );
});

test('raw channels have no body to drop', () => {
  expect(() => dropToFloor(createSequence(RAW_RIG, fields))).toThrow('no body');
});
