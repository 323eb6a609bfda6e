import { describe, expect, test } from 'vitest';
import { pinnedSource, smallSkeleton, smallSkeletonBytes } from '../testing/clipSources.ts';
import { smallGraph } from '../testing/smallGraph.ts';
import { writeGraph } from './formats/graph/file.ts';
import * as core from './index.ts';

const clipBytes = core.buildClip(pinnedSource);
const project = smallGraph();
const graphBytes = writeGraph(project, project.sequences, { skeleton: 'hero.skeleton' });
const rotBytes = new TextEncoder().encode(`HC 1 100 0\n${'7 '.repeat(27)}\n`);

describe.each([
  ['openSkeleton', smallSkeletonBytes, (bytes) => core.openSkeleton(bytes, 'hero').names],
  ['openClip', clipBytes, (bytes) => core.openClip(bytes, 'hero').identity],
  ['readGraph', graphBytes, (bytes) => core.readGraph(bytes, 'hero')],
  ['readRot', rotBytes, (bytes) => core.readRot(bytes, 'hero').row(0)],
])('%s', (_, bytes, read) => {
  test('takes what fetch gives, and any view of it', async () => {
    const buffer = await new Response(bytes).arrayBuffer();
    expect(read(buffer)).toEqual(read(bytes));
    expect(read(new DataView(Uint8Array.of(9, ...bytes).buffer, 1))).toEqual(read(bytes));
  });

  test('names what it was given in place of bytes', () => {
    expect(() => read(new Response(bytes))).toThrow(/^hero: .* ArrayBuffer, not a Response/);
    expect(() => read(Promise.resolve(bytes))).toThrow('not a Promise');
    expect(() => read(undefined)).toThrow('not undefined');
  });
});

test('readGraph takes text, with or without a byte order mark', () => {
  const text = new TextDecoder().decode(graphBytes);
  expect([core.readGraph(text), core.readGraph(`\ufeff${text}`)]).toEqual([0, 1].map(() => core.readGraph(graphBytes)));
});

const clip = core.openClip(clipBytes);
const pose = new core.Pose(smallSkeleton);
const graph = core.readGraph(graphBytes);
const driver = new core.Driver(graph);

test.each([undefined, null, '0.5'])('a time of %o is refused', (time) => {
  const calls = [
    () => clip.sample(time, pose),
    () => clip.createCursor().sample(time, pose),
    () => clip.sampleFloats(time),
    () => clip.sampleDiscretes(time),
    () => clip.restoreRootMotion(time, pose),
    () => clip.getRootMotion(time, 1),
    () => clip.getRootMotion(0, time),
    () => clip.forEachEvent(time, 1, () => {}),
    () => driver.update(time),
  ];
  for (const call of calls) expect(call).toThrow(/^(The|A) time/);
});

test('a pose given where the time should be is refused, and NaN counts as 0', () => {
  expect(() => clip.sample(pose)).toThrow('The time must be a number of seconds, not a Pose.');
  expect(clip.sample(Number.NaN, pose).locals.slice()).toEqual(clip.sample(0, pose).locals);
});

const keys = { times: [0], values: [0, 0, 0] };
const building = (fields, options?) => () => core.buildClip({ skeleton: smallSkeleton, ...fields }, options);
const driving = (fields) => () => new core.Driver({ ...graph, ...fields });

test.each([
  ['source.bones[0].position: there is no such field', building({ bones: [{ bone: 0, position: keys }] })],
  ['source.bones[0].scale.interp:', building({ bones: [{ bone: 0, scale: { ...keys, interp: 'step' } }] })],
  ['source.bones[0].scale.times: it is missing', building({ bones: [{ bone: 0, scale: { values: [] } }] })],
  ['source.tracks:', building({ tracks: [] })],
  ['source.skeleton: it must be what openSkeleton gives', building({ skeleton: smallSkeletonBytes })],
  ['source.floats[0].mode:', building({ floats: [{ name: 'a', times: [0], values: [0], mode: 'step' }] })],
  ['source.discretes[0].keys:', building({ discretes: [{ name: 'a', keys: [] }] })],
  ['source.events[0].time: it is missing', building({ events: [{ name: 'a' }] })],
  ['source.markers[0].frame:', building({ markers: [{ name: 'a', frame: 0 }] })],
  ['source.rootMotion.axis:', building({ rootMotion: { bone: 0, axis: [0], turn: 1 } })],
  ['options.compressed:', building({}, { compressed: true })],
  ['options.compress.error:', building({}, { compress: { error: 1 } })],
  ['source.position:', () => core.measureClip({ ...pinnedSource, position: keys }, clip)],
  ['bones[0].position:', () => core.buildSkeleton([{ name: 'a', parent: -1, position: [0, 1, 0] }])],
  ['bones[0].rotation: it must be a list of 4', () => core.buildSkeleton([{ name: 'a', parent: -1, rotation: [0] }])],
  ['transform.quaternion:', () => pose.setLocal(0, { quaternion: [0, 0, 0, 1] })],
  ['lists of 3 numbers', () => pose.setLocal(0, { translation: [0, 0] })],
  ['entries[0].children:', () => core.buildMask(smallSkeleton, [{ bone: 0, weight: 1, children: true }])],
  ['options.rounding:', () => core.writeRot(core.readRot(rotBytes), { rounding: true })],
  ['options.priority:', () => core.poseNodes([driver.controller], { priority: {} })],
  ['options.halt:', () => driver.request('Walk', { halt: true })],
  ['placement.heading: it is missing', () => Object.assign(driver, { placement: { x: 1, z: 2 } })],
  ['placement.x: it must be a finite', () => Object.assign(driver, { placement: { x: Number.NaN, z: 2, heading: 0 } })],
  ['graph.sequences[0].speed: it is missing', driving({ sequences: [{ ...graph.sequences[0], speed: undefined }] })],
  ['graph.transitions[0].movement.x:', driving({ transitions: [{ ...graph.transitions[0], movement: { z: 1 } }] })],
])('"%s" is refused by name', (message, call) => {
  expect(call).toThrow(message);
  expect(call).toThrow(core.InputError);
});
