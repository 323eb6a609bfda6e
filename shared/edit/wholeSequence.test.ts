import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arbitrarySequence } from '../../testing/arbitrarySequences.ts';
import { customKeys, withSteadyTracks } from '../../testing/customTracks.ts';
import { fullyKeyed, keyValues, linkedCycle, oneTrack } from '../../testing/keyedSequences.ts';
import { madeUpRig } from '../../testing/madeUpRig.ts';
import { pathGraph } from '../../testing/pathGraph.ts';
import { transformPoint } from '../base/math/matrix.ts';
import { COUNTS_PER_DEGREE, range, TURN } from '../base/math/scalar.ts';
import { ZERO } from '../base/math/vector.ts';
import { poseMatrices } from '../evaluate/kinematics/forward.ts';
import { placementAt } from '../evaluate/path.ts';
import { bakeFrame, sampleFrame } from '../evaluate/sample.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { figureBone } from '../model/rig/figure.ts';
import { channelsByBone, limbChannels } from '../model/rig/structure.ts';
import { keyCountOf, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { intervalCount } from '../model/sequence/time.ts';
import { Curve } from '../model/sequence/track.ts';
import { blendSequences, matchingPhase, takeLimbs } from './combine.ts';
import { selectAllKeys } from './keySelection.ts';
import { moveKeys } from './keys.ts';
import { linkHolds, setLinkOffset } from './link.ts';
import { buildSecondHalf, mirrorSequence } from './mirrorSequence.ts';
import { oppositeLimb } from './opposites.ts';
import { applyEdit } from './project.ts';
import { reduceKeys } from './reduceKeys.ts';
import { reverseSequence } from './reverse.ts';
import { shiftLimbPhase, shiftLoopStart } from './shift.ts';

const creature = madeUpRig();
const [rightArm, rightLeg, leftArm, leftLeg] = range(4);

/** In counts, over every channel and the given frames. */
function worstGap(a: Sequence, b: Sequence, frames: number[], counterpart = (frame: number) => frame) {
  const gaps = frames.flatMap((frame) => {
    const other = sampleFrame(b, counterpart(frame));
    return [...sampleFrame(a, frame)].map((value, channel) => Math.abs(value - other[channel]));
  });
  return Math.max(...gaps);
}

const framesOf = (sequence: Sequence, parts = 1) =>
  range(intervalCount(sequence) * parts + 1).map((step) => step / parts);

describe('mirroring (Blockbench 3100)', () => {
  test('twice is the identity', () => {
    fc.assert(
      fc.property(arbitrarySequence(CLASSIC_RIG), (sequence) => {
        expect(applyEdit(applyEdit(sequence, mirrorSequence), mirrorSequence)).toEqual(sequence);
      }),
      { numRuns: 25 },
    );
  });

  test.each([CLASSIC_RIG, creature])('reflects positions in X on the $name', (rig) => {
    const sequence = fullyKeyed(rig, { frameCount: 4 });
    const [before, after] = [sequence, mirrorSequence(sequence)].map((each) => poseMatrices(rig, bakeFrame(each, 1)));
    for (const [limb, { end }] of rig.limbs.entries()) {
      const [x, y, z] = transformPoint(before, end, ZERO);
      expect(transformPoint(after, rig.limbs[oppositeLimb(rig, limb)].end, ZERO)).toEqual(
        [-x, y, z].map((each) => expect.closeTo(each, 6)),
      );
    }
  });

  test('leaves the weapon, which has no partner, and swaps contacts and parts', () => {
    const sequence = fullyKeyed(CLASSIC_RIG, { frameCount: 4, contacts: [{ limb: rightLeg, start: 0, end: 1 }] });
    const mirrored = mirrorSequence({ ...sequence, parts: ['head', 'rightHand'].map(figureBone) });
    expect(mirrored.parts).toEqual(['head', 'leftHand'].map(figureBone));
    for (const channel of channelsByBone(CLASSIC_RIG)[figureBone('weapon')]) {
      expect(mirrored.tracks[channel]).toBe(sequence.tracks[channel]);
    }
    expect(mirrored.contacts).toEqual([{ limb: leftLeg, start: 0, end: 1 }]);
  });

  test.each([mirrorSequence, reverseSequence])('%o keeps a link at any offset', (edit) => {
    const result = edit(applyEdit(linkedCycle(), (s) => setLinkOffset(s, 3)));
    expect(result.link?.offset).toBe(5);
    expect(linkHolds(result, 'leg')).toBe(true);
  });
});

describe('reversing', () => {
  const backward = (sequence: Sequence) => (frame: number) => intervalCount(sequence) - frame;

  test('shows each frame its counterpart, whatever the curves', () => {
    fc.assert(
      fc.property(arbitrarySequence(creature), (sequence) => {
        const reversed = applyEdit(sequence, reverseSequence);
        expect(worstGap(reversed, sequence, framesOf(sequence), backward(sequence))).toBeLessThan(0.5);
      }),
    );
  });

  test('without steps, it is exact between frames too, and twice is the identity', () => {
    const curves = [Curve.linear, Curve.smooth, Curve.bezier];
    fc.assert(
      fc.property(arbitrarySequence(creature, undefined, curves), (sequence) => {
        const reversed = reverseSequence(sequence);
        expect(worstGap(reversed, sequence, framesOf(sequence, 3), backward(sequence))).toBeLessThan(1e-3);
        expect(reverseSequence(reversed)).toEqual(sequence);
      }),
      { numRuns: 40 },
    );
  });

  test('steps keep their number, and marks, durations and speed turn round', () => {
    const marks = [{ kind: 'marker', name: 'hit', frame: 1 }] as const;
    const fields = {
      type: 'cycle',
      frameCount: 6,
      frameDurations: [1, 2, 3, 4, 5, 6],
      duration: 21,
      speed: 9,
      marks,
    } as const;
    const sequence = oneTrack({ 0: 1, 3: 2 }, fields, Curve.step);
    const reversed = reverseSequence(sequence);
    expect(keyValues(reversed)).toEqual({ 1: 2, 4: 1 });
    expect(reversed).toMatchObject({ frameDurations: [6, 5, 4, 3, 2, 1], speed: -9, marks: [{ frame: 5 }] });
    expect(reverseSequence(reversed)).toEqual(sequence);
  });
});

describe('shifting', () => {
  test('a loop by its length is the identity (Blockbench 2321)', () => {
    fc.assert(
      fc.property(arbitrarySequence(creature, ['cycle', 'split']), fc.nat(20), (loop, start) => {
        const shifted = applyEdit(loop, (s) => shiftLoopStart(s, start));
        expect(worstGap(shifted, loop, framesOf(loop, 2), (frame) => frame + start)).toBeLessThan(1e-6);
        expect(shiftLoopStart(shifted, periodOf(loop) - start)).toEqual(loop);
        expect(shiftLoopStart(loop, loop.frameCount)).toBe(loop);
      }),
      { numRuns: 30 },
    );
  });

  test('a limb moves it and its contacts alone, or with its linked partner', () => {
    const contacts = [rightLeg, leftLeg].map((limb) => ({ limb, start: 5, end: 7 }));
    const free = fullyKeyed(CLASSIC_RIG, { frameCount: 8, contacts });
    const shifted = shiftLimbPhase(free, rightLeg, 2);
    const leg = limbChannels(CLASSIC_RIG, CLASSIC_RIG.limbs[rightLeg]);
    expect(range(27).filter((channel) => shifted.tracks[channel] !== free.tracks[channel])).toEqual(leg);
    expect(keyValues(shifted, leg[0])[1]).toBe(keyValues(free, leg[0])[7]);
    expect(shifted.contacts).toEqual([{ limb: rightLeg, start: 7, end: 1 }, contacts[1]]);
    expect(linkHolds(shiftLimbPhase(linkedCycle(), leftArm, 1), 'arm')).toBe(true);
  });

  test('is refused outside a loop', () => {
    expect(() => shiftLoopStart(oneTrack({}), 1)).toThrow('Only a cycle');
  });
});

test('the second half is built from the first, mirrored; an odd count is offered double', () => {
  const rough = fullyKeyed(creature, { type: 'split', frameCount: 8 });
  const built = buildSecondHalf(rough);
  expect(worstGap(built, rough, range(4))).toBe(0);
  expect(worstGap(built, mirrorSequence(rough), [4, 5, 6, 7], (frame) => frame - 4)).toBe(0);
  expect(() => buildSecondHalf(fullyKeyed(creature, { frameCount: 7 }))).toThrow('14');
});

describe('reducing keys', () => {
  test('stays within the tolerance on frames and between them, with links kept', () => {
    const options = fc.record({ degrees: fc.nat(60), fitCurves: fc.boolean() });
    fc.assert(
      fc.property(arbitrarySequence(creature), options, (sequence, { degrees, fitCurves }) => {
        const tolerance = degrees * COUNTS_PER_DEGREE;
        const reduced = applyEdit(sequence, (s) => reduceKeys(s, { degrees, millimetres: tolerance / 10, fitCurves }));
        expect(worstGap(reduced, sequence, framesOf(sequence, 2))).toBeLessThan(tolerance + 0.5);
        expect(keyCountOf(reduced)).toBeLessThanOrEqual(keyCountOf(sequence));
      }),
    );
  });

  test('leaves a line its ends, a hold one key, and a wave a tenth of them', () => {
    const exact = { degrees: 0, millimetres: 0, fitCurves: false };
    expect(keyValues(reduceKeys(oneTrack({ 0: 0, 1: 10, 2: 20, 5: 50 }), exact))).toEqual({ 0: 0, 5: 50 });
    expect(keyValues(reduceKeys(oneTrack({ 0: 7, 3: 7, 5: 7 }), exact))).toEqual({ 0: 7 });
    const waves = fullyKeyed(creature, { frameCount: 400 });
    const reduced = reduceKeys(waves, { degrees: 0.5, millimetres: 0.2, fitCurves: true });
    expect(keyCountOf(reduced)).toBeLessThan(keyCountOf(waves) / 10);
    expect(worstGap(reduced, waves, range(400))).toBeLessThan(0.5 * COUNTS_PER_DEGREE);
  });
});

describe('two sequences', () => {
  const walk = { ...linkedCycle(8), duration: 1000, speed: 1200 };
  const run = { ...shiftLoopStart(linkedCycle(12), 3), duration: 600, speed: 3000 };

  test('limbs are taken phase for phase, and unlinked if they no longer match', () => {
    const taken = applyEdit(walk, (s) => takeLimbs(s, run, [rightArm]));
    const arm = limbChannels(CLASSIC_RIG, CLASSIC_RIG.limbs[rightArm]);
    expect(range(27).filter((channel) => taken.tracks[channel] !== walk.tracks[channel])).toEqual(arm);
    expect(keyValues(taken, arm[0])[2]).toBe(keyValues(run, arm[0])[3]);
    expect(taken.link).toMatchObject({ arm: false, leg: true });
  });

  test('a blend matches the legs’ phases, and lies between in duration and stride', () => {
    const phase = matchingPhase(walk, run);
    expect(phase).toBe(0.75);
    const blend = blendSequences(walk, run, { amount: 0.5, phase });
    expect(blend).toMatchObject({ duration: 800, frameCount: 16, speed: 1875, link: { arm: true, leg: true } });
    expect(worstGap(blend, walk, [0, 4, 8, 12], (frame) => frame / 2)).toBe(0);
  });

  test('a blend has the events of the nearer sequence at their phase, and the tracks of both', () => {
    const stepping = (sequence, name, frame, effort) => ({
      ...withSteadyTracks(sequence, { effort, [name]: 1 }),
      marks: [{ kind: 'event', name, frame, payload: 0 }],
    });
    const blendAt = (amount) =>
      blendSequences(stepping(walk, 'tap', 2, 100), stepping(run, 'thud', 3, 500), { amount, phase: 0.75 });
    const phases = ({ marks, frameCount }) => marks.map(({ name, frame }) => [name, frame / frameCount]);
    expect(phases(blendAt(0.5))).toEqual([['tap', 0.25]]);
    expect(phases(blendAt(0.75))).toEqual([['thud', 0.5]]);
    expect(customKeys(blendAt(0.75))).toEqual({ effort: ['0:400'], tap: ['0:1'], thud: ['0:1'] });
  });

  test('a blend goes between the two paths, and at either end is that sequence', () => {
    const [strafe, circle] = pathGraph().sequences;
    const halfway = blendSequences(strafe, { ...strafe, sideways: 0, speed: 1500 }, { amount: 0.5, phase: 0 });
    expect([halfway.speed, halfway.sideways, halfway.turnRate]).toEqual([750, 450, 0]);
    expect(blendSequences(strafe, circle, { amount: 0.45, phase: 0, frameRate: 30 }).duration).toBe(700);
    const whole = blendSequences(strafe, circle, { amount: 1, phase: 0 });
    for (const time of [100, 500, 2100]) {
      const wanted = Object.values(placementAt(circle, time)).map((part) => expect.closeTo(part, 2));
      expect(Object.values(placementAt(whole, time))).toEqual(wanted);
    }
  });

  test('a blend does not spin between angles a turn apart', () => {
    const rise = (channel: number) => (CLASSIC_RIG.channels[channel].kind === 'rotate' ? TURN : 0);
    const first = fullyKeyed(CLASSIC_RIG, { frameCount: 8 });
    const turned = moveKeys(first, selectAllKeys(first), { frames: 0, rise }).sequence;
    expect(worstGap(blendSequences(first, turned, { amount: 0.5, phase: 0 }), first, range(8))).toBe(0);
  });

  test('on different rigs are refused', () => {
    expect(() => takeLimbs(walk, linkedCycle(8, creature), [0])).toThrow('Retarget');
  });
});
