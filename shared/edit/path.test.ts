import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sequenceFaults } from '../../testing/sequenceFaults.ts';
import { distanceBetween, moved, ORIGIN, steadyMove, velocityOf } from '../base/math/placement.ts';
import { range, TURN } from '../base/math/scalar.ts';
import { rotLosses } from '../evaluate/manedit/fromSequence.ts';
import { placementAt, placementAtFrame, travelBetween } from '../evaluate/path.ts';
import { readProject } from '../formats/project/read.ts';
import { writeProject } from '../formats/project/write.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { FULL_RIG } from '../model/rig/full.ts';
import { createSequence } from '../model/sequence/create.ts';
import { hasPathKeys, pathChannels } from '../model/sequence/path.ts';
import { addCustomChannel } from './customChannels.ts';
import { fitDuration, resampleAtRate } from './frameRate.ts';
import { copySelectedKeys, mirrorCopiedKeys, pasteKeys } from './keyClipboard.ts';
import { selectKeys } from './keySelection.ts';
import { mirrorSequence } from './mirrorSequence.ts';
import { keyPlacement, pathKeyFrames, placementsOf, scalePath, setPathEnd, withoutPath, withPath } from './path.ts';
import { setValues } from './pose.ts';
import { addSequences } from './project.ts';
import { setDuration, setType } from './properties.ts';
import { resample, subdivide } from './resample.ts';
import { reverseSequence } from './reverse.ts';
import { shiftLoopStart } from './shift.ts';

const QUARTER = Math.PI / 2;

const blank = (type, fields = {}, rig = FULL_RIG) =>
  createSequence(rig, { name: 'Path', type, frameCount: type === 'once' ? 21 : 20, duration: 1000, ...fields });

/** Steady in all three ways, and keyed as well. */
const winding = (type) =>
  keyPlacement(blank(type, { speed: 900, sideways: -300, turnRate: 9000 }), 10, { x: 0.4, z: 0.2, heading: 0.8 });

function expectAt(found, wanted, metres = 0.001) {
  expect(distanceBetween(found, wanted)).toBeLessThan(metres);
  expect(found.heading).toBeCloseTo(wanted.heading, 2);
}

describe('placements', () => {
  test('a speed goes straight ahead, and stops with a sequence that plays once', () => {
    expectAt(placementAt(blank('cycle', { speed: 1200 }), 2500), { x: 0, z: 3, heading: 0 }, 1e-9);
    expectAt(placementAt(blank('once', { speed: 1200 }), 2500), { x: 0, z: 1.2, heading: 0 }, 1e-9);
  });

  test('a turning cycle walks a circle, to its left', () => {
    const circling = blank('cycle', { speed: 1571, turnRate: TURN / 4 });
    expectAt(placementAt(circling, 1000), { x: 1, z: 1, heading: QUARTER });
    expectAt(placementAt(circling, 2000), { x: 2, z: 0, heading: 2 * QUARTER });
    expectAt(placementAt(circling, 4000), { ...ORIGIN, heading: 4 * QUARTER });
  });

  test('every lap makes the same move, with no jump at the seam', () => {
    const loop = winding('cycle');
    expectAt(travelBetween(loop, 3250, 3900), travelBetween(loop, 250, 900), 1e-9);
    expectAt(travelBetween(loop, 1999.99, 2000.01), ORIGIN, 1e-4);
    expectAt(moved(placementAt(loop, -400), travelBetween(loop, 600, 1000)), ORIGIN, 1e-9);
  });

  test('the velocity of a move makes that move', () => {
    const part = (most) => fc.double({ min: -most, max: most, noNaN: true });
    fc.assert(
      fc.property(fc.record({ x: part(5), z: part(5), heading: part(5.5) }), (move) =>
        expectAt(steadyMove(velocityOf(move, 1.7), 1.7), move, 1e-8),
      ),
    );
  });
});

