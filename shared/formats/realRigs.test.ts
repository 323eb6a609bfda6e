import { describe, expect, test } from 'vitest';
import { variantOf } from '../../testing/figureVariants.ts';
import { lacksReferenceData, referenceBytes } from '../../testing/referenceData.ts';
import { referenceImport } from '../../testing/referenceImport.ts';
import { IDENTITY, invert, rotate } from '../base/math/quaternion.ts';
import { COUNTS_PER_DEGREE, range } from '../base/math/scalar.ts';
import { distance, FORWARD, UP, ZERO } from '../base/math/vector.ts';
import { mirrorSequence } from '../edit/mirrorSequence.ts';
import { poseLimbs } from '../edit/posing.ts';
import { poseMatrices } from '../evaluate/kinematics/forward.ts';
import { limbShape } from '../evaluate/kinematics/limbShape.ts';
import { Poser } from '../evaluate/kinematics/poser.ts';
import { sampleFrame, sampleTime } from '../evaluate/sample.ts';
import { bonesToEnd, limbsOfKind } from '../model/rig/limb.ts';
import { ownerOf, skinPoint } from '../model/rig/skin.ts';
import { channelsOfKind, joints, limbChannels, limbOf } from '../model/rig/structure.ts';
import { fitSpeed } from '../tools/feet/fitSpeed.ts';
import { lockFeet } from '../tools/feet/lockFeet.ts';
import { measureSlip } from '../tools/feet/slip.ts';
import { partnerOf } from '../tools/rigging/limbSetup.ts';
import { takeOfSequence } from '../tools/rigging/reexpress.ts';
import { standRig } from '../tools/rigging/standRig.ts';
import { packGlb, unpackGlb } from './gltf/container.ts';
import { importGltf } from './gltf/import.ts';
import { skinOf } from './gltf/skin.ts';
import { readProject } from './project/read.ts';

const WALK = /walk(ing)?$/i;
const MIXAMO = ['arm: LeftArm LeftForeArm LeftHand', 'leg: LeftUpLeg LeftLeg LeftFoot'];
const BANDAI = ['arm: UpperArm_L LowerArm_L Hand_L', 'leg: UpperLeg_L LowerLeg_L Foot_L'];

/** Model-labelled, from the files' bones and drawings of their skins: the left and centre limbs, and the hips' height in m. */
// biome-ignore format: a table
const READINGS = {
  'rigs/robot.glb': [1.56, 'arm: UpperArm.L LowerArm.L', 'leg: UpperLeg.L LowerLeg.L Foot.L'],
  'rigs/bunny.glb': [0.53, 'arm: UpperArm.L LowerArm.L Fist.L', 'leg: UpperLeg.L LowerLeg.L Foot.L'],
  'rigs/kenney.glb': [0.2, 'arm: arm-left', 'leg: leg-left'],
  'rigs/godot_player.glb': [0.68, 'arm: r-arm r-forearm', 'leg: r-thigh r-leg r-foot'],
  'rigs/zombie.glb': [0.93, 'arm: upperarm_l lowerarm_l hand_l', 'leg: thigh_l calf_l foot_l'],
  'rigs/wolf.glb': [1.45, 'leg: FrontUpperLeg.L FrontLowerLeg.L IKFrontLeg.L', 'leg: BackLeg.L BackUpperLeg.L BackLowerLeg.L IKBackLeg.L', 'tail: Tail1 Tail2 Tail3 Tail4 Tail5 Tail6 Tail7 Tail8'],
  'rigs/bird.glb': [0.44, 'leg: UpperLeg_L LowerLeg_L AnkleLeg_L Foot_L', 'wing: wing_1_L wing_2_L wing_3_L wing_4_L wing_5_L wing_tip_L', 'tail: tail_1 tail_2 tail_3 tail_tip'],
  'rigs/spider.glb': [0.13, ...[...'abcd'].map((leg) => `leg: leg_${leg}_1_l leg_${leg}_2_l leg_${leg}_3_l leg_${leg}_tip_l`), 'tail: tail_1 tail_2 tail_3 tail_tip'],
  'rigs/kaiju.glb': [0.99, 'arm: Front_Leg_Upper_L Front_Leg_Lower_L Hand_L', 'leg: Back_Leg_Upper_L Back_Leg_Lower_L Back_Leg_Ankle_L Back_Leg_Foot_L', 'tail: Tail_Base Tail_Mid Tail_Mid.001 Tail_Mid.002 Tail_Mid.003 Tail_Tip'],
  'cases/giant.glb': [9.3, ...MIXAMO],
  'cases/mirrored_arm.glb': [0.93, ...MIXAMO],
  'cases/skinless_clip.glb': [0.93, ...MIXAMO],
  'mocap/bandai_run.bvh': [0.88, ...BANDAI],
  'mocap/bandai_walk_back.bvh': [0.88, ...BANDAI],
  'mocap/pymo_walk.bvh': [0.86, ...MIXAMO],
};

