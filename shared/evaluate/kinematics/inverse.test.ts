import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { angleBetween, fromAxisAngle, multiply } from '../../base/math/quaternion.ts';
import { COUNTS_PER_DEGREE, range } from '../../base/math/scalar.ts';
import { add, distance, dot, mix, normalize, scale, subtract } from '../../base/math/vector.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { presentGoal, reachChannels, reachFor, solveLimb } from './inverse.ts';
import { limbShape } from './limbShape.ts';
import { Poser } from './poser.ts';

function solved(rig, limb, goal, start = new Poser(rig).values) {
  const values = Float64Array.from(start);
  for (const [channel, value] of solveLimb(rig, limb, start, goal)) values[channel] = value;
  return new Poser(rig, values);
}

describe.each([CLASSIC_RIG, FULL_RIG])('$name', (rig) => {
  const rest = new Poser(rig);
  const [arm, leg] = rig.limbs;
  const unit = fc.integer({ min: -100, max: 100 }).map((value) => value / 100);

  test('every limb reaches any point within its reach, from any pose', () => {
    const angles = fc.array(unit, { minLength: rig.channels.length, maxLength: rig.channels.length });
    fc.assert(
      fc.property(fc.constantFrom(...rig.limbs), angles, unit, unit, unit, (limb, pose, x, y, far) => {
        const start = pose.map((value) => value * 40 * COUNTS_PER_DEGREE);
        const span = limbShape(rig, limb).reach * (0.65 + 0.34 * far);
        const position = add(new Poser(rig, start).origin(limb.bones[0]), scale(normalize([x, y, 0.3]), span));
        expect(distance(solved(rig, limb, { position }, start).origin(limb.end), position)).toBeLessThan(1e-4);
      }),
    );
  });

  test('from a straight or overstretched limb, knees go forward and elbows back', () => {
    for (const limb of rig.limbs) {
      for (const degrees of [-4, 0, 4]) {
        const start = new Poser(rig);
        start.turn(limb.bones[1], fromAxisAngle([1, 0, 0], (degrees * Math.PI) / 180));
        const position = mix(rest.origin(limb.end), rest.origin(limb.bones[0]), 0.3);
        const knee = solved(rig, limb, { position }, start.values).origin(limb.bones[1]);
        expect(dot(subtract(knee, position), limb.bend)).toBeGreaterThan(0.15);
      }
    }
  });

  test('out of reach, the limb points straight at the target', () => {
    const hip = rest.origin(leg.bones[0]);
    const direction = normalize([0.2, -1, 1]);
    const ankle = solved(rig, leg, { position: add(hip, scale(direction, 5)) }).origin(leg.end);
    expect(distance(ankle, add(hip, scale(direction, limbShape(rig, leg).reach)))).toBeLessThan(1e-6);
  });

  test('a hand dragged forward and over the head never flips', () => {
    const poses = range(200).map((step) => {
      const angle = (step / 200) * 1.05 * Math.PI;
      const position = add(rest.origin(arm.bones[0]), [-0.03, -0.45 * Math.cos(angle), 0.45 * Math.sin(angle)]);
      return solved(rig, arm, { position });
    });
    for (const [index, pose] of poses.slice(1).entries()) {
      expect(distance(pose.origin(arm.bones[1]), poses[index].origin(arm.bones[1]))).toBeLessThan(0.01);
      expect(angleBetween(pose.rotation(arm.bones[1]), poses[index].rotation(arm.bones[1]))).toBeLessThan(0.05);
    }
  });

  test('a pinned foot stays where it is while the body sinks', () => {
    const goal = presentGoal(rig, leg, rest.values);
    const crouched = new Poser(rig);
    crouched.move(rig.body, [0, -0.3, 0]);
    const pose = solved(rig, leg, goal, crouched.values);
    for (const contact of leg.contacts) expect(distance(pose.point(contact), rest.point(contact))).toBeLessThan(1e-5);
  });

  test('a point of the sole can be the one that is placed', () => {
    const poser = new Poser(rig);
    const rotation = multiply(fromAxisAngle([1, 0, 0], 0.6), rest.rotation(leg.end));
    reachFor(poser, leg, { position: [-0.25, 0.1, -0.1], rotation, point: leg.contacts[2] });
    expect(distance(poser.point(leg.contacts[2]), [-0.25, 0.1, -0.1])).toBeLessThan(1e-4);
  });

  test('a goal that is already met changes nothing', () => {
    const values = solveLimb(rig, leg, rest.values, presentGoal(rig, leg, rest.values));
    expect([...values.keys()]).toEqual(reachChannels(rig, leg));
    for (const value of values.values()) expect(value).toBeCloseTo(0, 3);
  });
});