describe('keying', () => {
  test('a first key leaves the start where it was, and keys only what changed', () => {
    const step = keyPlacement(blank('once'), 12, { x: 0.5, z: 0, heading: QUARTER });
    expectAt(placementAtFrame(step, 0), ORIGIN, 1e-9);
    expectAt(placementAtFrame(step, 20), { x: 0.5, z: 0, heading: QUARTER }, 1e-9);
    expect(pathKeyFrames(step)).toEqual([0, 12]);
    expect(pathChannels(FULL_RIG).map((channel) => step.tracks[channel].keyCount)).toEqual([2, 0, 2]);
  });

  test('a key puts the figure where it was asked, over any steady travel', () => {
    expectAt(placementAtFrame(winding('cycle'), 10), { x: 0.4, z: 0.2, heading: 0.8 });
  });

  test("moving a lap's end sets the steady travel", () => {
    const end = { x: 0.7, z: -0.2, heading: -0.5 };
    expectAt(placementAt(setPathEnd(winding('cycle'), end), 1000), end);
  });

  test.each(['once', 'cycle'])('a %s path made from placements passes through them with few keys', (type) => {
    const wanted = placementsOf(subdivide(winding(type), 5));
    const made = withPath(withoutPath(subdivide(blank(type), 5)), wanted);
    for (const [frame, placement] of placementsOf(made).entries()) expectAt(placement, wanted[frame]);
    expect(pathKeyFrames(made).length).toBeLessThan(40);
    expect(sequenceFaults(made)).toEqual([]);
  });

  test('placements on a line become a plain speed', () => {
    const made = withPath(blank('once'), placementsOf(blank('once', { speed: 1234 })));
    expect([made.speed, made.sideways, made.turnRate, hasPathKeys(made)]).toEqual([1234, 0, 0, false]);
  });

  test('a loop that spins right round as it goes still gets there', () => {
    const wanted = range(21).map((frame) => ({ x: 0, z: frame / 20, heading: (4 * QUARTER * frame) / 20 }));
    const made = withPath(blank('cycle'), wanted);
    expectAt(placementAtFrame(made, 15), wanted[15]);
    expect(placementAt(made, 3000).z).toBeCloseTo(3, 2);
  });
});

describe.each(['once', 'cycle'])('edits carry a %s path', (type) => {
  const sequence = winding(type);
  const times = [0, 130, 500, 870, 1000];

  test('mirror', () => {
    for (const time of times) {
      const { x, z, heading } = placementAt(sequence, time);
      expectAt(placementAt(mirrorSequence(sequence), time), { x: -x, z, heading: -heading }, 1e-9);
    }
    expect(mirrorSequence(mirrorSequence(sequence))).toEqual(sequence);
  });

  test('reverse', () => {
    for (const time of times)
      expectAt(travelBetween(reverseSequence(sequence), 0, time), travelBetween(sequence, 1000, 1000 - time));
  });

  test('another duration, frame count or rate', () => {
    const retimed = [
      setDuration(sequence, 1700),
      resample(sequence, 57),
      resampleAtRate(setDuration(sequence, 1010), 60),
    ];
    for (const each of retimed)
      for (const time of times)
        expectAt(placementAt(each, (time * each.duration) / 1000), placementAt(sequence, time), 0.004);
    expect(retimed[2].duration * 0.06).toBeCloseTo(61, 9);
    expect(fitDuration(setDuration(sequence, 1010), 30)).toMatchObject({
      duration: 1000,
      frameCount: sequence.frameCount,
    });
  });

  test('another size', () => {
    const { x, z, heading } = placementAt(sequence, 700);
    expectAt(placementAt(scalePath(sequence, 2.5), 700), { x: 2.5 * x, z: 2.5 * z, heading });
  });

  test('saving, beside a custom track', () => {
    const custom = addCustomChannel(sequence, { name: 'Grip', kind: 'float' });
    const project = addSequences(EMPTY_PROJECT, [setValues(custom, 3, new Map([[custom.tracks.length - 1, 7]]))]);
    expect(readProject(writeProject(project), 'path.manikin')).toEqual(project);
  });
});

test('a loop that starts elsewhere goes the same way', () => {
  const loop = winding('cycle');
  expectAt(travelBetween(shiftLoopStart(loop, 7), 100, 1600), travelBetween(loop, 450, 1950));
});

test('a keyed step that becomes a cycle takes that step on every lap', () => {
  const loop = setType(keyPlacement(blank('once'), 12, { x: 0.5, z: 0, heading: 0 }), 'cycle');
  expectAt(placementAt(loop, 4000), { x: 2, z: 0, heading: 0 }, 0.003);
  expectAt(placementAtFrame(loop, 16), { x: 0.5, z: 0, heading: 0 });
});

test('keys pasted mirrored go the other way', () => {
  const step = keyPlacement(blank('once'), 12, { x: 0.5, z: 0.3, heading: 1 });
  const copied = mirrorCopiedKeys(copySelectedKeys(step, selectKeys(pathChannels(FULL_RIG), 12))!);
  expectAt(placementAtFrame(pasteKeys(blank('once'), copied, 5).sequence, 5), { x: -0.5, z: 0.3, heading: -1 });
});

test('a .ROT keeps its speed when its duration changes, and says what it cannot hold of a path', () => {
  const walk = blank('cycle', { speed: 1200 }, CLASSIC_RIG);
  expect(setDuration(walk, 500).speed).toBe(1200);
  expect(rotLosses(walk)).toEqual([]);
  const wandering = keyPlacement({ ...walk, sideways: 1, turnRate: 1 }, 4, { ...ORIGIN, x: 1 });
  expect(rotLosses(wandering).join(' ')).toMatch(/sideways.*turn rate.*keys of its path/);
});
