import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildClip, buildSkeleton, Driver, GraphClips, openClip, openSkeleton, Pose, readGraph } from '../../index.ts';

const text = readFileSync(new URL('version1.graph.json', import.meta.url), 'utf8');

/** A request and the seconds played, and then from Manikin 0.1.0: the status, x, z, heading, time and weight. */
const RELEASED_DRIVE = [
  ['Walk', 0.23, 'blending', [0, 0.037074375, 0, 0.23, 0.28175]],
  ['Walk', 1.9, 'playing', [0, 1.93, 0, 0.73, 1]],
  ['Idle', 0.45, 'waiting', [0, 2.38, 0, 0.38, 1]],
  ['Idle', 0.4, 'playing', [-0.02, 2.68, 1.570796326795, 0.08, 1]],
  ['Walk', 0.9, 'playing', [0.76, 2.68, 1.570796326795, 0.38, 1]],
  ['Jump', 0.5, 'waiting', [1.26, 2.68, 1.570796326795, 0.08, 1]],
  ['Jump', 0.6, 'playing', [2.265, 2.68, 1.570796326795, 0.33, 1]],
  ['Walk', 0.17, 'blending', [2.595740740741, 2.68, 1.570796326795, 0.4, 0.740740740741]],
  ['Walk', 1, 'playing', [3.655, 2.68, 1.570796326795, 0.3, 1]],
] as const;

test('a graph of version 1 drives as it did when it was written', () => {
  const driver = new Driver(readGraph(text));
  for (const [name, seconds, status, numbers] of RELEASED_DRIVE) {
    driver.request(name);
    driver.update(seconds);
    const [{ x, z, heading }, [{ time, weight }]] = [driver.placement, driver.samples];
    expect([driver.status, x, z, heading, time, weight]).toEqual([
      status,
      ...numbers.map((each) => expect.closeTo(each, 11)),
    ]);
  }
});

test("the clips of a graph of version 1 lose their travel along the bone's own axes, and keep their sway", () => {
  const file = JSON.parse(text);
  const jump = { ...file.sequences[2], travel: { bone: 'body', velocity: [0, -200, 0] } };
  const graph = readGraph(JSON.stringify({ ...file, sequences: [jump], transitions: [] }));
  const skeleton = openSkeleton(buildSkeleton([{ name: 'body', parent: -1 }]).bytes);
  const translation = { times: [0, 0.4], values: [0, 0, 90, 8, -80, 90] };
  const clip = buildClip({ skeleton, bones: [{ bone: 0, translation }], rootMotion: { bone: 0, axes: [0, 1] } });
  const driver = new Driver(graph);
  driver.update(0.1);
  const pose = new GraphClips(graph, skeleton, [openClip(clip)]).sample([driver], new Pose(skeleton));
  expect(pose.getLocal(0).translation).toEqual([2, 0, 90].map((each) => expect.closeTo(each, 4)));
  expect(graph.sequences[0].travel).toMatchObject(jump.travel);
});
