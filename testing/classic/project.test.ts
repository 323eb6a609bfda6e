import { findSequence } from '@manikin/shared/model/project/project';
import { Driver } from '@manikin/shared/runtime/controller/driver';
import { driverGraph } from '@manikin/shared/tools/transitions/driverGraph';
import { measureTransition } from '@manikin/shared/tools/transitions/measure';
import { findGraphProblems } from '@manikin/shared/tools/transitions/problems';
import { placedTransitions } from '@manikin/shared/tools/transitions/transitions';
import { expect, test } from 'vitest';
import { classicProject } from './project.ts';

const project = classicProject();

test('one request leads from each of idle, walk, run and kneel to each other, within three seconds', () => {
  const names = ['Idle', 'Walk', 'Run', 'Kneel'];
  const driver = new Driver(driverGraph(project, project.sequences));
  for (const from of names) {
    for (const to of names) {
      driver.select(from);
      driver.request(to);
      // Kneel plays once and goes on by itself, so arrival is watched for.
      for (let frame = 0; frame < 180 && driver.pending; frame++) driver.update(1 / 60);
      expect([from, driver.sequence.name, driver.pending]).toEqual([from, to, null]);
    }
  }
  expect(findGraphProblems(project)).toEqual([]);
});

test.each([
  ['Walk', 'Run', 50],
  ['Idle', 'Walk', 150],
  ['Idle', 'Run', 300],
])('between %s and %s, either way, a foot slips less than %d mm', (first, second, limit) => {
  const slips = placedTransitions(project).flatMap((transition) => {
    const [from, to] = [transition.from, transition.to].map((id) => findSequence(project, id));
    const isBetween = [from, to].every(({ name }) => name === first || name === second);
    return isBetween ? [measureTransition(from, to, transition).slip] : [];
  });
  expect(slips.length).toBeGreaterThan(1);
  expect(Math.max(...slips)).toBeLessThan(limit);
});
