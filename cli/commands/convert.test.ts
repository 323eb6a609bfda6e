import { writeProject } from '@manikin/shared/formats/project/write';
import { figureBone } from '@manikin/shared/model/rig/figure';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { subtree } from '@manikin/shared/model/rig/structure';
import { setLayering } from '@manikin/shared/tools/transitions/edit';
import { describe, expect, test } from 'vitest';
import { everythingProject } from '../../testing/everythingProject.ts';
import { jsonBytes, madeUpPerson } from '../../testing/madeUpCharacter.ts';
import { madeUpRot } from '../../testing/madeUpRot.ts';
import { loadBvh, loadGlb, placeOf, playerOf } from '../../testing/playExports.ts';
import { lacksReferenceData, referenceBytes, referencePath, referenceRotNames } from '../../testing/referenceData.ts';
import { smallGraph } from '../../testing/smallGraph.ts';
import { workspace } from '../testing/workspace.ts';

const [A, B] = [madeUpRot('HX 3 900 1200'), madeUpRot('HI 2 500 0')];
const namesIn = ({ animations }) => animations.map(({ name }) => name);

test('.ROT to a project and back gives the same bytes, with nothing to say', () => {
  const space = workspace({ 'A.ROT': A, 'B.ROT': B, 'R.ROT': madeUpRot('IC 2 90 5', 29) });
  expect(space.run('convert A.ROT B.ROT R.ROT -o all.MANIKIN')).toMatchObject({ status: 0, stderr: '' });
  expect(space.run('convert all.MANIKIN --to .rot -o out')).toMatchObject({ status: 0, stderr: '' });
  for (const name of ['A', 'B', 'R']) expect(space.text(`out/all_${name}.ROT`)).toBe(space.text(`${name}.ROT`));
});

test('an older dialect becomes H, and says so', () => {
  const space = workspace({ 'G.ROT': madeUpRot('GC 2 900 5 1', 14) });
  expect(space.run('convert G.ROT -o H.ROT').stderr).toBe('H.ROT: The G dialect is saved as H.\n');
  expect(space.text('H.ROT')).toMatch(/^HC 2 900 5\r\n/);
});

test("--manedit-rounding loses 1 from each root value, as MANEDIT's saver does", () => {
  const space = workspace({ 'A.ROT': A });
  space.run('convert A.ROT -o B.ROT --manedit-rounding');
  expect(space.text('B.ROT').split('\r\n')[1]).toBe(A.split('\r\n')[1].replace('7 38', '6 37'));
});

test('a .ROT holds one sequence, and says what else it leaves out', () => {
  const space = workspace({ 'p.manikin': writeProject(everythingProject()) });
  expect(space.run('convert p.manikin -o W.ROT')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"Walk"'),
  });
  expect(space.list()).toEqual(['p.manikin']);
  const { status, stderr } = space.run('convert p.manikin -o W.ROT --sequence walk');
  expect(status).toBe(0);
  for (const loss of ['Curves will be baked', '1 event', '1 custom track']) expect(stderr).toContain(loss);
});

test('projects combine with their transitions, poses and rigs', () => {
  const project = everythingProject();
  const space = workspace({ 'a.manikin': writeProject(project), 'b.manikin': writeProject(project) });
  expect(space.run('convert a.manikin b.manikin -o c.manikin').status).toBe(0);
  const { sequences, graph, poses, rigs } = space.project('c.manikin');
  expect(sequences.slice(0, 5)).toEqual(project.sequences);
  expect(sequences[5]).toMatchObject({ id: 's6', name: 'Walk 2', marks: [{}, {}, { transition: 't2' }] });
  expect(graph.transitions[1]).toMatchObject({ id: 't2', from: 's6', to: 's7', blend: 150 });
  expect([poses.map(({ id }) => id), rigs]).toEqual([['p1', 'p2'], project.rigs]);
});

test('a bad input is left out of a new file, but never costs an old one its contents', () => {
  const newer = '{ "format": "manikin-project", "version": 2 }';
  const space = workspace({ 'A.ROT': A, 'old.manikin': newer });
  expect(space.run('convert old.manikin A.ROT -o old.manikin').status).toBe(1);
  expect(space.text('old.manikin')).toBe(newer);
  expect(space.run('convert old.manikin A.ROT -o new.manikin').status).toBe(1);
  expect(space.project('new.manikin').sequences).toHaveLength(1);
});

describe('into a folder', () => {
  test('a bad file does not stop the rest, and no output replaces another', () => {
    const space = workspace({ 'x/BAD.ROT': 'junk', 'x/walk.ROT': A, 'y/WALK.ROT': B });
    expect(space.run('convert x y --to rot -o out').status).toBe(1);
    expect(space.list('out')).toEqual(['WALK 2.ROT', 'walk.ROT']);
    expect([space.text('out/walk.ROT'), space.text('out/WALK 2.ROT')]).toEqual([A, B]);
  });

  test('no output replaces an input that is yet to be read', () => {
    const space = workspace({ 'x/W.ROT': A, 'out/W.ROT': B });
    expect(space.run('convert x out --to rot -o out').status).toBe(0);
    expect([space.text('out/W.ROT'), space.text('out/W 2.ROT')]).toEqual([B, A]);
  });

  test("a sequence's name cannot lead out of it", () => {
    const project = everythingProject();
    const sequences = project.sequences
      .slice(0, 2)
      .map((each, at) => ({ ...each, name: ['/../../up', ':..:..:up'][at] }));
    const space = workspace({ 'p.manikin': writeProject({ ...project, sequences }) });
    expect(space.run('convert p.manikin --to bvh -o deep/out').status).toBe(0);
    expect([space.list(), space.list('deep')]).toEqual([['deep', 'p.manikin'], ['out']]);
    expect(space.list('deep/out')).toHaveLength(2);
  });
});

