import { describe, expect, test } from 'vitest';
import { angleBetween, fromAxisAngle, IDENTITY, multiply } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import {
  AXES,
  across,
  add,
  distance,
  dot,
  length,
  mix,
  normalize,
  ONE,
  scale,
  subtract,
  ZERO,
} from '../../base/math/vector.ts';
import { moveChannel, rotateChannel } from '../../model/rig/channel.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { endPoint, plainChain } from '../../model/rig/limb.ts';
import { presentGoal, reachChannels, reachFor } from './inverse.ts';
import { limbShape } from './limbShape.ts';
import { Poser } from './poser.ts';

/** Bone 0 is the body. Each other is [parent, offset, scale]. */
function rigOf(offsets, chain, kind = 'leg') {
  const bones = [[-1, [0, 1, 0]], ...offsets].map(([parent, translation, size = ONE], index) => ({
    name: `${index}`,
    parent,
    translation,
    pre: IDENTITY,
    post: IDENTITY,
    scale: size,
  }));
  const channels = bones.flatMap((_, bone) => [
    ...AXES.map((axis) => moveChannel(bone, axis, 1e-4)),
    ...AXES.map((axis) => rotateChannel(bone, axis)),
  ]);
  const limb = { name: 'Limb', kind, side: 'left', ...chain, bend: [0, 0, 1], contacts: [] };
  const stage = { rotation: IDENTITY, metresPerUnit: 1, offset: ZERO };
  return { ...FULL_RIG, bones, channels, mirror: [], limbs: [limb], stage };
}

const inRow = (...offsets) => offsets.map((offset, index) => [index, offset]);
const HUMAN = inRow([0.1, 0, 0], [0, -0.45, 0.08], [0, -0.45, -0.08]);
const endingAt = (bones, point, end = bones.at(-1)) => ({
  ...plainChain(bones, end),
  tip: { bone: bones.at(-1), point },
});
const mirrored = (size) => rigOf(HUMAN.with(0, [0, [0.1, 0, 0], size]), plainChain([1, 2], 3));
const BUILDS = {
  'two bones': rigOf(HUMAN, plainChain([1, 2], 3)),
  'a twist bone': rigOf(inRow([0.1, 0, 0], [0, -0.2, 0.04], [0, -0.2, 0.04], [0, -0.5, -0.08]), plainChain([1, 3], 4)),
  'a hock': rigOf(inRow([0.1, 0, 0], [0, -0.3, 0.15], [0, -0.3, -0.25], [0, -0.3, 0.08]), plainChain([1, 2, 3], 4)),
  'an arch': rigOf(inRow([0.1, 0, 0], [0, 0.3, 0.4], [0, -0.1, 0.4], [0, -0.4, 0.2]), plainChain([1, 2, 3], 4)),
  'a straight tail': rigOf(
    inRow(...range(6).map(() => [0, -0.15, 0])),
    endingAt([1, 2, 3, 4, 5, 6], [0, -0.1, 0]),
    'tail',
  ),
  'no foot': rigOf(HUMAN.slice(0, 2), endingAt([1, 2], HUMAN[2][1])),
  'an IK foot': rigOf([...HUMAN.slice(0, 2), [0, [0.1, -0.9, 0]]], endingAt([1, 2], HUMAN[2][1], 3)),
  'an IK target': rigOf([...HUMAN, [0, [0.1, -0.9, 0]]], { ...plainChain([1, 2], 3), followers: [4] }),
  'one bone': rigOf(HUMAN.slice(0, 1), endingAt([1], [0, -0.9, 0])),
  'a scale of −1 in X': mirrored([-1, 1, 1]),
  'a scale of −1 throughout': mirrored([-1, -1, -1]),
};

describe.each(Object.entries(BUILDS))('a limb with %s', (_, rig) => {
  const [limb] = rig.limbs;
  const rest = new Poser(rig);
  const [hip, start] = [rest.origin(1), rest.point(limb.tip)];
  const { reach } = limbShape(rig, limb);
  const solved = (goal) => {
    const poser = new Poser(rig);
    reachFor(poser, limb, goal);
    return poser;
  };
  const toward = (share) => add(hip, scale(normalize(add(subtract(start, hip), [0.2, 0, 0.3])), share * reach));

  test('reaches its goal smoothly, in one piece, by its own channels', () => {
    const rotation = multiply(fromAxisAngle([1, 0, 0], 0.4), rest.rotation(limb.end));
    let before = null;
    for (const step of range(100)) {
      const position = toward(0.55 + 0.004 * step);
      const poser = solved({ position, rotation });
      for (const point of [limb.tip, endPoint(limb), ...limb.followers.map((bone) => ({ bone, point: ZERO }))]) {
        expect(distance(poser.point(point), position)).toBeLessThan(1e-4);
      }
      if (!limb.bones.includes(limb.end)) expect(angleBetween(poser.rotation(limb.end), rotation)).toBeLessThan(1e-5);
      for (const bone of before ? limb.bones : [])
        expect(distance(poser.origin(bone), before.origin(bone))).toBeLessThan(0.02);
      before = poser;
    }
    const changed = range(rig.channels.length).filter((channel) => Math.abs(before.values[channel]) > 1e-6);
    expect(reachChannels(rig, limb)).toEqual(expect.arrayContaining(changed));
  });

  test('stays as it is for a goal that it meets', () => {
    const poser = solved({ ...presentGoal(rig, limb, rest.values), softness: 0.2 });
    expect(Math.max(...poser.values.map(Math.abs))).toBeLessThan(0.01);
  });

  test.skipIf(limb.bones.length === 1)('turns its knee to a pole', () => {
    const position = mix(hip, start, 0.7);
    const poser = solved({ position, pole: add(hip, [2, 0, 0]) });
    const knee = across(subtract(poser.origin(limb.bones[1]), hip), normalize(subtract(position, hip)));
    expect(dot(normalize(knee), [1, 0, 0])).toBeGreaterThan(0.999);
    expect(distance(poser.point(limb.tip), position)).toBeLessThan(1e-4);
  });

  test.skipIf(limb.bones.length === 1)('stops whole at full reach, and says how far it fell short', () => {
    const poser = new Poser(rig);
    expect(length(reachFor(poser, limb, { position: toward(1.5) }))).toBeCloseTo(0.5 * reach, 4);
    expect(distance(poser.point(endPoint(limb)), poser.point(limb.tip))).toBeLessThan(1e-6);
  });
});

test('a soft knee straightens without a snap', () => {
  const rig = rigOf(inRow([0, 0, 0], [0, -0.4, 0.2], [0, -0.4, -0.2]), plainChain([1, 2], 3));
  const fastest = (softness) => {
    const knees = range(100).map((step) => {
      const poser = new Poser(rig);
      reachFor(poser, rig.limbs[0], { position: [0, 0.2 - 0.002 * step, 0], softness });
      return poser.origin(2);
    });
    return Math.max(...knees.slice(1).map((knee, index) => distance(knee, knees[index])));
  };
  expect(fastest(0.05)).toBeLessThan(fastest(0) / 4);
});
