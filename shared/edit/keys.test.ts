import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fullyKeyed, keyValues, linkedCycle, oneTrack } from '../../testing/keyedSequences.ts';
import { madeUpRig } from '../../testing/madeUpRig.ts';
import { range } from '../base/math/scalar.ts';
import { bakeFrame } from '../evaluate/sample.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { firstCustomChannel } from '../model/sequence/sequence.ts';
import { Curve, keyAt, keysOf } from '../model/sequence/track.ts';
import { addCustomChannel } from './customChannels.ts';
import { copySelectedKeys, mirrorCopiedKeys, pasteKeys } from './keyClipboard.ts';
import { handleOffset, setCurve, setHandle } from './keyCurves.ts';
import {
  addSelections,
  holdsFrame,
  runsOfFrames,
  selectAllKeys,
  selectionExtent,
  selectKeys,
  subtractSelection,
} from './keySelection.ts';
import { deleteKeys, moveKeys, scaleKeys } from './keys.ts';
import { setValues } from './pose.ts';
import { applyEdit } from './project.ts';

const KEYS = { 1: 10, 3: 30, 6: 60 };
const once = oneTrack(KEYS);
const loop = oneTrack(KEYS, { type: 'cycle' });
const all = selectAllKeys(once);

describe('selections', () => {
  test('add and subtract as sets of frames do', () => {
    const frames = fc.subarray(range(12));
    fc.assert(
      fc.property(frames, frames, (a, b) => {
        const [first, second] = [a, b].map((each) => new Map([[0, runsOfFrames(each)]]));
        const held = (combine: typeof addSelections) =>
          range(12).filter((frame) => holdsFrame(combine(first, second).get(0), frame));
        expect(held(addSelections)).toEqual(range(12).filter((frame) => a.includes(frame) || b.includes(frame)));
        expect(held(subtractSelection)).toEqual(a.filter((frame) => !b.includes(frame)));
      }),
    );
  });

  test('their extent is that of their keys', () => {
    expect(selectionExtent(once, selectKeys([0], 2, 7))).toEqual([3, 6]);
    expect(selectionExtent(once, selectKeys([0, 1, 999], 4, 5))).toBeNull();
  });
});

describe('moving', () => {
  test('replaces the keys landed on, and selects just the moved ones', () => {
    const { sequence, selection } = moveKeys(once, selectKeys([0], 0, 2), { frames: 2 });
    expect(keyValues(sequence)).toEqual({ 3: 10, 6: 60 });
    expect(selection).toEqual(selectKeys([0], 3));
  });

  test('stops at an end with the spacing kept, but wraps in a loop', () => {
    expect(keyValues(moveKeys(once, all, { frames: 5 }).sequence)).toEqual({ 2: 10, 4: 30, 7: 60 });
    expect(keyValues(moveKeys(loop, all, { frames: 3 }).sequence)).toEqual({ 4: 10, 6: 30, 1: 60 });
    expect(keyValues(moveKeys(loop, all, { frames: -18 }).sequence)).toEqual({ 7: 10, 1: 30, 4: 60 });
  });

  test('by nothing changes nothing', () => {
    expect(moveKeys(once, all, { frames: 0 }).sequence).toBe(once);
  });

  test('a duplicate leaves the originals', () => {
    const { sequence } = moveKeys(once, selectKeys([0], 1, 3), { frames: 1, duplicate: true });
    expect(keyValues(sequence)).toEqual({ ...KEYS, 2: 10, 4: 30 });
  });

  test('a whole pose of a linked cycle moves with its mirror image', () => {
    const cycle = linkedCycle();
    const moved = applyEdit(cycle, (s) => moveKeys(s, selectKeys([...s.tracks.keys()], 1), { frames: 1 }).sequence);
    expect(bakeFrame(moved, 2)).toEqual(bakeFrame(cycle, 1));
    const { left } = CLASSIC_RIG.mirror.find((pair) => pair.left !== pair.right)!;
    expect(Object.keys(keyValues(moved, left)).map(Number)).toEqual([0, 2, 3, 4, 6, 7]);
  });
});

