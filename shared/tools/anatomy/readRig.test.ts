import { describe, expect, test } from 'vitest';
import { variantOf } from '../../../testing/figureVariants.ts';
import { BODIES, madeUpBody, UNLINKED_ARMS, UNLINKED_PERSON } from '../../../testing/madeUpBodies.ts';
import { turnBy } from '../../../testing/madeUpCharacter.ts';
import { distance } from '../../base/math/vector.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { limbRoles, rolesOf } from '../../evaluate/kinematics/roles.ts';
import { bonesToEnd } from '../../model/rig/limb.ts';
import { standRig } from '../rigging/standRig.ts';
import { QUESTIONS } from './doubts.ts';

const read = (lines) => standRig(madeUpBody(lines)).rig;
const namesOf = (rig, bones) => bones.map((bone) => rig.bones[bone].name);
const PERSON = BODIES['twist bones in the chain'].lines;

describe.each(Object.entries(BODIES))('a body with %s', (_, { lines, limbs }) => {
  const figure = madeUpBody(lines);
  test.each([
    [[]],
    [['nameless', 'reordered', 'backward']],
    [['shuffled', 'askew', 'rescaled']],
    [['nameless', 'zUp']],
    [['nameless', 'sideways']],
  ])('has the right limbs and stance, and no doubt, when %j', (changes) => {
    const { figure: changed, sources } = variantOf(figure, figure.bare, changes);
    const { rig } = standRig(changed);
    const nameOf = (bone) => figure.bare.bones[sources[bone]].name;
    const found = rig.limbs.filter(({ side }) => side !== 'right');
    expect(found.map((limb) => `${limb.kind}: ${bonesToEnd(limb).map(nameOf).join(' ')}`)).toEqual(limbs);
    expect(rig.doubts).toBeUndefined();
    if (!changes.includes('shuffled')) expect(nameOf(rig.head)).toBe('head');

    const size = changes.includes('rescaled') ? 37 : 1;
    const head = figure.bare.bones.findIndex(({ name }) => name === 'head');
    const [x, y] = restOrigins(rig)[sources.indexOf(head)];
    expect(distance([x / size, y / size, 0], [0, restOrigins(figure.bare)[head][1], 0])).toBeLessThan(0.011);
  });
});

test('lesser bones are known by their roles', () => {
  const rig = read(BODIES['twist bones beside the chain, IK targets and a sword'].lines);
  const [arm, leg] = rig.limbs.filter(({ side }) => side === 'left');
  const { pelvis, spine, neck } = rolesOf(rig);
  expect(namesOf(rig, [pelvis, ...spine, ...neck])).toEqual(['hips', 'spine', 'chest', 'neck']);
  expect(namesOf(rig, [limbRoles(rig, arm).clavicle, limbRoles(rig, leg).toe, ...leg.followers])).toEqual([
    'collar.L',
    'toe.L',
    'target.L',
  ]);
  expect(limbRoles(rig, arm).fingers.map(({ name, bones }) => [name, ...namesOf(rig, bones)])).toEqual([
    ['thumb', 'thumb.L', 'thumb2.L'],
    ['index', 'index.L', 'index2.L'],
  ]);
  const twisted = read(PERSON);
  expect(namesOf(twisted, limbRoles(twisted, twisted.limbs.at(-1)).twists)).toEqual(['t1.L', 't2.L']);
});

test('a humanoid table is taken at its word', () => {
  const figure = madeUpBody(PERSON);
  const parts = { UpperLeg: 'thigh', LowerLeg: 't1', Foot: 'foot', UpperArm: 'arm', LowerArm: 'fore', Hand: 'hand' };
  const roles = new Map(
    Object.entries({ left: 'R', right: 'L' }).flatMap(([side, mark]) =>
      Object.entries(parts).map(([role, part]) => [
        side + role,
        figure.bare.bones.findIndex(({ name }) => name === `${part}.${mark}`),
      ]),
    ),
  );
  const { rig } = standRig({ ...figure, roles });
  expect(namesOf(rig, rig.limbs.find(({ name }) => name === 'Left leg').bones)).toEqual(['thigh.R', 't1.R']);
});

describe('a reading is in doubt', () => {
  test.each([
    ['the whole body', UNLINKED_PERSON],
    ['the arms', UNLINKED_ARMS],
  ])("where the bones of %s are not each other's parents", (_, lines) => {
    expect(read(lines).doubts).toEqual([expect.stringContaining('No limb has')]);
  });

  test('where nothing shows the front of a figure that stands sideways', () => {
    const stick = madeUpBody([
      ': hips 0 1 0, chest 0 1.3 0, head 0 1.6 0 > 0 1.7 0 ~ .1',
      'hips: a.L .1 1 0, b.L .1 .5 0 > .1 0 0 ~ .05',
    ]);
    expect(standRig(variantOf(stick, stick.bare, ['nameless', 'sideways']).figure).rig.doubts).toEqual([
      QUESTIONS.facing,
    ]);
  });

  test('where its clips stand on other bones than its feet, unless those are named as legs', () => {
    const person = madeUpBody(PERSON);
    const still = (value) => ({ frames: [0], straight: true, at: () => value });
    const timing = { type: 'once', frameCount: 2, duration: 100, frameDurations: null };
    const figure = {
      ...person,
      takes: [{ name: 'Clip', timing, bones: [undefined, { rotation: still(turnBy(180, [1, 0, 0])) }] }],
    };
    expect(standRig(figure).rig.doubts).toBeUndefined();
    expect(standRig(variantOf(figure, figure.bare, ['nameless']).figure).rig.doubts).toEqual([
      expect.stringContaining('is on the floor'),
    ]);
  });

  test('where a figure would have to be tipped over to stand, or has no limb on the floor', () => {
    const lines = [...PERSON, 'hips: stand 0 .9 0 > 0 0 0 ~ .1'];
    const raised = lines.map((line) =>
      line.includes('thigh') ? 'hips: thigh.L .1 .92 0, shin.L .3 .8 .2 > .5 .8 0 ~ .04' : line,
    );
    expect(read(raised).doubts).toEqual([QUESTIONS.up]);
    const legless = lines.filter((line) => !line.includes('thigh'));
    expect(read(legless).doubts).toEqual([expect.stringContaining('No legs were found')]);
    // With nothing left over that could be legs, it has none.
    expect(read(legless.filter((line) => !line.includes('pelvis'))).doubts).toBeUndefined();
  });
});