/** Importing every clip of every file would take most of the time. */
function importWithWalk(path) {
  if (!path.endsWith('.glb')) return referenceImport(path);
  const asset = unpackGlb(referenceBytes(path));
  asset.json.animations = asset.json.animations.filter(({ name }, index) => index === 0 || WALK.test(name));
  return importGltf(packGlb(asset), 'model.glb');
}

const imports = new Map();
const imported = (path) =>
  (imports.get(path) ?? imports.set(path, importWithWalk(path)).get(path)).then(({ sequences }) => sequences);
const walkOf = async (path) => (await imported(path)).find(({ name }) => WALK.test(name));
const limbsOf = (rig, nameOf) =>
  rig.limbs
    .filter(({ side }) => side !== 'right')
    .map((limb) => `${limb.kind}: ${bonesToEnd(limb).map(nameOf).join(' ')}`);

/** How far the skin of the legs goes under the floor, in mm. */
function skinSink(sequence) {
  const { rig, duration } = sequence;
  const skin = skinOf(rig);
  const vertices = range(skin.count).filter((vertex) => limbOf(rig, ownerOf(skin, vertex))?.kind === 'leg');
  const depths = range(40).map((step) => {
    const matrices = poseMatrices(rig, sampleTime(sequence, (duration * step) / 40));
    return -Math.min(...vertices.map((vertex) => skinPoint(skin, vertex, matrices)[1]));
  });
  return 1000 * Math.max(0, ...depths);
}

