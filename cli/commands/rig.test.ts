import { addSequences } from '@manikin/shared/edit/project';
import { importGltf } from '@manikin/shared/formats/gltf/import';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { childrenOf } from '@manikin/shared/model/rig/structure';
import { correctRig } from '@manikin/shared/tools/rigging/correct';
import { confirmedSetup } from '@manikin/shared/tools/rigging/setup';
import { expect, test } from 'vitest';
import { madeUpBody, UNLINKED_ARMS } from '../../testing/madeUpBodies.ts';
import { jsonBytes, madeUpPerson, withDance } from '../../testing/madeUpCharacter.ts';
import { workspace } from '../testing/workspace.ts';

test('rig prints the reading', () => {
  const space = workspace({ 'hero.gltf': jsonBytes(madeUpPerson('Unreal', 180)) });
  const { limbs, ...reading } = JSON.parse(space.run('rig hero.gltf --json').stdout);
  expect(reading).toMatchObject({ up: [0, 1, 0], forward: [0, 0, -1], floor: 0, head: 'Head', doubts: [] });
  expect(limbs.map(({ kind, side, bones }) => [kind, side, ...bones].join(' '))).toEqual([
    'arm right upperarm_r lowerarm_r hand_r',
    'leg right thigh_r calf_r foot_r',
    'arm left upperarm_l lowerarm_l hand_l',
    'leg left thigh_l calf_l foot_l',
  ]);
  expect(space.run('rig hero.gltf').stdout).toMatch(/it faces -Z.*Left leg +thigh_l, calf_l, foot_l/s);
});

test('a rig in doubt is neither fixed nor retargeted, until a project has it confirmed', async () => {
  const { bones } = madeUpBody(UNLINKED_ARMS).bare;
  const nodes = bones.map(({ name, translation }, bone) => ({ name, translation, children: childrenOf(bones)[bone] }));
  const loose = { nodes };
  const space = workspace({
    'loose.gltf': jsonBytes(loose),
    'dance.gltf': jsonBytes(withDance(madeUpPerson('Mixamo'))),
  });
  for (const line of ['fix loose.gltf --lock-feet -o out.glb', 'convert dance.gltf --rig loose.gltf -o out.glb']) {
    expect(space.run(line)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/is in doubt\. .*\? .*Rig set-up/),
    });
  }
  expect(space.list()).not.toContain('out.glb');

  const [rest] = (await importGltf(jsonBytes(madeUpPerson('Unreal')), 'hero.gltf')).sequences;
  const project = addSequences(EMPTY_PROJECT, [{ ...rest, rig: { ...rest.rig, doubts: ['Is it right?'] } }]);
  space.write('hero.manikin', writeProject(correctRig(project, project.rigs[0].id, confirmedSetup(project.rigs[0]))));
  expect(space.run('convert dance.gltf --rig hero.manikin -o out.glb')).toMatchObject({ status: 0 });
});
