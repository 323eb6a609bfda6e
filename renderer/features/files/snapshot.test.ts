import { addSequences, editSequence, removeSequence } from '@manikin/shared/edit/project';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { createSequence } from '@manikin/shared/model/sequence/create';
import { denseTrack } from '@manikin/shared/model/sequence/trackEdits';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSnapshot, SnapshotWriter } from './snapshot.ts';

const MODEL_RIG = {
  ...CLASSIC_RIG,
  id: 'imported',
  look: { kind: 'model', model: { glb: Uint8Array.of(9, 1, 2, 3).subarray(1), nodes: [] } },
};

function dense(rig, frameCount) {
  const tracks = rig.channels.map((_, channel) => denseTrack(frameCount, (frame) => frame * channel));
  return createSequence(rig, { name: 'node', type: 'cycle', frameCount, duration: frameCount * 10, tracks });
}

const withTrack = (project, id, channel, value) =>
  editSequence(project, id, (sequence) => ({
    ...sequence,
    tracks: sequence.tracks.with(
      channel,
      denseTrack(sequence.frameCount, () => value),
    ),
  }));

/** Keeps parts as a host does. */
function createStore() {
  const writer = new SnapshotWriter();
  let stored = {};
  return (value) => {
    const { root, added, parts } = writer.write(value);
    stored = Object.fromEntries(parts.map((part) => [part, added[part] ?? stored[part]]));
    const sent = Object.values(added).reduce((sum, bytes) => sum + bytes.length, 0);
    return { sent, stored, root, read: () => readSnapshot(root, stored) };
  };
}

test('after one edit of a large project, only what changed is sent', () => {
  const store = createStore();
  const project = addSequences(EMPTY_PROJECT, [dense(CLASSIC_RIG, 3000), dense(MODEL_RIG, 3000)]);
  const whole = store(project).sent;
  expect(store(project).sent).toBe(0);
  expect(store(withTrack(project, 's2', 3, 7)).sent).toBeLessThan(whole / 40);
});

test('any run of edits and undos reads back equal, with its sharing', () => {
  const step = fc.record({ from: fc.nat(), id: fc.constantFrom('s1', 's2'), channel: fc.nat(27), value: fc.nat(99) });
  const start = addSequences(EMPTY_PROJECT, [dense(CLASSIC_RIG, 3), dense(MODEL_RIG, 2)]);
  const property = fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
    const store = createStore();
    const versions = [start];
    for (const { from, id, channel, value } of steps) {
      const saved = versions[from % versions.length];
      const project = channel === 27 ? removeSequence(saved, id) : withTrack(saved, id, channel, value);
      versions.push(project);
      const back = store({ project, saved }).read();
      expect(back).toEqual({ project, saved });
      const shared = (state) => state.project.sequences.map((each) => state.saved.sequences.includes(each));
      expect(shared(back)).toEqual(shared({ project, saved }));
      for (const { rig } of back.project.sequences) expect([CLASSIC_RIG, ...back.project.rigs]).toContain(rig);
    }
  });
  fc.assert(property, { numRuns: 25 });
});

test('a missing or short part is refused', () => {
  const { root, stored } = createStore()(dense(CLASSIC_RIG, 3));
  expect(() => readSnapshot(root, {})).toThrow('missing');
  expect(() => readSnapshot(root, { 0: stored[0].subarray(0, -1) })).toThrow('cut short');
});