describe.skipIf(lacksReferenceData())('real rigs', { timeout: 60_000 }, () => {
  test.each(Object.entries(READINGS))(
    '%s is understood, also with no names, in another order and turned',
    async (path, [hips, ...limbs]) => {
      const sequences = await imported(path);
      const [{ rig }] = sequences;
      expect(limbsOf(rig, (bone) => rig.bones[bone].name)).toEqual(limbs);
      expect(rig.doubts).toBeUndefined();
      for (const axis of [UP, FORWARD])
        expect(distance(rotate(invert(rig.stage.rotation), axis), axis)).toBeLessThan(1e-6);
      expect(Math.abs(new Poser(rig).origin(limbsOfKind(rig, 'leg')[0].bones[0])[1] / hips - 1)).toBeLessThan(0.03);

      const bare = { ...rig, limbs: [], channels: [], stage: { rotation: IDENTITY, metresPerUnit: 1, offset: ZERO } };
      const figure = { bare, joints: joints(rig), skin: skinOf(rig), takes: sequences.slice(0, 1).map(takeOfSequence) };
      for (const changes of [
        ['nameless', 'reordered', 'askew', 'rescaled'],
        ['aPose', 'shuffled', 'still', 'backward', 'zUp'],
      ]) {
        const { figure: changed, sources } = variantOf(figure, rig, changes);
        const other = standRig(changed).rig;
        expect(limbsOf(other, (bone) => rig.bones[sources[bone]].name)).toEqual(limbs);
        expect(other.doubts).toBeUndefined();
      }
    },
  );

  test.each(['robot', 'kenney', 'wolf', 'spider'])(
    'the %s has its feet locked by its legs, on the skin',
    async (name) => {
      const walk = await walkOf(`rigs/${name}.glb`);
      const locked = lockFeet(fitSpeed(walk));
      expect(measureSlip(walk).slip).toBeGreaterThan(100);
      expect(measureSlip(locked).drift).toBeLessThan(10);
      expect(skinSink(locked)).toBeLessThan(5);
      const [before, after] = [walk, locked].map((sequence) => new Poser(walk.rig, sampleFrame(sequence, 0)));
      for (const channel of limbsOfKind(walk.rig, 'arm').flatMap((arm) => limbChannels(walk.rig, arm))) {
        expect(after.values[channel]).toBeCloseTo(before.values[channel], -1);
      }
    },
  );

  test.each([
    'rigs/wolf.glb',
    'rigs/kaiju.glb',
    'rigs/godot_player.glb',
    'cases/mirrored_arm.glb',
    'mocap/bandai_run.bvh',
  ])('%s mirrors', async (path) => {
    const sequence = (await walkOf(path)) ?? (await imported(path))[0];
    const { rig } = sequence;
    const [plain, mirrored] = [sequence, mirrorSequence(sequence)].map((each) => new Poser(rig, sampleFrame(each, 5)));
    for (const limb of rig.limbs) {
      const [x, y, z] = plain.point(limb.tip);
      expect(distance(mirrored.point((partnerOf(rig, limb) ?? limb).tip), [-x, y, z])).toBeLessThan(
        0.01 * limbShape(rig, limb).reach,
      );
    }
  });

  test('a model whose nodes are posed rests as its skin was bound, on the floor of its clips', async () => {
    const [{ rig }] = await imported('rigs/robot.glb');
    const rest = new Poser(rig);
    for (const arm of limbsOfKind(rig, 'arm')) expect(Math.abs(rest.point(arm.tip)[0])).toBeGreaterThan(2.5);
    expect(rig.stage.offset[1]).toBeCloseTo(0, 3);
  });

  test('an IK foot and its leg stay together, whichever is posed', async () => {
    const walk = await walkOf('rigs/robot.glb');
    const { rig } = walk;
    const [leg] = limbsOfKind(rig, 'leg');
    const start = new Poser(rig, sampleFrame(walk, 0));
    for (const [bone, kind, change] of [
      [leg.bones[0], 'rotate', 30 * COUNTS_PER_DEGREE],
      [leg.end, 'move', 2000],
    ]) {
      const [channel] = channelsOfKind(rig, bone, kind);
      const posed = new Poser(
        rig,
        sampleFrame(
          poseLimbs(walk, { layer: null, frame: 0 }, new Map([[channel, start.values[channel] + change]])),
          0,
        ),
      );
      expect(distance(posed.origin(leg.end), start.origin(leg.end))).toBeGreaterThan(0.1);
      expect(distance(posed.origin(leg.end), posed.point(leg.tip))).toBeLessThan(
        distance(start.origin(leg.end), start.point(leg.tip)) + 0.002,
      );
    }
  });

  test('a stored project has its guessed soles fitted, and so shows its sink', () => {
    const { sequences } = readProject(referenceBytes('released/b0d501c/locked_mocap.manikin'), 'locked_mocap.manikin');
    const locked = sequences.find(({ name }) => name.endsWith('on CesiumMan'));
    expect(locked.rig.doubts).toBeUndefined();
    expect(skinSink(locked)).toBeGreaterThan(50);
    expect(Math.abs(measureSlip(locked).sink - skinSink(locked))).toBeLessThan(3);
  });
});
