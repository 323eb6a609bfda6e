import { describe, expect, test } from 'vitest';
import { jointInWorld, keyedByName, standing } from '../../testing/heldFigures.ts';
import { madeUpRig } from '../../testing/madeUpRig.ts';
import { angleBetween, fromAxisAngle } from '../base/math/quaternion.ts';
import { COUNTS_PER_DEGREE, range } from '../base/math/scalar.ts';
import { add, distance, UP } from '../base/math/vector.ts';
import { Poser } from '../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { figureBone } from '../model/rig/figure.ts';
import { FULL_RIG } from '../model/rig/full.ts';
import { kneeOf } from '../model/rig/limb.ts';
import { channelsOfKind } from '../model/rig/structure.ts';
import { keysOf } from '../model/sequence/track.ts';
import { measureSlip } from '../tools/feet/slip.ts';
import { addHold, changeHold, retakeHold, rulingHold, setHoldTarget, slideHold } from './holds.ts';
import { holdChannels, moveTarget, swingPole, turnTarget } from './holdTargets.ts';
import { hasPinnedFeet, pinFeet, unpinFeet } from './pinFeet.ts';
import { poseLimbs } from './posing.ts';

const [rightArm, rightLeg, leftArm, leftLeg] = range(4);
const point = { kind: 'point' } as const;
const between = (from, to) => range(4 * (to - from) + 1).map((step) => from + step / 4);
const end = (limb) => ({ limb, joint: 'end' }) as const;
const middle = (limb) => ({ limb, joint: 'middle' }) as const;

/** In mm: how far a joint gets from where it is at the first of some frames. */
const wander = (sequence, held, frames) =>
  1000 *
  Math.max(
    ...frames.map((frame) => distance(jointInWorld(sequence, held, frame), jointInWorld(sequence, held, frames[0]))),
  );

/** With bent limbs, and a body that sways and dips. */
const swaying = (fields = {}) =>
  keyedByName(standing(FULL_RIG, fields), {
    'rightForearm Rotate X': { 0: 80 },
    'leftForearm Rotate X': { 0: 80 },
    'rightThigh Rotate X': { 0: 30 },
    'rightShin Rotate X': { 0: -60 },
    'body Height': { 0: 0, 15: -60, 29: 0 },
    'body Move X': { 0: 0, 15: 40, 29: -20 },
    'body Rotate Z': { 0: 0, 15: 12, 29: -8 },
  });

describe.each([CLASSIC_RIG, FULL_RIG, madeUpRig()])('a new hold on the $name', (rig) => {
  const bent = (channel) =>
    rig.channels[channel].kind === 'rotate' ? 12 * Math.sin(7 * channel) * COUNTS_PER_DEGREE : 0;
  const posed = poseLimbs(
    standing(rig, { speed: 300, turnRate: 4000 }),
    { layer: null, frame: 0 },
    new Map(rig.channels.map((_, channel) => [channel, bent(channel)])),
  );
  const joints = [...rig.limbs.keys()].flatMap((limb) =>
    rig.limbs[limb].bones.length > 1 ? [end(limb), middle(limb)] : [end(limb)],
  );

  test.each([{ kind: 'ground' }, point, { kind: 'bone', bone: rig.body }])(
    'to $kind moves no joint at its frame',
    (target) => {
      for (const sequence of [standing(rig), posed]) {
        for (const joint of joints) {
          const held = addHold(sequence, { ...joint, target, start: 9, end: 9 });
          const gaps = joints.map((each) => distance(jointInWorld(held, each, 9), jointInWorld(sequence, each, 9)));
          expect(1000 * Math.max(...gaps), JSON.stringify(joint)).toBeLessThan(1);
        }
      }
    },
  );
});

