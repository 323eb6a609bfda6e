import { range } from '@manikin/shared/base/math/scalar';
import { distance } from '@manikin/shared/base/math/vector';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { findProblems } from '@manikin/shared/tools/checks/problems';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import { expect, test } from 'vitest';
import { savedAsRot } from '../feet.ts';
import { SAMPLES } from './samples.ts';

const samples = Object.fromEntries(SAMPLES.map(({ name, create }) => [name, create()]));

test.each(['Idle', 'Walk', 'Run', 'Kneel', 'Wave', 'Turn', 'Fall'])(
  '%s has no problems, as it is or as .ROT',
  (name) => {
    expect(samples[name].name).toBe(name);
    expect(findProblems(samples[name])).toEqual([]);
    expect(findProblems(savedAsRot(samples[name]))).toEqual([]);
    expect(measureSlip(samples[name]).stances.filter(({ plantedTime }) => plantedTime > 0).length).toBeGreaterThan(1);
  },
);

test.each(['Walk', 'Run'])('%s starts as the right heel lands', (name) => {
  const { rig } = samples[name];
  const [, height, ahead] = new Poser(rig, sampleFrame(samples[name], 0)).point(rig.limbs[1].contacts[0]);
  expect(height).toBeLessThan(0.005);
  expect(ahead).toBeGreaterThan(0.1);
});

test.each(['Kneel', 'Wave', 'Turn', 'Fall'])("%s starts in Idle's pose", (name) => {
  const [idle, other] = [samples.Idle, samples[name]].map((each) => new Poser(each.rig, sampleFrame(each, 0)));
  for (const bone of range(idle.rig.bones.length))
    expect(distance(idle.origin(bone), other.origin(bone))).toBeLessThan(0.001);
});