test('scaling stops at what fits, and deleting takes only the selection', () => {
  expect(keyValues(scaleKeys(once, selectKeys([0], 1, 3), 1, 2).sequence)).toEqual({ 1: 10, 5: 30, 6: 60 });
  expect(keyValues(scaleKeys(once, all, 6, 50).sequence)).toEqual({ 0: 10, 2: 30, 6: 60 });
  expect(keyValues(deleteKeys(once, selectKeys([0], 2, 5)))).toEqual({ 1: 10, 6: 60 });
});

describe('pasting', () => {
  const copied = copySelectedKeys(once, all)!;

  test('wraps in a loop, and lengthens any other sequence at its frame rate', () => {
    expect(keyValues(pasteKeys(oneTrack({}, { type: 'cycle' }), copied, 5).sequence)).toEqual({ 5: 10, 7: 30, 2: 60 });
    const { sequence } = pasteKeys(oneTrack({}), copied, 5);
    expect(keyValues(sequence)).toEqual({ 5: 10, 7: 30, 10: 60 });
    expect(sequence).toMatchObject({ frameCount: 11, duration: 1000 });
  });

  test('mirrored goes to the partner, with its sign', () => {
    const source = fullyKeyed(CLASSIC_RIG, { frameCount: 8 });
    const { left, right } = CLASSIC_RIG.mirror.find((pair) => pair.left !== pair.right && pair.sign < 0)!;
    const mirrored = mirrorCopiedKeys(copySelectedKeys(source, selectKeys([right], 2))!);
    expect(keyValues(pasteKeys(oneTrack({}), mirrored, 6).sequence, left)).toEqual({ 6: -keyValues(source, right)[2] });
  });

  test('brings a custom track along, by its name', () => {
    const first = firstCustomChannel(CLASSIC_RIG);
    const source = setValues(addCustomChannel(once, { name: 'Grip', kind: 'float' }), 2, new Map([[first, 7]]));
    const target = addCustomChannel(once, { name: 'State', kind: 'discrete' });
    const { sequence } = pasteKeys(target, copySelectedKeys(source, selectKeys([first], 2))!, 0);
    expect(sequence.customChannels.map(({ name }) => name)).toEqual(['State', 'Grip']);
    expect(keyValues(sequence, first + 1)).toEqual({ 0: 7 });
  });

  test('is refused on another rig, and in too short a loop', () => {
    expect(() => pasteKeys(fullyKeyed(madeUpRig(), { frameCount: 8 }), copied, 0)).toThrow('Classic figure');
    expect(() => pasteKeys(oneTrack({}, { type: 'cycle', frameCount: 4 }), copied, 0)).toThrow('span 6 frames');
  });
});

describe('curves', () => {
  const smooth = oneTrack({ 0: 0, 2: 3000, 5: 9000 }, { type: 'cycle' }, Curve.smooth);

  test('a smooth curve made Bézier keeps its shape, and back again is what it was', () => {
    const bezier = setCurve(smooth, all, Curve.bezier);
    for (const frame of range(32).map((step) => step / 4)) {
      expect(Math.abs(valueAt(bezier.tracks[0], frame, 8) - valueAt(smooth.tracks[0], frame, 8))).toBeLessThan(0.5);
    }
    expect(setCurve(bezier, all, Curve.smooth)).toEqual(smooth);
  });

  test('the other handle stays in line across the seam, unless broken', () => {
    const [out, into] = (['out', 'in'] as const).map((side) => ({ channel: 0, frame: 0, side }));
    const aligned = setHandle(smooth, out, { frames: 0.5, rise: 400 });
    expect(handleOffset(aligned, out)).toEqual({ frames: 0.5, rise: 400 });
    expect(handleOffset(aligned, into)).toEqual({ frames: -1, rise: -800 });
    expect(keysOf(aligned.tracks[0]).map(({ curve }) => curve)).toEqual([Curve.bezier, Curve.smooth, Curve.bezier]);
    expect(keyAt(setHandle(smooth, out, { frames: 0.5, rise: 400 }, true).tracks[0], 5)?.curve).toBe(Curve.smooth);
  });

  test('lines have no handles', () => {
    expect(setHandle(once, { channel: 0, frame: 1, side: 'out' }, { frames: 1, rise: 9 })).toBe(once);
  });
});
