import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arbitrarySequence } from '../../testing/arbitrarySequences.ts';
import { keyValues, linkedCycle, oneTrack } from '../../testing/keyedSequences.ts';
import { madeUpRig } from '../../testing/madeUpRig.ts';
import { sequenceFaults } from '../../testing/sequenceFaults.ts';
import { InputError } from '../base/errors.ts';
import { range } from '../base/math/scalar.ts';
import { EMPTY_PROJECT, type Project } from '../model/project/project.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { type Curve, keysOf } from '../model/sequence/track.ts';
import { blendSequences, takeLimbs } from './combine.ts';
import { addCustomChannel, removeCustomChannel } from './customChannels.ts';
import { evenFrameDurations, setFrameDuration } from './frameDuration.ts';
import { deleteFrames, duplicateFrame, insertFrame } from './frames.ts';
import { record, redo, startHistory, undo } from './history.ts';
import { copySelectedKeys, mirrorCopiedKeys, pasteKeys } from './keyClipboard.ts';
import { setCurve, setHandle } from './keyCurves.ts';
import { selectAllKeys, selectKeys } from './keySelection.ts';
import { deleteKeys, moveKeys, scaleKeys } from './keys.ts';
import { setLinked, setLinkOffset } from './link.ts';
import { addMark, removeMark, replaceMark } from './marks.ts';
import { buildSecondHalf, mirrorSequence } from './mirrorSequence.ts';
import { insertKeys, setValues } from './pose.ts';
import { addSequences, duplicateSequence, editSequence, removeSequence, type SequenceEdit } from './project.ts';
import { setDuration, setSpeed, setType } from './properties.ts';
import { reduceKeys } from './reduceKeys.ts';
import { resample, subdivide } from './resample.ts';
import { reverseSequence } from './reverse.ts';
import { shiftLimbPhase, shiftLoopStart } from './shift.ts';

/** Each edit picks what it needs from three random numbers, so that it suits whatever came before it. */
type Dice = [number, number, number];

function sequenceEdits(s: Sequence, other: Sequence, [a, b, c]: Dice): Record<string, () => Sequence> {
  const [frame, channel, limb] = [a % s.frameCount, b % s.tracks.length, b % s.rig.limbs.length];
  const channels = range(s.tracks.length).filter((each) => (each * 7 + b) % ((c % 4) + 1) === 0);
  const keys = selectKeys(channels, frame, frame + (c % 5));
  const copied = copySelectedKeys(other, keys);
  const mark = s.marks[b % s.marks.length];
  return {
    pose: () => setValues(s, frame, new Map([[channel, c * 9 - 4000]])),
    insertKeys: () => insertKeys(s, frame, channels),
    move: () => moveKeys(s, keys, { frames: (b % 9) - 4, rise: () => c % 3, duplicate: a % 2 === 0 }).sequence,
    scale: () => scaleKeys(s, keys, b % s.frameCount, (c % 30) / 10).sequence,
    deleteKeys: () => deleteKeys(s, keys),
    paste: () => (copied ? pasteKeys(s, a % 2 ? mirrorCopiedKeys(copied) : copied, c % s.frameCount).sequence : s),
    curve: () => setCurve(s, keys, (a % 4) as Curve),
    handle: () => setHandle(s, { channel, frame, side: c % 2 ? 'in' : 'out' }, { frames: (b % 7) - 3, rise: c }),
    insertFrame: () => insertFrame(s, frame),
    duplicateFrame: () => duplicateFrame(s, frame),
    deleteFrame: () => deleteFrames(s, [frame]),
    frameDuration: () => setFrameDuration(s, frame, c % 200),
    evenDurations: () => evenFrameDurations(s),
    duration: () => setDuration(s, c),
    speed: () => setSpeed(s, c),
    type: () => setType(s, (['once', 'cycle', 'split'] as const)[a % 3]),
    link: () => setLinked(s, a % 2 ? 'arm' : 'leg', b % 3 > 0, c % 2 ? 'left' : 'right'),
    offset: () => setLinkOffset(s, frame),
    subdivide: () => (s.frameCount < 20 ? subdivide(s, 2) : s),
    resample: () => resample(s, (a % 16) + 1),
    mirror: () => mirrorSequence(s),
    reverse: () => reverseSequence(s),
    secondHalf: () => buildSecondHalf(s),
    shiftLoop: () => shiftLoopStart(s, a),
    shiftLimb: () => shiftLimbPhase(s, limb, a),
    reduce: () => reduceKeys(s, { degrees: a % 20, millimetres: b, fitCurves: c % 2 === 0 }),
    takeLimbs: () => takeLimbs(s, other, [limb]),
    blend: () => ({ ...blendSequences(s, other, { amount: a / 1000, phase: b / 1000 }), id: s.id, name: s.name }),
    contacts: () => ({ ...s, contacts: [{ limb, start: 0, end: frame }] }),
    addMark: () => addMark(s, { kind: 'event', frame, name: 'step', payload: c }),
    moveMark: () => (mark ? replaceMark(s, mark, { ...mark, frame }) : s),
    removeMark: () => removeMark(s, mark),
    addTrack: () => addCustomChannel(s, { name: 'Extra', kind: a % 2 ? 'float' : 'discrete' }),
    removeTrack: () => removeCustomChannel(s, s.tracks.length - 1),
  };
}