test('one GLB holds every input, in place unless --root-motion is given', async () => {
  const space = workspace({ 'A.ROT': A, 'B.ROT': B });
  const forward = [];
  for (const flag of ['', ' --root-motion']) {
    space.run(`convert A.ROT B.ROT -o a.glb${flag}`);
    const gltf = await loadGlb(space.bytes('a.glb'));
    expect(namesIn(gltf)).toEqual(['A', 'B']);
    playerOf(gltf.scene, gltf.animations[0])(500);
    forward.push(placeOf(gltf.scene.getObjectByName('pelvis'))[2]);
  }
  expect(forward[1] - forward[0]).toBeCloseTo(0.6, 2);
});

test('our own BVH and GLB come back in', () => {
  const space = workspace({ 'A.ROT': A });
  space.run('convert A.ROT -o b.bvh');
  space.run('convert A.ROT -o c.glb');
  expect(loadBvh(space.bytes('b.bvh')).clip.duration).toBeCloseTo(0.9, 3);
  const [fromBvh, fromGlb] = JSON.parse(space.run('info b.bvh c.glb --json').stdout);
  expect(fromBvh.duration).toBeCloseTo(900, 0);
  expect(fromGlb).toMatchObject({ name: 'A', type: 'cycle', frames: 3, duration: 900, speed: 1200 });
});

test('--rig brings part lists and transitions along, with their movement to scale', () => {
  const project = setLayering(smallGraph(), 's3', { parts: subtree(FULL_RIG, figureBone('leftUpperArm')) });
  const giant = madeUpPerson('Unreal');
  giant.nodes[0].scale = [0.02, 0.02, 0.02];
  const space = workspace({ 'a.manikin': writeProject(project), 'giant.gltf': jsonBytes(giant) });
  expect(space.run('convert a.manikin --rig giant.gltf -o b.manikin').status).toBe(0);
  const { sequences, graph, rigs } = space.project('b.manikin');
  expect(graph.transitions.map(({ movement }) => movement)).toEqual([null, { forward: 158, left: -40, turn: 16384 }]);
  expect(sequences[2].parts.map((bone) => rigs[0].bones[bone].name)).toEqual([
    'clavicle_l',
    'upperarm_l',
    'lowerarm_l',
    'hand_l',
  ]);
});

test('--rig full and back to .ROT is exact', () => {
  const space = workspace({ 'A.ROT': A.replace('HX', 'HC').replace(/\n\d+/g, '\n0') });
  space.run('convert A.ROT --rig full -o a.manikin');
  expect(space.project('a.manikin').sequences[0].rig.id).toBe('full');
  expect(space.run('convert a.manikin -o B.ROT').stderr).toContain('retargeted to Classic figure');
  expect(space.text('B.ROT')).toBe(space.text('A.ROT'));
});

describe.skipIf(lacksReferenceData())('real files', () => {
  test("a folder converts to the same bytes for the 63 files in MANEDIT's layout", () => {
    const space = workspace();
    expect(space.run('convert --to rot -o out', referencePath('rot')).status).toBe(0);
    expect(space.list('out')).toEqual(referenceRotNames().sort());
    const same = space
      .list('out')
      .filter((name) => Buffer.from(referenceBytes('rot', name)).equals(space.bytes(`out/${name}`)));
    expect(same).toHaveLength(63);
  });

  test('motion capture becomes a .ROT, with the error of each limb', () => {
    const space = workspace();
    const { status, stderr } = space.run('convert -o M.ROT', referencePath('bvh', 'cmu_37_01.bvh'));
    expect([status, stderr]).toEqual([0, expect.stringMatching(/leg [\d.]+°/i)]);
    expect(JSON.parse(space.run('eval M.ROT --at 500').stdout)[0].origins).toHaveLength(19);
  });

  test("a .ROT goes onto the user's own character", () => {
    const space = workspace({ 'WALK.ROT': referenceBytes('rot', 'WALK.ROT') });
    expect(space.run('convert WALK.ROT -o man.glb --rig', referencePath('gltf', 'CesiumMan.glb')).status).toBe(0);
    expect(JSON.parse(space.run('info man.glb --json').stdout)).toMatchObject([{ name: 'WALK', type: 'split' }]);
    const nodeNames = (glb) => {
      const end = 20 + new DataView(glb.buffer).getUint32(12, true);
      return JSON.parse(new TextDecoder().decode(glb.subarray(20, end))).nodes.map(({ name }) => name);
    };
    expect(nodeNames(space.bytes('man.glb'))).toEqual(nodeNames(referenceBytes('gltf', 'CesiumMan.glb')));
  });

  test('a .gltf finds its buffer and its texture beside it', () => {
    const space = workspace();
    expect(space.run('convert -o fox.manikin', referencePath('gltf', 'Fox', 'Fox.gltf')).status).toBe(0);
    expect(space.project('fox.manikin').sequences.map(({ name }) => name)).toEqual(['Survey', 'Walk', 'Run']);
  });
});
