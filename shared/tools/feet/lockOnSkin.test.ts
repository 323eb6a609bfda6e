import { describe, expect, test } from 'vitest';
import { measureOnSkin } from '../../../testing/onSkin.ts';
import { lacksReferenceData, referenceBytes } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { readProject } from '../../formats/project/read.ts';
import { makeLoop } from '../loop/makeLoop.ts';
import { retarget } from '../retarget/retarget.ts';
import { fitSpeed } from './fitSpeed.ts';
import { lockFeet } from './lockFeet.ts';

async function expectLocked(sequences, addsSteps = []) {
  const locked = sequences.map(lockFeet);
  const figures = await measureOnSkin([...sequences, ...locked]);
  for (const [index, { name, frameCount, tracks }] of sequences.entries()) {
    const [before, after] = [figures[index], figures[sequences.length + index]];
    expect(after.drift, name).toBeLessThanOrEqual(10);
    expect(after.sink, name).toBeLessThanOrEqual(5);
    expect(after.supported, name).toBeGreaterThanOrEqual(98);
    if (!addsSteps.includes(name)) expect(after.kneeSpeed, name).toBeLessThanOrEqual(1.25 * before.kneeSpeed);
    expect(locked[index].frameCount).toBe(frameCount);
    expect(tracks.every((track, channel) => locked[index].tracks[channel] === track)).toBe(true);
  }
}

describe.skipIf(lacksReferenceData())('locked feet, on the skin at 30 fps', () => {
  test('a keyed walk, a capture, a crouch, a turn and a strafe', async () => {
    const { sequences } = readProject(referenceBytes('released/b0d501c/action_set.manikin'), 'action_set.manikin');
    const named = (name) => sequences.find((each) => each.name === name);
    const walks = ['Walk_Loop', 'Mocap', 'Strafe'].map((name) => fitSpeed(named(name)));
    await expectLocked([...walks, named('Crouch'), named('Turn90')], ['Turn90']);
    expect(() => lockFeet(named('Strafe'))).toThrow('Fit the speed first');
  });

  test('captures going forward and back, on a figure with large round feet', async () => {
    const [{ rig }] = (await referenceImport('rigs/zombie.glb')).sequences;
    const takes = await Promise.all(['bvh/cmu_37_01.bvh', 'mocap/bandai_walk_back.bvh'].map(referenceImport));
    await expectLocked(
      takes.map(({ sequences: [take] }) => fitSpeed(retarget(makeLoop(take, { frameRate: 30 }), rig))),
    );
  });
});
