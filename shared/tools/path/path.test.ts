import { describe, expect, test } from 'vitest';
import { capturedFrom, walkAlong } from '../../../testing/madeUpWalks.ts';
import { lacksReferenceData, referenceBytes } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { worldGap } from '../../../testing/worldMotion.ts';
import { distanceBetween, moved } from '../../base/math/placement.ts';
import { COUNTS_PER_DEGREE, range } from '../../base/math/scalar.ts';
import { placementsOf, withoutPath } from '../../edit/path.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { placementAt, travelBetween } from '../../evaluate/path.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { readProject } from '../../formats/project/read.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import { fitSpeed } from '../feet/fitSpeed.ts';
import { footprintsOf } from '../feet/footprints.ts';
import { measureSlip } from '../feet/slip.ts';
import { makeLoop } from '../loop/makeLoop.ts';
import { extractPath } from './extractPath.ts';

const DEGREE = Math.PI / 180;
const WALKS = {
  straight: walkAlong({}),
  aside: walkAlong({ sideways: 180 }),
  turning: walkAlong({ turnRate: Math.round(25 * COUNTS_PER_DEGREE) }),
};
const ELSEWHERE = { x: 2, z: -1, heading: 130 * DEGREE };

function hipsAcross(sequence) {
  const poser = new Poser(sequence.rig);
  return range(sequence.frameCount).map((frame) => poser.load(sampleFrame(sequence, frame)).origin(sequence.rig.body));
}

describe.each(Object.entries(WALKS))('a walk that goes %s', (_, walk) => {
  const take = capturedFrom(walk, ELSEWHERE);

  test('is locked to its path, and slides without it', () => {
    expect(measureSlip(walk).slip).toBeLessThan(10);
    expect(measureSlip(withoutPath(walk)).slip).toBeGreaterThan(400);
    if (walk !== WALKS.straight) expect(measureSlip({ ...walk, sideways: 0, turnRate: 0 }).slip).toBeGreaterThan(30);
  });

  test('gets its travel back from Fit speed', () => {
    const fitted = fitSpeed(withoutPath(walk));
    expect(Math.abs(fitted.speed - walk.speed)).toBeLessThan(10);
    expect(Math.abs(fitted.sideways - walk.sideways)).toBeLessThan(10);
    expect(Math.abs(fitted.turnRate - walk.turnRate)).toBeLessThan(COUNTS_PER_DEGREE);
  });

  test('leaves footprints beside its path', () => {
    for (const { centre, time } of footprintsOf(walk))
      expect(distanceBetween({ x: centre[0], z: centre[2], heading: 0 }, placementAt(walk, time + 300))).toBeLessThan(
        0.3,
      );
  });

  test('has its path extracted from a capture, with the sway left on the hips', () => {
    const extracted = extractPath(take);
    // A mannequin stores its moves in whole mm.
    expect(worldGap(take, extracted)).toBeLessThan(1.5);
    expect(sequenceFaults(extracted)).toEqual([]);
    for (const share of [0, 0.3, 0.5, 1]) {
      const [found, meant] = [
        placementAt(extracted, share * take.duration),
        moved(ELSEWHERE, placementAt(walk, share * take.duration)),
      ];
      expect(distanceBetween(found, meant)).toBeLessThan(0.06);
      expect(Math.abs(found.heading - meant.heading)).toBeLessThan(10 * DEGREE);
    }
    const across = hipsAcross(extracted).map(([x]) => x);
    expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(0.02);
    expect(extractPath(extracted) === extracted).toBe(true);
  });

  test.each([
    ['as captured', take],
    ['once extracted', extractPath(take)],
  ])('is looped %s into a steady lap that keeps its feet', (_, source) => {
    const loop = makeLoop(source, { span: { start: 20, end: 56 }, frameRate: 30 });
    expect(hasPathKeys(loop)).toBe(false);
    const [found, meant] = [loop, walk].map((each) => travelBetween(each, 0, each.duration));
    expect(Math.hypot(found.x, found.z)).toBeCloseTo(Math.hypot(meant.x, meant.z), 1);
    expect(found.heading).toBeCloseTo(meant.heading, 2);
    expect(measureSlip(loop).drift).toBeLessThan(measureSlip(take).drift + 3);
  });
});

test('a walk on the spot has nothing to extract', () => {
  expect(extractPath(WALKS.straight) === WALKS.straight).toBe(true);
});

describe.skipIf(lacksReferenceData())('real motion', () => {
  const named = (sequences, name) => sequences.find((each) => each.name === name);
  const net = (sequence) => travelBetween(extractPath(sequence), 0, sequence.duration);

  test('a turn is its 90°, a lunge its 1.5 m, and a crouch or a swing nothing', () => {
    const { sequences } = readProject(referenceBytes('released/b0d501c/action_set.manikin'), 'action_set.manikin');
    expect(net(named(sequences, 'Turn90')).heading / DEGREE).toBeCloseTo(90, 0);
    expect(net(named(sequences, 'Sword_Attack_RM')).z).toBeCloseTo(1.5, 1);
    for (const still of ['Crouch', 'Swing', 'Idle_Loop', 'Jump_Land'].map((name) => named(sequences, name)))
      expect(extractPath(still) === still).toBe(true);
    const drive = named(sequences, 'Drive');
    expect(worldGap(drive, extractPath(drive))).toBeLessThan(1);
  });

  test("MANEDIT's kneel stays, and its turn turns", () => {
    expect(placementsOf(extractPath(referenceSequence('KNEEL.ROT'))).every(({ x, z }) => x === 0 && z === 0)).toBe(
      true,
    );
    expect(net(referenceSequence('TURNLEFT.ROT')).heading / DEGREE).toBeCloseTo(91, 0);
  });

  test('a captured strafe loops sideways, and a walk along −Z forward', async () => {
    const [strafe, back] = await Promise.all(
      ['strafe', 'head180'].map(async (name) => makeLoop((await referenceImport(`cases/${name}.bvh`)).sequences[0])),
    );
    expect(Math.abs(strafe.sideways)).toBeGreaterThan(900);
    expect([strafe.speed, strafe.turnRate]).toEqual([0, 0]);
    expect(back.speed).toBeGreaterThan(900);
    expect([back.sideways, back.turnRate]).toEqual([0, 0]);
  });
});
