import { encode } from 'fast-png';
import { Box3, PropertyBinding, Texture, TextureLoader } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { describe, expect, test, vi } from 'vitest';
import { madeUpFlag } from '../../../../testing/madeUpFbx.ts';
import { lacksProgram, readInBlender, throughAssimp } from '../../../../testing/otherReaders.ts';
import { loadGlb, placeOf, playerOf } from '../../../../testing/playExports.ts';
import { lacksReferenceData } from '../../../../testing/referenceData.ts';
import { referenceImport } from '../../../../testing/referenceImport.ts';
import { range } from '../../../base/math/scalar.ts';
import { distance, scale } from '../../../base/math/vector.ts';
import { addSequences } from '../../../edit/project.ts';
import { settingsFor } from '../../../model/project/exportSettings.ts';
import { EMPTY_PROJECT } from '../../../model/project/project.ts';
import { HUMAN_RIG } from '../../../model/rig/human.ts';
import { newGait } from '../../../tools/gait/newGait.ts';
import { styleSettings } from '../../../tools/gait/styles.ts';
import { exportProject } from '../../exportProject.ts';
import { importFile } from '../../open.ts';

vi.stubGlobal('window', globalThis);
vi.spyOn(TextureLoader.prototype, 'load').mockImplementation(() => new Texture());

function skinBounds(root) {
  const box = new Box3();
  root.traverse((node) => node.isSkinnedMesh && box.expandByObject(node, true));
  return [box.min.toArray(), box.max.toArray()];
}

/** What three.js plays of each clip: its joints on every frame, and its skin's bounds on the last. */
function played(root, clips, metresPerUnit = 1) {
  const joints = [];
  root.traverse((node) => node.isSkinnedMesh && joints.push(...node.skeleton.bones));
  return clips.map((clip) => {
    const play = playerOf(root, clip);
    const frames = range(Math.round(30 * clip.duration) + 1).map((frame) => {
      play((1000 * frame) / 30);
      return Object.fromEntries(joints.map((node) => [node.name, scale(placeOf(node), metresPerUnit)]));
    });
    return { name: clip.name, frames, lastBounds: skinBounds(root).map((corner) => scale(corner, metresPerUnit)) };
  });
}

/** An FBX, and as the truth the GLB that has the same keys. */
async function exported(sequences) {
  const project = addSequences(EMPTY_PROJECT, sequences);
  const write = async (format) =>
    (await exportProject(project, { ...settingsFor([], format), rootMotion: true }, { baseName: 'hero' })).files[0];
  const glb = await write('blender');
  const { scene, animations } = await loadGlb(glb.bytes);
  return { fbx: await write('fbx'), glb, truth: played(scene, animations) };
}

function expectSame(found, truth) {
  expect(found.frames).toHaveLength(truth.frames.length);
  const gaps = found.frames.flatMap((joints, frame) =>
    Object.entries(joints).flatMap(([name, place]) => {
      const wanted = truth.frames[frame][PropertyBinding.sanitizeNodeName(name)];
      return wanted ? [distance(place, wanted)] : [];
    }),
  );
  expect(gaps.length).toBeGreaterThan(0.7 * truth.frames.length * Object.keys(truth.frames[0]).length);
  expect(Math.max(...gaps)).toBeLessThan(0.001);
  for (const corner of [0, 1]) expect(distance(found.lastBounds[corner], truth.lastBounds[corner])).toBeLessThan(0.001);
}

const gaits = ['Walk', 'TurnLeft180'].map((name) => newGait(HUMAN_RIG, name, styleSettings('neutral')));
const cases = [['the human', await exported(gaits)]];
if (!lacksReferenceData()) {
  for (const path of ['fbx/mixamo_m2m_skin.fbx'])
    cases.push([path, await exported((await referenceImport(path)).sequences.slice(0, 1))]);
}

describe.each(cases)(
  'the FBX of %s has its skin bound, and every joint within 1 mm on every frame',
  (_, { fbx, truth }) => {
    test("in three.js's FBXLoader", () => {
      const root = new FBXLoader().parse(fbx.bytes.slice().buffer, '');
      const found = played(root, root.animations, 0.01);
      expect(found.map(({ name }) => name)).toEqual(truth.map(({ name }) => name));
      for (const [at, clip] of found.entries()) expectSame(clip, truth[at]);
    });

    test.skipIf(lacksProgram('assimp'))('in assimp', async () => {
      const { scene, animations } = await loadGlb(throughAssimp(fbx));
      const found = played(scene, animations, 0.01);
      for (const clip of truth)
        expectSame(
          found.find(({ name }) => name === clip.name),
          clip,
        );
    });

    test.skipIf(lacksProgram('blender'))('in Blender', () => {
      const [{ actions }] = readInBlender([fbx]);
      for (const clip of truth)
        expectSame(Object.entries(actions).find(([name]) => name.includes(`|${clip.name}`))[1], clip);
    });
  },
);

test.skipIf(lacksProgram('blender'))(
  "in Blender, the GLB's keys lie on frames, and the human's bones point along its limbs",
  () => {
    const [{ actions, directions, heads }] = readInBlender([cases[0][1].glb]);
    expect(Object.values(actions).map(({ offFrame }) => offFrame < 1e-3)).toEqual([true, true]);
    for (const chain of [
      ['UpperArm', 'LowerArm', 'Hand'],
      ['UpperLeg', 'LowerLeg', 'Foot'],
    ]) {
      for (const [bone, child] of ['Left', 'Right'].flatMap((side) =>
        [0, 1].map((at) => [side + chain[at], side + chain[at + 1]]),
      )) {
        const along = heads[child].map(
          (value, axis) => (value - heads[bone][axis]) / distance(heads[child], heads[bone]),
        );
        expect(distance(directions[bone], along)).toBeLessThan(0.01);
      }
    }
  },
);

test.skipIf(lacksProgram('blender'))('textures and blend shapes come through', async () => {
  const content = encode({ width: 3, height: 2, data: new Uint8Array(24).fill(200) });
  const source = await importFile(madeUpFlag({ path: 'flag.png', content }).binary(), 'flag.fbx');
  const { fbx } = await exported(source.sequences);
  const [{ images, shapes }] = readInBlender([fbx]);
  expect(images).toContainEqual([3, 2]);
  expect(shapes).toEqual(['Ripple 1', 'Ripple']);
  const { animations } = new FBXLoader().parse(fbx.bytes.slice().buffer, '');
  expect(animations[0].tracks.some(({ name }) => name.includes('morphTargetInfluences'))).toBe(true);
});

test('an FBX opens again, with its takes', async () => {
  const { sequences } = await importFile(cases[0][1].fbx.bytes, 'hero.fbx');
  expect(sequences.map(({ name, rig }) => [name, rig.limbs.length])).toEqual([
    ['Walk', 4],
    ['TurnLeft180', 4],
  ]);
});
