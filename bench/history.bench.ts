// What undo steps cost in memory, and what edits of a whole take cost in time.

import { type History, record, startHistory } from '@manikin/shared/edit/history';
import { setCurve } from '@manikin/shared/edit/keyCurves';
import { selectAllKeys, selectKeys } from '@manikin/shared/edit/keySelection';
import { deleteKeys, moveKeys, scaleKeys } from '@manikin/shared/edit/keys';
import { mirrorSequence } from '@manikin/shared/edit/mirrorSequence';
import { setValues } from '@manikin/shared/edit/pose';
import { addSequences, applyEdit, editSequence, type SequenceEdit } from '@manikin/shared/edit/project';
import { reduceKeys } from '@manikin/shared/edit/reduceKeys';
import { reverseSequence } from '@manikin/shared/edit/reverse';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { allChannels, channelsByBone, joints } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Curve } from '@manikin/shared/model/sequence/track';
import { fullyKeyed, linkedCycle } from '../testing/keyedSequences.ts';
import { madeUpRig } from '../testing/madeUpRig.ts';
import { cpuTime, heldMegabytes, report } from './measure.ts';

const FRAMES = 3000;
const STEPS = 1000;
/** Unbounded, these would hold some 600 MB. */
const REWRITES = 200;

/** Mostly posing a joint; each tenth step sets a whole pose, and others move and delete a joint's keys. */
function editOfStep(rig: Rig, step: number): SequenceEdit {
  const frame = (step * 37) % FRAMES;
  const joint = channelsByBone(rig)[joints(rig)[step % joints(rig).length]];
  const keys = selectKeys(joint, frame, frame + 20);
  if (step % 10 === 3) return (sequence) => moveKeys(sequence, keys, { frames: 2, rise: () => 1 }).sequence;
  if (step % 10 === 6) return (sequence) => deleteKeys(sequence, keys);
  const channels = step % 10 === 0 ? allChannels(rig) : joint;
  return (sequence) => setValues(sequence, frame, new Map(channels.map((channel) => [channel, 5000 + step])));
}

function stepCount(history: History<unknown>): number {
  let steps = 0;
  for (let past = history.past; past; past = past.further) steps++;
  return steps;
}

function reportHistory(name: string, create: () => Sequence): void {
  const before = heldMegabytes();
  let history = startHistory(addSequences(EMPTY_PROJECT, [create()]));
  for (let step = 0; step < STEPS; step++) {
    const { id, rig } = history.present.sequences[0];
    history = record(history, 'Edit', editSequence(history.present, id, editOfStep(rig, step)));
  }
  const held = heldMegabytes() - before;
  const steps = stepCount(history);
  if (steps !== STEPS) throw new Error(`Only ${steps} of the edits changed anything.`);
  report(`1,000 undo steps on 3,000 frames, ${name}`, held, 'MB', { atMost: 100 });
}

const wideRig = madeUpRig(66);
reportHistory('classic figure', () => fullyKeyed(CLASSIC_RIG, { frameCount: FRAMES }));
reportHistory('linked split cycle', () => linkedCycle(FRAMES));
reportHistory('66 joints', () => fullyKeyed(wideRig, { frameCount: FRAMES }));

const before = heldMegabytes();
let rewritten = startHistory(addSequences(EMPTY_PROJECT, [fullyKeyed(wideRig, { frameCount: FRAMES })]));
for (let step = 0; step < REWRITES; step++) {
  const everyKey = selectAllKeys(rewritten.present.sequences[0]);
  const raise: SequenceEdit = (sequence) => moveKeys(sequence, everyKey, { frames: 0, rise: () => 1 }).sequence;
  rewritten = record(rewritten, 'Edit', editSequence(rewritten.present, 's1', raise));
}
report(`${REWRITES} edits of every key of 66 joints × 3,000 frames`, heldMegabytes() - before, 'MB', { atMost: 300 });
report('Of which can be undone', stepCount(rewritten), 'steps');

const take = fullyKeyed(wideRig, { frameCount: FRAMES });
const everything = selectAllKeys(take);
const edits: Record<string, SequenceEdit> = {
  Move: (sequence) => moveKeys(sequence, everything, { frames: 7 }).sequence,
  Scale: (sequence) => scaleKeys(sequence, everything, 0, 0.7).sequence,
  Smooth: (sequence) => setCurve(sequence, everything, Curve.smooth),
  Mirror: mirrorSequence,
  Reverse: reverseSequence,
  Reduce: (sequence) => reduceKeys(sequence, { degrees: 0.5, millimetres: 0.5, fitCurves: true }),
};
for (const [name, edit] of Object.entries(edits)) {
  const times: number[] = [];
  for (let round = 0; round < 3; round++) times.push(await cpuTime(() => applyEdit(take, edit)));
  report(`${name} every key of 66 joints × 3,000 frames`, Math.min(...times), 'ms');
}
