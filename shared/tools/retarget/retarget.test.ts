import { describe, expect, it } from 'vitest';
import { keyedSequence, strideSequence } from '../../../testing/exportFixtures.ts';
import { filePlaces, stagePlaces, worstGap } from '../../../testing/jointPlaces.ts';
import { linkedCycle } from '../../../testing/keyedSequences.ts';
import { type Json, jsonBytes, madeUpPerson, pendulum, withDance } from '../../../testing/madeUpCharacter.ts';
import { walkAlong } from '../../../testing/madeUpWalks.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { scaledDrift } from '../../../testing/retargetMeasures.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { worldPlaces } from '../../../testing/worldMotion.ts';
import { distanceBetween } from '../../base/math/placement.ts';
import { IDENTITY, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { range, TURN } from '../../base/math/scalar.ts';
import { add, distance, normalize, subtract, type Vec3, ZERO } from '../../base/math/vector.ts';
import { setLinked } from '../../edit/link.ts';
import { placementAt } from '../../evaluate/path.ts';
import { bakeFrame } from '../../evaluate/sample.ts';
import { importGltf } from '../../formats/gltf/import.ts';
import { CLASSIC_RIG, isClassic } from '../../model/rig/classic.ts';
import { figureBone } from '../../model/rig/figure.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import { limbOf } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { Curve } from '../../model/sequence/track.ts';
import { withHolds } from '../../model/sequence/trackLayout.ts';
import { lockFeet } from '../feet/lockFeet.ts';
import { measureSlip } from '../feet/slip.ts';
import { newGait } from '../gait/newGait.ts';
import { makeLoop } from '../loop/makeLoop.ts';
import { resized } from '../rigging/standRig.ts';
import { NO_ADJUSTMENTS } from './adjustments.ts';
import { describeError, retargetErrors, worstErrors } from './errors.ts';
import { retarget, retargetRefusal } from './retarget.ts';

const first = async (json: Json) => (await importGltf(jsonBytes(json), 'made.gltf')).sequences[0];

/** Hangs some nodes of a `madeUpPerson` from another, and leaves them where they are. */
function rehung(person: Json, nodes: number[], parent: number): Json {
  const parentOf = (node: number) => person.nodes.findIndex(({ children }: Json) => children?.includes(node));
  const placeOf = (node: number): { at: Vec3; turn: Quat } => {
    if (node === 0) return { at: ZERO, turn: IDENTITY };
    const { at, turn } = placeOf(parentOf(node));
    const { translation, rotation } = person.nodes[node];
    return { at: add(at, rotate(turn, translation)), turn: multiply(turn, rotation) };
  };
  for (const node of nodes) {
    const [own, above, old] = [placeOf(node), placeOf(parent), person.nodes[parentOf(node)]];
    const undo = invert(above.turn);
    old.children = old.children.filter((child: number) => child !== node);
    person.nodes[parent].children.push(node);
    Object.assign(person.nodes[node], {
      translation: rotate(undo, subtract(own.at, above.at)),
      rotation: multiply(undo, own.turn),
    });
  }
  return person;
}

/** Of the right arm's two halves, then the left's. */
function armDirections(sequence: Sequence, frame: number) {
  const at = stagePlaces(sequence, frame);
  return sequence.rig.limbs
    .filter(({ kind }) => kind === 'arm')
    .flatMap(({ bones: [upper, middle], end }) =>
      [subtract(at[middle], at[upper]), subtract(at[end], at[middle])].map(normalize),
    );
}

describe('between the built-in figures', () => {
  it('converts a classic sequence to the full figure and back without changing a key', () => {
    const classic = linkedCycle();
    const full = retarget(classic, FULL_RIG);
    expect(worstGap(stagePlaces(full, 2.5), stagePlaces(classic, 2.5))).toBeLessThan(1e-12);
    expect(retarget(full, CLASSIC_RIG)).toEqual(classic);
  });

  it('reports what the way back loses, limb by limb, and keeps the keys that it can', () => {
    const full = keyedSequence(FULL_RIG, [
      ['head', 'rotate', 2, Curve.linear, { 0: 0, 4: 30 }],
      ['rightHand', 'rotate', 0, Curve.linear, { 0: 20 }],
      ['leftThigh', 'rotate', 0, Curve.smooth, { 0: 30, 4: -20 }],
    ]);
    const classic = retarget(full, CLASSIC_RIG);
    const degrees = Object.fromEntries(
      retargetErrors(full, classic).map(({ limb, degrees }) => [limb, Math.round(degrees)]),
    );
    expect(degrees).toEqual({ 'Right arm': 20, 'Left arm': 0, 'Right leg': 0, 'Left leg': 0, Trunk: 0, Head: 30 });
    expect(classic.tracks.filter(({ keyCount }) => keyCount > 0).map(({ keyCount }) => keyCount)).toEqual([2]);
  });
});

describe('between other rigs', () => {
  it("points an A-posed character's arms as the classic figure's point, and scales the speed", async () => {
    const source = strideSequence();
    const result = retarget(source, (await first(madeUpPerson('Mixamo', 90))).rig);
    for (const frame of range(8))
      expect(worstGap(armDirections(result, frame), armDirections(source, frame))).toBeLessThan(0.001);
    expect(result.speed).toBe(Math.round((1200 * 0.82) / (849 / 1024)));
    expect(sequenceFaults(result)).toEqual([]);
  });

  it('keeps the link of a split cycle', async () => {
    const stride = strideSequence({ type: 'split' });
    const source = setLinked(setLinked(stride, 'leg', true), 'arm', true, 'left');
    expect(retarget(source, (await first(madeUpPerson('Blender'))).rig).link).toEqual(source.link);
  });

  it('carries motion between two imports of one skeleton exactly', async () => {
    const dance = await first(withDance(madeUpPerson('Unreal')));
    const moved = retarget(dance, (await first(madeUpPerson('Unreal'))).rig);
    expect(worstGap(filePlaces(moved, 9.5), filePlaces(dance, 9.5))).toBeLessThan(0.003);
  });

  it('scales a path that strafes and turns, and keeps the feet planted along it', async () => {
    const walk = walkAlong({ sideways: 300, turnRate: 6000 });
    const result = retarget(walk, resized((await first(madeUpPerson('Mixamo'))).rig, 2));
    expect([result.sideways, result.turnRate]).toEqual([Math.round((600 * 0.82) / (849 / 1024)), 6000]);
    expect(scaledDrift(result)).toBeLessThan(scaledDrift(walk) + 5);
  });

  it('keeps a locked walk locked, with holds fitted to the feet of each figure', async () => {
    const walk = newGait(FULL_RIG, 'Walk');
    const locked = lockFeet({ ...walk, speed: Math.round(0.85 * walk.speed) });
    const { rig } = await first(madeUpPerson('Mixamo'));
    const person = retarget(locked, rig);
    for (const result of [
      person,
      retarget(person, { ...resized(rig, 0.5), id: 'half' }),
      retarget(person, CLASSIC_RIG),
    ]) {
      expect(result.holds).toHaveLength(2);
      expect(sequenceFaults(result)).toEqual([]);
      expect(scaledDrift(withHolds(result, []))).toBeGreaterThan(60);
      expect(scaledDrift(result)).toBeLessThan(10);
    }
  });

  it('keeps a hand held to the other, whatever the rest pose and the width of the shoulders', async () => {
    const bent = ['left', 'right'].map((side) => [`${side}Forearm`, 'rotate', 0, Curve.linear, { 0: 80 }] as const);
    const anchor = { position: [0.1, 0, 0] as const, rotation: IDENTITY };
    const frames = { start: 0, end: 8, anchorFrame: 0, easeIn: 0, easeOut: 0, lift: 0 };
    const target = { kind: 'bone', bone: figureBone('rightHand') } as const;
    const grip = withHolds(keyedSequence(FULL_RIG, bent), [
      { item: { limb: 2, joint: 'end', target, anchor, ...frames }, tracks: [] },
    ]);
    const { rig } = await first(madeUpPerson('Unreal'));
    const at = stagePlaces(retarget(grip, rig), 2);
    const [right, left] = limbsOfKind(rig, 'arm').map(({ end }) => at[end]);
    expect(distance(subtract(left, right), [0.099, 0, 0])).toBeLessThan(0.003);
  });

  it('puts a lean into the path of the classic figure, whose body turns about the floor, so that its feet stay', async () => {
    const bow = keyedSequence(FULL_RIG, [['torso', 'rotate', 0, Curve.linear, { 0: 0, 4: -50 }]]);
    const { rig } = await first(madeUpPerson('Mixamo'));
    const result = retarget(retarget({ ...bow, speed: 0 }, rig), CLASSIC_RIG);
    const ankle = (time: number) => worldPlaces(result, time)[3];
    expect(distance(ankle(0), ankle(result.duration / 2))).toBeLessThan(0.01);
    const hip = (time: number) => worldPlaces(result, time)[2];
    expect(distance(hip(0), hip(result.duration / 2))).toBeLessThan(0.1);
  });

  it('spaces the arms and the legs, and lowers the hips, with the feet still on the floor', async () => {
    const { rig } = await first(madeUpPerson('Unreal'));
    const still = keyedSequence(FULL_RIG, []);
    const [before, after] = [{}, { armSpacing: 30, legSpacing: 0.1, hipHeight: -0.1 }].map((changes) => {
      const at = stagePlaces(retarget(still, rig, { ...NO_ADJUSTMENTS, ...changes }), 0);
      return Object.fromEntries(rig.bones.map(({ name }, bone) => [name, at[bone]]));
    });
    expect(after.Hips[1] - before.Hips[1]).toBeCloseTo(-0.082, 2);
    expect(distance(subtract(after.foot_r, before.foot_r), [-0.082, 0, 0])).toBeLessThan(0.001);
    expect(normalize(subtract(after.hand_l, after.upperarm_l))[0]).toBeCloseTo(0.5, 2);
  });

  it.each([
    ['hands hang from the armature', [9, 17], 0],
    ['forearms hang from the chest', [8, 16], 3],
    ['arm bones all hang from the chest', [7, 8, 9, 15, 16, 17], 3],
    ['arm bones all hang from the armature', [7, 8, 9, 15, 16, 17], 0],
    ['shins and feet hang from the hips', [11, 12, 19, 20], 1],
  ])('is right or refuses where the %s', async (_, nodes, parent) => {
    const [whole, broken] = await Promise.all(
      [madeUpPerson('Unreal'), rehung(madeUpPerson('Unreal'), nodes, parent)].map(first),
    );
    if (retargetRefusal(CLASSIC_RIG, broken.rig)) {
      expect(() => retarget(strideSequence(), broken.rig)).toThrow(/Rig set-up/);
      return;
    }
    const [wanted, actual] = [whole, broken].map(({ rig }) => {
      const at = stagePlaces(retarget(strideSequence(), rig), 1);
      return ['lowerarm_l', 'hand_r', 'calf_l', 'foot_r'].map(
        (name) => at[rig.bones.findIndex((bone) => bone.name === name)],
      );
    });
    expect(worstGap(actual, wanted)).toBeLessThan(0.01);
  });

  it('reports an arm that cannot move by how far off it is, and one that the target lacks as left out', async () => {
    const { rig } = await first(madeUpPerson('Unreal'));
    const isArm = (bone: number) => limbOf(rig, bone)?.kind === 'arm';
    const stiff = { ...rig, channels: rig.channels.filter(({ bone }) => !isArm(bone)), mirror: [] };
    const bones = rig.bones.map((bone, index) => (isArm(index) ? { ...bone, name: `fin ${index}` } : bone));
    const armless = { ...rig, bones, limbs: limbsOfKind(rig, 'leg') };
    const [frozen, lost] = [stiff, armless].map((target) =>
      retargetErrors(strideSequence(), retarget(strideSequence(), target)).find(({ limb }) => limb === 'Right arm'),
    );
    expect(frozen?.degrees).toBeGreaterThan(40);
    expect(lost && describeError(lost)).toBe('Right arm left out');
  });

  it('gives the worst error of all sequences, and says where it is', () => {
    const all = [10, 40, 20].map((degrees) => {
      const nod = keyedSequence(FULL_RIG, [['head', 'rotate', 0, Curve.linear, { 0: degrees }]]);
      return { name: `Nod ${degrees}`, errors: retargetErrors(nod, retarget(nod, CLASSIC_RIG)) };
    });
    expect(worstErrors(all).at(-1)).toMatchObject({ limb: 'Head', degrees: expect.closeTo(40, 1), sequence: 'Nod 40' });
  });

  it('says why a rig with no limbs cannot take part', async () => {
    const { rig } = await first(pendulum());
    expect(() => retarget(strideSequence(), rig)).toThrow(/goes by the legs, and "made" has none/);
  });
});

describe.skipIf(lacksReferenceData())('real files', () => {
  it('converts every classic file to the full figure exactly', () => {
    for (const classic of referenceRotNames()
      .map(referenceSequence)
      .filter(({ rig }) => isClassic(rig))) {
      const full = retarget(classic, FULL_RIG);
      expect(worstGap(stagePlaces(full, 0.5), stagePlaces(classic, 0.5))).toBeLessThan(1e-12);
      expect(retarget(full, CLASSIC_RIG).tracks).toEqual(classic.tracks);
    }
  });

  it('puts a captured walk on the classic figure with whole frame times, its travel as the path and no flips', async () => {
    const [walk] = (await referenceImport('bvh/cmu_37_01.bvh')).sequences;
    const classic = retarget(walk, CLASSIC_RIG);
    expect(classic.duration % intervalCount(classic)).toBe(0);
    expect(classic.duration / walk.duration).toBeCloseTo(1, 2);
    expect(distanceBetween(placementAt(classic, 0), placementAt(classic, classic.duration))).toBeGreaterThan(
      (0.8 * classic.duration) / 1000,
    );
    expect(measureSlip(classic).drift).toBeLessThan(measureSlip(walk).drift + 15);
    // The legs are left to the test of slip: they give up their directions so that other feet can keep to the floor.
    const upperBody = retargetErrors(walk, classic).filter(({ limb }) => /arm|Trunk/.test(limb));
    expect(Math.max(...upperBody.map(({ degrees }) => degrees))).toBeLessThan(3);
    // The take's first frame is a T pose, from which the arms drop at once.
    const poses = range(classic.frameCount).map((frame) => bakeFrame(classic, frame).slice(2));
    const steps = poses
      .slice(3)
      .flatMap((pose, at) => [...pose].map((angle, channel) => Math.abs(angle - poses[at + 2][channel])));
    expect(Math.max(...steps)).toBeLessThan(TURN / 18);
  });

  it('adds under 10 mm of slip to a captured walk, on figures of other proportions', async () => {
    const loop = makeLoop((await referenceImport('bvh/cmu_37_01.bvh')).sequences[0]);
    const models = await Promise.all(['gltf/mesh2motion_human.glb', 'gltf/CesiumMan.glb'].map(referenceImport));
    for (const rig of [CLASSIC_RIG, FULL_RIG, ...models.map(({ sequences }) => sequences[0].rig)]) {
      expect(measureSlip(retarget(loop, rig)).slip, rig.name).toBeLessThan(measureSlip(loop).slip + 10);
    }
  });
});
