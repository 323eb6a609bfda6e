import { describe, expect, test } from 'vitest';
import { keyedByName, standing } from '../../testing/heldFigures.ts';
import { loadGlb, placeOf, playerOf } from '../../testing/playExports.ts';
import { lacksReferenceData, referenceBytes } from '../../testing/referenceData.ts';
import { placedPoint } from '../base/math/placement.ts';
import { angleBetween } from '../base/math/quaternion.ts';
import { range } from '../base/math/scalar.ts';
import { distance } from '../base/math/vector.ts';
import { heldPlace, heldPose, holdTarget } from '../evaluate/holds.ts';
import { holdAtFrame } from '../evaluate/holdTimes.ts';
import { placementAtFrame } from '../evaluate/path.ts';
import { propPlace, propTip } from '../evaluate/props.ts';
import { exportProject } from '../formats/exportProject.ts';
import { readProject } from '../formats/project/read.ts';
import { writeProject } from '../formats/project/write.ts';
import { readPropModel } from '../formats/props/readModel.ts';
import { shapeModel } from '../formats/props/shapes.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../model/project/exportSettings.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { FULL_RIG } from '../model/rig/full.ts';
import { HUMAN_RIG } from '../model/rig/human.ts';
import { humanBone } from '../model/rig/humanSkeleton.ts';
import { frameToTime } from '../model/sequence/time.ts';
import { retarget } from '../tools/retarget/retarget.ts';
import { mirrorSequence } from './mirrorSequence.ts';
import { addSequences } from './project.ts';
import { gripWithOtherHand } from './propGrips.ts';
import { addProp, moveProp, passProp, removeProp } from './props.ts';
import { resample } from './resample.ts';

const [RIGHT_HAND, LEFT_HAND] = ['RightHand', 'LeftHand'].map(humanBone);
const swing = keyedByName(standing(HUMAN_RIG, { type: 'once', frameCount: 21, duration: 1000 }), {
  'RightUpperArm Rotate Y': { 0: 100, 10: 110, 20: 95 },
  'RightUpperArm Rotate Z': { 0: -40, 10: 10, 20: 50 },
  'RightLowerArm Rotate Y': { 0: 70, 10: 20, 20: 35 },
  'Spine Rotate Y': { 0: -25, 20: 30 },
});
const armed = addProp(swing, shapeModel('Sword'), RIGHT_HAND);
const moments = range(81).map((step) => step / 4);
const projectOf = (sequence) => addSequences(EMPTY_PROJECT, [sequence]);

/** In metres: the furthest that the second hand gets from its grip. */
function worstGrip(sequence) {
  const last = sequence.frameCount - 1;
  const misses = range(8 * last + 1).map((step) => {
    const poser = heldPose(sequence, step / 8);
    const target = holdTarget(sequence, poser, holdAtFrame(sequence, 0, step / 8));
    return distance(target.position, heldPlace(poser, sequence.holds[0]));
  });
  return Math.max(...misses);
}

describe('a prop', () => {
  test('stays in the fist that carries it', () => {
    const gaps = moments.map((at) =>
      distance(propPlace(armed, 0, at).position, heldPose(armed, at).origin(RIGHT_HAND)),
    );
    expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThan(1e-6);
    expect(distance(propTip(armed, 0, 0), propTip(armed, 0, 20))).toBeGreaterThan(0.5);
  });

  test('has both hands within 5 mm of their grips at all times, also when resampled, mirrored or retargeted', () => {
    const both = gripWithOtherHand(armed, { index: 0, frame: 0 });
    for (const each of [both, resample(both, 8), mirrorSequence(both), retarget(both, FULL_RIG)])
      expect(worstGrip(each)).toBeLessThan(0.005);
    expect(mirrorSequence(both).props[0].bone).toBe(LEFT_HAND);
    expect(removeProp(both, 0).holds).toEqual([]);
  });

  test('is passed on without a jump, and lies still on the ground while the figure walks away', () => {
    const passed = passProp(
      passProp({ ...armed, speed: 1000 }, { index: 0, frame: 6 }, LEFT_HAND),
      { index: 0, frame: 12 },
      null,
    );
    for (const frame of [6, 12]) {
      const [before, after] = [frame, frame + 1e-4].map((at) => propPlace(passed, 0, at));
      expect(distance(before.position, after.position)).toBeLessThan(1e-4);
      expect(angleBetween(before.rotation, after.rotation)).toBeLessThan(1e-3);
    }
    const inWorld = (frame) => placedPoint(placementAtFrame(passed, frame), propTip(passed, 0, frame));
    expect(distance(inWorld(13), inWorld(20))).toBeLessThan(1e-6);
  });

  test('has an offset that can be keyed', () => {
    const still = moveProp(armed, { index: 0, frame: 0, keys: true }, [0, 0.001, 0]);
    const keyed = moveProp(still, { index: 0, frame: 10, keys: true }, [0, 0.2, 0]);
    const rise = (frame) => propPlace(keyed, 0, frame).position[1] - propPlace(still, 0, frame).position[1];
    expect(rise(0)).toBeCloseTo(0, 3);
    expect(rise(10)).toBeCloseTo(0.2, 3);
  });

  test('is saved and reopened whole', () => {
    const project = projectOf(passProp(gripWithOtherHand(armed, { index: 0, frame: 0 }), { index: 0, frame: 9 }, null));
    const [reopened] = readProject(writeProject(project), 'a.manikin').sequences;
    expect(reopened.props).toEqual(project.sequences[0].props);
    expect(propTip(reopened, 0, 15)).toEqual(propTip(project.sequences[0], 0, 15));
  });

  test('plays in three.js as it does here, unless the export leaves it out', async () => {
    const passed = passProp(armed, { index: 0, frame: 14 }, null);
    const exported = async (settings) => {
      const wanted = { ...DEFAULT_EXPORT_SETTINGS, format: 'glb', ...settings };
      return loadGlb((await exportProject(projectOf(passed), wanted, { baseName: 'a' })).files[0].bytes);
    };
    const { scene, animations } = await exported({});
    const play = playerOf(scene, animations[0]);
    for (const frame of moments) {
      play(frameToTime(passed, frame));
      expect(distance(placeOf(scene.getObjectByName('Sword')), propPlace(passed, 0, frame).position)).toBeLessThan(
        0.003,
      );
    }
    expect((await exported({ withoutProps: true })).scene.getObjectByName('Sword')).toBeUndefined();
  });

  test.skipIf(lacksReferenceData())('is read from a file, with its blade pointing out of the fist', async () => {
    const { model } = await readPropModel(referenceBytes('cases/sword.glb'), 'sword.glb');
    expect(model.name).toBe('sword');
    expect(model.max[2]).toBeGreaterThan(3 * Math.max(model.max[0], model.max[1], -model.min[2]));
    await expect(readPropModel(new Uint8Array(40), 'junk.glb')).rejects.toThrow('junk.glb');
  });
});