const EDIT_NAMES = [...Object.keys(sequenceEdits(oneTrack({}), oneTrack({}), [0, 0, 0])), 'duplicate', 'remove'];

function edited(project: Project, name: string, dice: Dice): Project {
  const [{ id }, other] = [dice[2], dice[0]].map((die) => project.sequences[die % project.sequences.length]);
  if (name === 'duplicate') return duplicateSequence(project, id);
  if (name === 'remove') return project.sequences.length > 1 ? removeSequence(project, id) : project;
  try {
    return editSequence(project, id, (sequence) => sequenceEdits(sequence, other, dice)[name]());
  } catch (error) {
    if (error instanceof InputError) return project;
    throw error;
  }
}

/** Shares nothing with the document, so that an edit which wrote to an earlier version would show. */
function fingerprint(project: Project): string {
  return JSON.stringify(project.sequences.map(({ rig, tracks, ...rest }) => [rig.id, tracks.map(keysOf), rest]));
}

describe.each([CLASSIC_RIG, madeUpRig()])('on the $name', (rig) => {
  test('any run of edits keeps the model sound; all undone gives the start, and all redone the end', () => {
    const die = fc.noBias(fc.nat(999));
    const step = fc.tuple(fc.noBias(fc.constantFrom(...EDIT_NAMES)), fc.tuple(die, die, die));
    const effective = new Set<string>();
    fc.assert(
      fc.property(arbitrarySequence(rig), fc.array(step, { maxLength: 40, size: 'max' }), (sequence, steps) => {
        let history = startHistory(addSequences(EMPTY_PROJECT, [sequence, linkedCycle(6, rig)]));
        const start = fingerprint(history.present);
        for (const [name, dice] of steps) {
          history = record(history, name, edited(history.present, name, dice));
          if (history.past) effective.add(history.past.label);
          expect(history.present.sequences.flatMap(sequenceFaults), name).toEqual([]);
        }
        const end = fingerprint(history.present);
        while (history.past) history = undo(history);
        expect(fingerprint(history.present)).toBe(start);
        while (history.future) history = redo(history);
        expect(fingerprint(history.present)).toBe(end);
      }),
    );
    expect(EDIT_NAMES.filter((name) => !effective.has(name))).toEqual([]);
  });
});

function afterOneEdit(sequence: Sequence, edit: SequenceEdit) {
  const project = addSequences(EMPTY_PROJECT, [sequence]);
  const start = fingerprint(project);
  const history = record(startHistory(project), 'Edit', editSequence(project, 's1', edit));
  return { result: history.present.sequences[0], undoRestores: fingerprint(undo(history).present) === start };
}

test('paste over a key, then undo (Blockbench 2108)', () => {
  const { result, undoRestores } = afterOneEdit(
    oneTrack({ 0: 10, 4: 50 }),
    (s) => pasteKeys(s, copySelectedKeys(s, selectKeys([0], 0))!, 4).sequence,
  );
  expect(keyValues(result)).toEqual({ 0: 10, 4: 10 });
  expect(undoRestores).toBe(true);
});

test('one undo restores keys squashed onto one frame (Blockbench 3713)', () => {
  const { result, undoRestores } = afterOneEdit(
    oneTrack({ 1: 10, 3: 30, 6: 60 }),
    (s) => scaleKeys(s, selectAllKeys(s), 1, 0).sequence,
  );
  expect(keyValues(result)).toEqual({ 1: 60 });
  expect(undoRestores).toBe(true);
});

test('the linked side changes in the same undo step (Blockbench 2321)', () => {
  const { left, right } = CLASSIC_RIG.mirror.find((pair) => pair.left !== pair.right)!;
  const { result, undoRestores } = afterOneEdit(linkedCycle(), (s) => setValues(s, 1, new Map([[right, 777]])));
  expect(keyValues(result, left)[5]).toBe(777);
  expect(undoRestores).toBe(true);
});

test('editing a duplicate leaves its original alone (Tomb Editor 439)', () => {
  const project = duplicateSequence(addSequences(EMPTY_PROJECT, [oneTrack({ 0: 10, 4: 50 })]), 's1');
  const { sequences } = editSequence(
    project,
    's2',
    (s) => moveKeys(s, selectAllKeys(s), { frames: 1, rise: () => 5 }).sequence,
  );
  expect(sequences.map((sequence) => keyValues(sequence))).toEqual([
    { 0: 10, 4: 50 },
    { 1: 15, 5: 55 },
  ]);
});

test('an edit that changes nothing is no step, and a new edit ends what could be redone', () => {
  const history = record(startHistory('a'), 'first', 'b');
  expect(record(history, 'nothing', 'b')).toBe(history);
  expect(record(undo(history), 'other', 'c').future).toBeNull();
});
