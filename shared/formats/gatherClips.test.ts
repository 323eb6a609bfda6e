import { describe, expect, test } from 'vitest';
import { lacksReferenceData, referenceBytes } from '../../testing/referenceData.ts';
import { referenceImport } from '../../testing/referenceImport.ts';
import { originOf, pointInside } from '../base/math/matrix.ts';
import { placedPoint } from '../base/math/placement.ts';
import { distance } from '../base/math/vector.ts';
import { addSequences } from '../edit/project.ts';
import { poseMatrices, restOrigins, stageMatrix } from '../evaluate/kinematics/forward.ts';
import { placementAtFrame } from '../evaluate/path.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { retarget } from '../tools/retarget/retarget.ts';
import { correctRig } from '../tools/rigging/correct.ts';
import { setupOf } from '../tools/rigging/setup.ts';
import { importBvh } from './bvh/import.ts';
import { namedAfterFile } from './clipNames.ts';
import { gatherClips, waitingClips, withGathered } from './gatherClips.ts';
import { addAccessor, addTimes, packGlb, unpackGlb } from './gltf/container.ts';
import { importFile } from './open.ts';
import { readProject } from './project/read.ts';
import { writeProject } from './project/write.ts';

const imports = new Map();
function read(path) {
  if (!imports.has(path)) imports.set(path, referenceImport(path));
  return imports.get(path).then(({ sequences }) => sequences);
}

/** As the editor opens files together. */
async function opened(paths, project = EMPTY_PROJECT) {
  const gathered = gatherClips(await Promise.all(paths.map(read)), project.rigs, waitingClips(project));
  return addSequences(withGathered(project, gathered), gathered.files.flat());
}

function placeInFile(sequence, name, frame) {
  const { rig } = sequence;
  const bone = rig.bones.findIndex((each) => each.name === name);
  const origin = originOf(poseMatrices(rig, sampleFrame(sequence, frame)), bone);
  return pointInside(stageMatrix(rig), 0, placedPoint(placementAtFrame(sequence, frame), origin));
}

/** In the files' units: the farthest that a bone of the original is from its namesake, on and between frames. */
function worstGap(original, moved) {
  const frames = [0, 0.31, 0.5, 0.77].map((share) => share * (original.frameCount - 1));
  const names = original.rig.bones
    .map(({ name }) => name)
    .filter((name) => moved.rig.bones.some((b) => b.name === name));
  expect(names.length).toBeGreaterThan(10);
  return Math.max(
    ...names.flatMap((name) =>
      frames.map((at) => distance(placeInFile(original, name, at), placeInFile(moved, name, at))),
    ),
  );
}

test.each([
  [['mixamo.com'], ['Jog']],
  [['Armature|mixamo.com|Layer0'], ['Jog']],
  [
    ['Take 001', 'Wave'],
    ['Jog', 'Wave'],
  ],
  [['Unreal Take'], ['Jog']],
  [['Armature|ArmatureAction'], ['Jog']],
  [
    ['Take 001', 'mixamo.com'],
    ['Take 001', 'mixamo.com'],
  ],
  [['Take cover'], ['Take cover']],
  [['Armature|Walk'], ['Armature|Walk']],
])('takes named %j in Jog.fbx become %j', (names, wanted) => {
  expect(
    namedAfterFile(
      names.map((name) => ({ name })),
      'Jog.fbx',
    ).map(({ name }) => name),
  ).toEqual(wanted);
});

