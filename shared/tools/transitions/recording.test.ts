import { describe, expect, test } from 'vitest';
import { classicProject } from '../../../testing/classic/project.ts';
import { madeUpRig } from '../../../testing/madeUpRig.ts';
import { pathGraph, withPathKeys } from '../../../testing/pathGraph.ts';
import { loadGlb, placeOf, playerOf } from '../../../testing/playExports.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { distanceBetween, ORIGIN } from '../../base/math/placement.ts';
import { headingOf } from '../../base/math/quaternion.ts';
import { nearestTurn, TURN } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { addSequences, editSequence } from '../../edit/project.ts';
import { evaluate } from '../../evaluate/evaluate.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { placementAt } from '../../evaluate/path.ts';
import { exportProject } from '../../formats/exportProject.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../../model/project/exportSettings.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { figureBone } from '../../model/rig/figure.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { hasPlainPath } from '../../model/sequence/path.ts';
import { PLANTED_HEIGHT } from '../feet/contacts.ts';
import { SLIP_TARGET } from '../feet/slip.ts';
import { Drive } from './drive.ts';
import { figureAt } from './figure.ts';
import { bakeRecording } from './recording.ts';

/** Records a drive that asks for each sequence in turn for so many steps of 23 ms, and keeps what each step showed. */
function record(project, requests, steps, frameRate = 30) {
  const drive = new Drive(project, project.sequences[0]);
  const [driver] = drive.drivers;
  const seen = [];
  drive.startRecording(frameRate);
  for (const name of requests) {
    driver.request(name);
    for (let step = 0; step < steps; step++) {
      drive.update(0.023);
      const { placement, status } = driver;
      seen.push({
        time: 23 * (seen.length + 1),
        placement,
        status,
        figure: figureAt(drive.rig, drive.matrices(), placement),
      });
    }
  }
  drive.update(0.05);
  return { seen, baked: bakeRecording(drive.stopRecording(), 'Drive') };
}

function figureOf(sequence, time) {
  const { values, placement } = evaluate(sequence, time);
  return figureAt(sequence.rig, poseMatrices(sequence.rig, values), placement);
}

describe.each([FULL_RIG, madeUpRig(12)])('a strafe, a circle and a lunge, recorded on $name', (rig) => {
  const { seen, baked } = record(pathGraph(rig), ['Circle', 'Lunge', 'Strafe', 'Strafe'], 60);

  test('bake to the path that was driven', () => {
    expect([sequenceFaults(baked), placementAt(baked, 0)]).toEqual([[], ORIGIN]);
    expect(distanceBetween(seen.at(-1).placement, ORIGIN)).toBeGreaterThan(1);
    for (const { time, placement } of seen) {
      expect(distanceBetween(placementAt(baked, time), placement)).toBeLessThan(0.003);
      expect(placementAt(baked, time).heading).toBeCloseTo(placement.heading, 2);
    }
  });

  test('bake to the poses that were shown, in the same places', () => {
    // These steps fall on recorded frames.
    for (const { time, figure } of seen.filter((each) => each.time % 50 === 0)) {
      const { joints } = figureOf(baked, time);
      expect(Math.max(...joints.map((joint, bone) => distance(joint, figure.joints[bone])))).toBeLessThan(0.001);
    }
  });
});

describe("the sample project's idle, walk and run, recorded", () => {
  const { seen, baked } = record(classicProject(), ['Idle', 'Walk', 'Run', 'Idle', 'Idle'], 65);

  test('stand still while they idle', () => {
    expect([baked.speed, placementAt(baked, 1400)]).toEqual([0, ORIGIN]);
    const [stopped, end] = [1400, 0].map((before) => placementAt(baked, baked.duration - before));
    expect([end.z > 5, distanceBetween(stopped, end)]).toEqual([true, expect.closeTo(0, 3)]);
  });

  test('keep planted feet where they were', () => {
    const misses = seen.flatMap(({ time, figure }) => {
      const points = figureOf(baked, time).soles.flat();
      return figure.soles
        .flat()
        .flatMap((point, at) => (point[1] <= PLANTED_HEIGHT ? distance(point, points[at]) : []));
    });
    expect(misses.length).toBeGreaterThan(500);
    expect(1000 * Math.max(...misses)).toBeLessThan(SLIP_TARGET);
  });
});

test('three.js moves the exported root of a drive that turns and steps aside as the driver went', async () => {
  const steered = [
    ['s2', (walk) => ({ ...withPathKeys(walk, { 0: [20, 0, 0], 20: [-20, 0, 4] }), turnRate: TURN / 6 })],
    ['s3', (run) => ({ ...run, sideways: -800 })],
  ].reduce((project, [id, change]) => editSequence(project, id, change), classicProject());
  const { seen, baked } = record(steered, ['Walk', 'Run', 'Idle'], 70);
  const settings = { ...DEFAULT_EXPORT_SETTINGS, format: 'glb', rootMotion: true } as const;
  const { files } = await exportProject(addSequences(EMPTY_PROJECT, [baked]), settings, { baseName: 'drive' });
  const { scene, animations } = await loadGlb(files[0].bytes);
  const [play, root] = [playerOf(scene, animations[0]), scene.getObjectByName('Root')];
  expect(seen.at(-1).placement.heading).toBeGreaterThan(1);
  for (const { time, placement, figure } of seen) {
    play(time);
    expect(distance(placeOf(root), [placement.x, 0, placement.z])).toBeLessThan(0.004);
    expect(nearestTurn(headingOf(root.quaternion.toArray()), placement.heading)).toBeCloseTo(placement.heading, 2);
    expect(distance(placeOf(scene.getObjectByName('pelvis')), figure.joints[figureBone('pelvis')])).toBeLessThan(0.005);
  }
});

test.each([
  [24, 72],
  [30, 60],
  [50, 50],
])('at %d frames a second a recording has %d, and lasts whole frames', (frameRate, rate) => {
  const { baked } = record(pathGraph(), ['Strafe'], 10, frameRate);
  const frames = (baked.duration * frameRate) / 1000;
  expect([frames, (1000 * (baked.frameCount - 1)) / baked.duration]).toEqual(
    [Math.round(frames), rate].map((each) => expect.closeTo(each, 9)),
  );
  expect([baked.sideways, hasPlainPath({ ...baked, sideways: 0 })]).toEqual([900, true]);
});

test('less than a frame is no recording', () => {
  const project = pathGraph();
  const drive = new Drive(project, project.sequences[0]);
  drive.startRecording(30);
  drive.update(0.03);
  expect(drive.stopRecording()).toBeNull();
});