describe('a hold to a point', () => {
  const held = (sequence = swaying()) => addHold(sequence, { ...end(rightArm), target: point, start: 6, end: 22 });

  test('keeps a hand still and unturned between frames, on a curved path, and lets go smoothly', () => {
    const free = swaying({ speed: 100, turnRate: 1500 });
    const sequence = held(free);
    expect(wander(free, end(rightArm), between(6, 22))).toBeGreaterThan(50);
    expect(wander(sequence, end(rightArm), between(6, 22))).toBeLessThan(0.5);
    const hand = (frame) => new Poser(FULL_RIG, sampleFrame(held(), frame)).rotation(figureBone('rightHand'));
    expect(angleBetween(hand(6), hand(17.5))).toBeLessThan(0.01);
    for (const frame of between(0, 28)) expect(wander(sequence, end(rightArm), [frame, frame + 0.25])).toBeLessThan(12);
    expect(sampleFrame(sequence, 28)).toEqual(sampleFrame(free, 28));
  });

  test('has a target that is moved, turned and keyed in stage space', () => {
    const sequence = held(swaying({ turnRate: 3000 }));
    const place = (each, frame) => new Poser(FULL_RIG, sampleFrame(each, frame)).origin(figureBone('rightHand'));
    const offset = [0.02, 0.05, -0.03] as const;
    for (const keys of [false, true]) {
      const moved = moveTarget(sequence, { index: 0, frame: 14, keys }, offset);
      expect(distance(place(moved, 14), add(place(sequence, 14), offset))).toBeLessThan(5e-4);
      expect(distance(place(moved, 6), place(sequence, 6))).toBeCloseTo(keys ? 0 : 0.0616, 3);
    }
    const hand = (each) => new Poser(FULL_RIG, sampleFrame(each, 14)).rotation(figureBone('rightHand'));
    const turned = turnTarget(sequence, { index: 0, frame: 14 }, fromAxisAngle(UP, 0.3));
    expect(angleBetween(hand(turned), hand(sequence))).toBeCloseTo(0.3, 2);
  });

  test('turns with the wrist that is posed', () => {
    const sequence = held();
    const [wrist] = channelsOfKind(FULL_RIG, figureBone('rightHand'), 'rotate');
    const posed = poseLimbs(sequence, { layer: null, frame: 14 }, new Map([[wrist, 20 * COUNTS_PER_DEGREE]]));
    expect((sampleFrame(posed, 14)[wrist] - sampleFrame(sequence, 14)[wrist]) / COUNTS_PER_DEGREE).toBeCloseTo(20, 0);
  });

  test.each([rightArm, rightLeg])('has a pole that swings the middle of limb %i and not its end', (limb) => {
    const sequence = addHold(swaying(), { ...end(limb), target: point, start: 6, end: 22 });
    const swung = swingPole(sequence, { index: 0, frame: 10 }, 0.5);
    const shift = (joint, frame) =>
      1000 * distance(jointInWorld(swung, joint, frame), jointInWorld(sequence, joint, frame));
    expect(shift(middle(limb), 20)).toBeGreaterThan(60);
    expect(shift(end(limb), 20)).toBeLessThan(0.5);
    expect(swingPole(swung, { index: 0, frame: 3 }, -0.5)).toEqual(sequence);
  });

  test('keeps its target in the world as its bar is dragged, and takes its keys along', () => {
    const sequence = moveTarget(held(swaying({ speed: 100 })), { index: 0, frame: 6, keys: true }, [0, 0.01, 0]);
    const place = jointInWorld(sequence, end(rightArm), 20);
    for (const moved of [slideHold(sequence, 0, 4), changeHold(sequence, 0, { start: 15 })])
      expect(distance(jointInWorld(moved, end(rightArm), 20), place)).toBeLessThan(5e-4);
    const slid = slideHold(sequence, 0, 99);
    expect(slid.holds[0]).toMatchObject({ start: 13, end: 29 });
    expect(keysOf(slid.tracks[holdChannels(slid, 0)[1]])).toMatchObject([{ frame: 13, value: 100 }]);
  });

  test('is retaken from the keys, or given another target with no jump', () => {
    const sequence = held();
    const place = (each) => jointInWorld(each, end(rightArm), 15);
    expect(distance(place(retakeHold(sequence, 0, 15)), place(swaying()))).toBeLessThan(5e-4);
    const onHead = setHoldTarget(sequence, 0, { kind: 'bone', bone: figureBone('head') }, 15);
    expect(distance(place(onHead), place(sequence))).toBeLessThan(5e-4);
    expect([1, 5, 15].map((frame) => rulingHold(sequence, end(rightArm), frame))).toEqual([-1, 0, 0]);
  });
});