describe.skipIf(lacksReferenceData())('clips for a character', { timeout: 30_000 }, () => {
  const [PLAIN, SKINLESS] = ['cases/plain.glb', 'cases/skinless_clip.glb'];

  test('a clip with no skin, whose nodes stand in a pose, goes onto its character bone for bone', async () => {
    const [[own], [clip]] = [await read(PLAIN), await read(SKINLESS)];
    const together = await opened([SKINLESS, PLAIN]);
    const characterFirst = await opened([SKINLESS], await opened([PLAIN]));
    const clipFirst = await opened([PLAIN], await opened([SKINLESS]));
    const results = [
      together.sequences[0],
      characterFirst.sequences[1],
      clipFirst.sequences[0],
      retarget(clip, own.rig),
    ];
    for (const project of [together, characterFirst, clipFirst]) {
      expect(project.rigs.map(({ name }) => name)).toEqual(['plain']);
      expect(readProject(writeProject(project), 'a').sequences).toHaveLength(2);
    }
    for (const result of results) {
      expect(result.rig.name).toBe('plain');
      expect(worstGap(clip, result)).toBeLessThan(0.001);
    }
  });

  test('a resized Fox takes a second Fox’s clips', async () => {
    const first = await opened(['gltf/Fox/Fox.gltf']);
    const setup = setupOf(first.rigs[0]);
    const stage = { ...setup.stage, metresPerUnit: setup.stage.metresPerUnit * 0.4 };
    const { rigs, sequences } = await opened(
      ['gltf/Fox/Fox.gltf'],
      correctRig(first, first.rigs[0].id, { ...setup, stage }),
    );
    expect(rigs.map((rig) => rig.stage)).toEqual([stage]);
    expect(sequences).toHaveLength(6);
    // The Fox is 150 units long.
    for (const [at, original] of first.sequences.entries())
      expect(worstGap(original, sequences[3 + at])).toBeLessThan(0.15);
  });

  test('BVH takes of one skeleton share a rig and keep their places, and another actor’s do not', async () => {
    const paths = ['cases/actorA.bvh', 'cases/actorB.bvh', 'cases/head180.bvh'];
    const { rigs, sequences } = await opened(paths);
    expect(rigs.map(({ name }) => name)).toEqual(['actorA']);
    const text = new TextDecoder().decode(referenceBytes(paths[0]));
    const taller = text.replace(/(JOINT LeftKnee\s+{\s+OFFSET \S+ )\S+/, (_, start) => `${start}-9`);
    const other = importBvh(new TextEncoder().encode(taller), 'taller.bvh').sequences;
    expect(gatherClips([other], rigs, []).files[0][0].rig.name).toBe('taller');
    for (const at of [1, 2]) {
      const metres = worstGap((await read(paths[at]))[0], sequences[at]) * rigs[0].stage.metresPerUnit;
      expect(metres).toBeLessThan(0.003);
    }
  });

  test('a Mixamo clip made for other proportions keeps the character’s build, and its feet on the floor', async () => {
    const { rigs, sequences } = await opened(['fbx/mixamo_jog_noskin.fbx', 'fbx/mixamo_m2m_skin.fbx']);
    expect(rigs.map(({ name }) => name)).toEqual(['mixamo_m2m_skin']);
    expect(sequences.map(({ name }) => name)).toEqual(['mixamo_jog_noskin', 'mixamo_m2m_skin']);
    const [[rig], [jog]] = [rigs, sequences];
    const bone = (name) => rig.bones.findIndex((each) => each.name === `mixamorig:${name}`);
    const gap = (at, a, b) => distance(at(bone(a)), at(bone(b)));
    const poses = Array.from({ length: jog.frameCount }, (_, frame) => poseMatrices(rig, sampleFrame(jog, frame)));
    expect(gap((each) => originOf(poses[9], each), 'LeftLeg', 'LeftFoot')).toBeCloseTo(
      gap((each) => restOrigins(rig)[each], 'LeftLeg', 'LeftFoot'),
      4,
    );
    const lowestToe = Math.min(...poses.map((pose) => originOf(pose, bone('LeftToeBase'))[1]));
    expect(Math.abs(lowestToe - restOrigins(rig)[bone('LeftToeBase')][1])).toBeLessThan(0.008);
  });

  test('a character with no clips and twenty clip files give twenty clips, named after their files', async () => {
    const [body, clip] = [PLAIN, SKINLESS].map((path) => unpackGlb(referenceBytes(path)));
    body.json.animations = [];
    clip.json.animations[0].name = 'mixamo.com';
    for (const node of clip.json.nodes) node.name = `mixamorig1:${node.name}`;
    const names = Array.from({ length: 20 }, (_, at) => `Move ${at}`);
    const files = [
      ...names.map((name) => importFile(packGlb(clip), `${name}.glb`)),
      importFile(packGlb(body), 'hero.glb'),
    ];
    const gathered = gatherClips(
      (await Promise.all(files)).map(({ sequences }) => sequences),
      [],
      [],
    );
    expect(gathered.files.flat().map(({ name, rig }) => `${name} on ${rig.name}`)).toEqual(
      names.map((name) => `${name} on hero`),
    );
  });

  test('a clip that moves a bone for which the character has no channel gives it one', async () => {
    const stretching = unpackGlb(referenceBytes(SKINLESS));
    const {
      nodes,
      animations: [{ channels, samplers }],
    } = stretching.json;
    const node = nodes.findIndex(({ name }) => /head/i.test(name));
    const output = addAccessor(stretching, [...nodes[node].translation, 0, 0.4, 0.1], 'VEC3');
    channels.push({
      sampler: samplers.push({ input: addTimes(stretching, [0, 1]), output }) - 1,
      target: { node, path: 'translation' },
    });
    const { sequences } = await importFile(packGlb(stretching), 'a.glb');
    const before = await opened([PLAIN]);
    const gathered = gatherClips([sequences], before.rigs, []);
    const after = addSequences(withGathered(before, gathered), gathered.files[0]);
    expect(after.rigs.map(({ channels }) => channels.length)).toEqual([before.rigs[0].channels.length + 3]);
    expect(worstGap(before.sequences[0], after.sequences[0])).toBeLessThan(1e-6);
    expect(worstGap(sequences[0], after.sequences[1])).toBeLessThan(0.001);
  });

  test('other characters, and other skeletons, keep their own rigs', async () => {
    const { rigs } = await opened([PLAIN, 'cases/giant.glb', 'gltf/Fox/Fox.gltf', 'cases/actorA.bvh']);
    expect(rigs).toHaveLength(4);
  });
});
