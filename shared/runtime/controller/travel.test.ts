import { describe, expect, test } from 'vitest';
import { pathGraph } from '../../../testing/pathGraph.ts';
import { distanceBetween, moveBetween, moved } from '../../base/math/placement.ts';
import { range, TURN } from '../../base/math/scalar.ts';
import { editSequence } from '../../edit/project.ts';
import { placementAt } from '../../evaluate/path.ts';
import { writeGraph } from '../../formats/graph/file.ts';
import { Driver, readGraph } from '../../index.ts';
import { Curve, keysOf } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';
import { changeTransition } from '../../tools/transitions/edit.ts';

const project = pathGraph();

/** Without routes, the lunge stays at its end until it is asked to leave. */
function driverOn(name, source = project, routes = false) {
  const graph = readGraph(writeGraph(source, source.sequences, { skeleton: 'hero.skeleton' }));
  const driver = new Driver({ ...graph, routes });
  driver.select(name);
  return driver;
}

/** In metres or radians, whichever is more. */
const gap = (a, b) => Math.max(distanceBetween(a, b), Math.abs(a.heading - b.heading));

const stepped = (sequence) => ({
  ...sequence,
  tracks: sequence.tracks.map((track) => trackFromKeys(keysOf(track).map((key) => ({ ...key, curve: Curve.step })))),
});
const uneven = (sequence) => ({ ...sequence, frameDurations: [300, 20, 80, 33.3, 66.7, 100, 100, 100] });

describe.each([
  ['Strafe', 0, (same) => same],
  ['Circle', 1, (same) => same],
  ['Lunge', 2, (same) => same],
  ['Circle', 1, uneven],
  ['Lunge', 2, stepped],
])("a driver's placement in %s (%#)", (name, index, change) => {
  const changed = editSequence(project, `s${index + 1}`, change);
  const sequence = changed.sequences[index];

  test.each([1, -1])("is the evaluator's at speed %d, lap after lap and in one long step", (speed) => {
    const driver = driverOn(name, changed);
    let elapsed = speed < 0 ? 590 : 0;
    driver.select(name, elapsed / 1000);
    Object.assign(driver, { speed, placement: placementAt(sequence, elapsed) });
    for (const step of [...range(400).map(() => 6.97), 60_000]) {
      driver.update(step / 1000);
      elapsed += speed * step;
      expect(gap(driver.placement, placementAt(sequence, elapsed))).toBeLessThan(3e-4);
    }
  });
});

describe('a blend', () => {
  test('eases from the velocity of one path to that of the other, with no jump', () => {
    const driver = driverOn('Strafe');
    driver.request('Circle');
    const velocities = range(700).map(() => {
      const before = driver.placement;
      driver.update(0.001);
      return Object.values(moveBetween(before, driver.placement)).map((part) => 1000 * part);
    });
    expect(velocities[199]).toEqual([0.9, 0, 0].map((part) => expect.closeTo(part)));
    expect(velocities[350][1]).toSatisfy((forward) => forward > 0.5 && forward < 0.9);
    const changes = velocities.slice(1).flatMap((each, at) => each.map((part, axis) => part - velocities[at][axis]));
    expect(Math.max(...changes.map(Math.abs))).toBeLessThan(0.2);
  });

  test('of a sequence with itself, in step, follows its path', () => {
    const looped = changeTransition(project, 't2', { to: 's2', exits: [2], entry: 5, blend: 300, movement: null });
    const driver = driverOn('Circle', looped);
    driver.placement = placementAt(looped.sequences[1], 0);
    driver.request('Circle', { frame: 7 });
    driver.update(0.4);
    expect(driver.status).toBe('blending');
    expect(gap(driver.placement, placementAt(looped.sequences[1], 400))).toBeLessThan(3e-4);
  });

  test('out of a turn adds nothing to that turn', () => {
    const plain = {
      tracks: project.sequences[0].tracks.map(() => trackFromKeys([])),
      turnRate: TURN / 4,
      duration: 1000,
    };
    const driver = driverOn(
      'Lunge',
      editSequence(project, 's3', (lunge) => ({ ...lunge, ...plain })),
    );
    driver.request('Strafe');
    driver.update(3);
    expect([driver.sequence.name, driver.placement.heading]).toEqual(['Strafe', expect.closeTo(Math.PI / 2, 9)]);
  });

  test('with a movement makes just that move', () => {
    const driver = driverOn('Circle');
    driver.request('Lunge', { stop: true });
    driver.update(0.6);
    const wanted = moved(driver.placement, { x: -0.02, z: 0.08, heading: (2000 / TURN) * 2 * Math.PI });
    driver.update(1);
    expect(gap(driver.placement, wanted)).toBeLessThan(1e-9);
  });
});

test.each([false, true])('how time is cut into steps changes nothing (routes: %s)', (routes) => {
  const [whole, cut] = [0, 1].map(() => driverOn('Strafe', project, routes));
  for (const name of ['Circle', 'Lunge', 'Strafe', 'Circle']) {
    for (const driver of [whole, cut]) driver.request(name);
    whole.update(2.037);
    for (let step = 0; step < 291; step++) cut.update(0.007);
    const reached = routes && name === 'Lunge' ? 'Strafe' : name;
    expect([cut.sequence.name, gap(cut.placement, whole.placement)]).toEqual([reached, expect.closeTo(0, 8)]);
  }
});