describe('a hold to a bone', () => {
  const onBone = (name) => ({ kind: 'bone', bone: figureBone(name) }) as const;
  const apart = (sequence, a, b) =>
    between(6, 22).map((frame) => 1000 * distance(jointInWorld(sequence, a, frame), jointInWorld(sequence, b, frame)));
  const spread = (values) => Math.max(...values) - Math.min(...values);

  test.each([
    [rightArm, leftArm, 'leftHand'],
    [leftArm, rightArm, 'rightHand'],
  ])('follows a hand that is itself held to a bone', (follower, leader, bone) => {
    const nodding = keyedByName(swaying(), { 'head Rotate X': { 6: 0, 22: 10 } });
    const first = addHold(nodding, { ...end(follower), target: onBone(bone), start: 6, end: 22 });
    const both = addHold(first, { ...end(leader), target: onBone('head'), start: 6, end: 22 });
    expect(distance(jointInWorld(both, end(leader), 22), jointInWorld(nodding, end(leader), 22))).toBeGreaterThan(0.03);
    expect(spread(apart(both, end(follower), end(leader)))).toBeLessThan(1);
  });

  test('of an elbow does not drag the body after it', () => {
    const kicking = keyedByName(swaying(), { 'rightThigh Rotate X': { 6: 30, 22: 60 } });
    const held = addHold(kicking, { ...middle(rightArm), target: onBone('rightShin'), start: 6, end: 22 });
    expect(jointInWorld(held, end(leftLeg), 22)).toEqual(jointInWorld(kicking, end(leftLeg), 22));
    expect(
      distance(jointInWorld(held, middle(rightArm), 22), jointInWorld(kicking, middle(rightArm), 22)),
    ).toBeGreaterThan(0.03);
  });

  test('is refused within its own limb', () => {
    expect(() => addHold(swaying(), { ...end(rightArm), target: onBone('rightForearm'), start: 0, end: 3 })).toThrow(
      'Right hand cannot be held to Right forearm',
    );
  });
});

describe('a held knee or elbow', () => {
  test.each([CLASSIC_RIG, FULL_RIG])(
    'stays put as the body of the $name sinks and turns, and so does the other foot',
    (rig) => {
      const kneeling = keyedByName(standing(rig), {
        'rightThigh Rotate X': { 0: 25 },
        'rightShin Rotate X': { 0: -110 },
        'leftThigh Rotate X': { 0: 85 },
        'leftShin Rotate X': { 0: -85 },
        'body Height': { 0: -400, 29: -440 },
      });
      const held = addHold(kneeling, { ...middle(rightLeg), target: { kind: 'ground' }, start: 0, end: 29 });
      expect(wander(held, middle(rightLeg), between(0, 29))).toBeLessThan(2);
      for (const frame of [10, 29])
        expect(
          distance(jointInWorld(held, end(leftLeg), frame), jointInWorld(kneeling, end(leftLeg), frame)),
        ).toBeLessThan(0.001);
    },
  );

  test('stays put together with its hand and the other elbow', () => {
    const joints = [middle(rightArm), end(rightArm), middle(leftArm)];
    const held = joints.reduce(
      (each, joint) => addHold(each, { ...joint, target: point, start: 6, end: 22 }),
      swaying(),
    );
    for (const joint of joints) expect(wander(held, joint, between(6, 22))).toBeLessThan(3);
  });
});

describe('pinned feet', () => {
  test.each([CLASSIC_RIG, FULL_RIG])('of the $name stay planted between the two keys of a 400 mm crouch', (rig) => {
    const crouch = (sequence) => keyedByName(sequence, { 'body Height': { 0: 0, 29: -400 } });
    const pinned = crouch(pinFeet(standing(rig), 0));
    const { drift, sink, stances } = measureSlip(pinned);
    expect(measureSlip(crouch(standing(rig))).sink).toBeGreaterThan(300);
    expect(stances.map(({ plantedTime }) => Math.round(plantedTime))).toEqual([967, 967]);
    expect(Math.max(drift, sink)).toBeLessThan(2);
    const knee = new Poser(rig, sampleFrame(pinned, 29)).origin(kneeOf(rig.limbs[rightLeg]));
    expect(knee[2]).toBeGreaterThan(0.25);
  });

  test('are freed again, and are refused where the figure would walk away from them', () => {
    const pinned = pinFeet(standing(FULL_RIG), 8, { start: 5, end: 12 });
    expect([4, 5, 12, 13].map((frame) => hasPinnedFeet(pinned, frame))).toEqual([false, true, true, false]);
    expect(unpinFeet(pinned, 8)).toEqual(standing(FULL_RIG));
    expect(() => pinFeet(standing(FULL_RIG, { speed: 900 }), 0)).toThrow('Use Lock feet');
  });
});
