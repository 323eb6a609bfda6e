import { expect, test } from 'vitest';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { readGraph } from '../../runtime/controller/readGraph.ts';
import { setLayering } from '../../tools/transitions/edit.ts';
import { writeGraph } from './file.ts';

const project = setLayering(smallGraph(), 's3', { priority: -1, parts: [4, 2] });
const clips = ['Idle.clip', 'Walk.clip', 'Jump.clip'];
const bytes = writeGraph(project, project.sequences, { skeleton: 'hero.skeleton', clips });
const text = new TextDecoder().decode(bytes);
const read = (content) => readGraph(new TextEncoder().encode(content), 'hero.graph.json');

test('a graph is written in seconds, metres, radians and names', () => {
  const { skeleton, sequences, transitions } = readGraph(bytes);
  expect(skeleton).toBe('hero.skeleton');
  expect(sequences[1]).toMatchObject({ name: 'Walk', clip: 'Walk.clip', type: 'cycle', duration: 0.8, speed: 1 });
  expect(sequences[2]).toMatchObject({ type: 'once', priority: -1, parts: ['torso', 'head'] });
  const movement = { x: -0.02, z: 0.08, heading: Math.PI / 2 };
  expect(transitions[1]).toEqual({ from: 'Walk', to: 'Idle', exits: [6], entry: 0, blend: 0.1, movement });
});

test('transitions to a sequence that is not exported are left out', () => {
  const [idle, , jump] = project.sequences;
  expect(readGraph(writeGraph(project, [idle, jump], { skeleton: 'a.glb' })).transitions).toEqual([]);
});

test('a byte order mark and CR LF change nothing', () => {
  expect(read(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(readGraph(bytes));
});

test('a small file that claims millions of frames is refused at once', () => {
  const file = JSON.parse(text);
  file.sequences = Array.from({ length: 5000 }, (_, index) => ({
    ...file.sequences[0],
    name: `${index}`,
    frameCount: 100_000,
  }));
  expect(() => read(JSON.stringify(file))).toThrow('at most 2,000,000 frames');
});

test.each([
  ['"version": 2', '"version": 3', 'hero.graph.json: this graph is version 3'],
  [
    '"path": null',
    '"path": { "times": [0], "x": [], "z": [0], "heading": [0] }',
    'its path needs an x, a z and a heading',
  ],
  ['"path": null', '"path": { "times": [1, 0], "x": [0, 0], "z": [0, 0], "heading": [0, 0] }', 'time 1 of its path'],
  ['"left": [', '"left": [0, ', 'sequences[1].travel.left: it must be three numbers'],
  ['manikin-graph', 'other', 'this is not a graph'],
  ['{', '', 'this is not JSON'],
  ['"frameCount": 8', '"frameCount": 1e9', 'hero.graph.json, sequences[1].frameCount:'],
  ['"entry": 5', '"entry": 8', 'Transition from "Idle" to "Walk": "Walk" has no frame 8'],
  ['"to": "Walk"', '"to": "Swim"', 'there is no sequence "Swim"'],
  ['"blend": 0.2', '"blend": 40', 'a blend of 40 s is outside'],
  ['"duration": 0.8', '"duration": 0', 'Sequence "Walk": the loop has no length'],
  ['"frameDurations": null', '"frameDurations": [0.4]', '1 frame durations for 4 intervals'],
  ['"name": "Jump"', '"name": "Idle"', 'Two sequences are called "Idle"'],
])('%s changed to %s is refused', (from, to, message) => {
  expect(() => read(text.replace(from, to))).toThrow(message);
});
