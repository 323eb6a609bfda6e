import { validateBytes } from 'gltf-validator';
import { Group } from 'three';
import { describe, expect, it } from 'vitest';
import { exportSequences } from '../../testing/exportFixtures.ts';
import { loadGlb, scatteredTimes, worstMiss } from '../../testing/playExports.ts';
import { lacksReferenceData } from '../../testing/referenceData.ts';
import { REFERENCE_MODELS, REFERENCE_TAKES, referenceImport } from '../../testing/referenceImport.ts';
import { stageMatrix } from '../evaluate/kinematics/forward.ts';
import { subtree } from '../model/rig/structure.ts';

/** The scene on the stage, with its nodes named as the bones are: three.js drops some characters from names. */
async function staged({ scene, parser, animations }, rig) {
  const nodes = await parser.getDependencies('node');
  for (const track of animations.flatMap(({ tracks }) => tracks)) {
    track.name = track.name.replace(/^[^.]+/, (name) => scene.getObjectByName(name)?.uuid ?? name);
  }
  for (const node of nodes) node.name = '';
  for (const [bone, { name }] of rig.bones.entries()) {
    nodes[rig.look.model?.nodes[bone] ?? parser.json.nodes.findIndex((node) => node.name === name)].name = name;
  }
  const root = new Group().add(scene);
  root.matrixAutoUpdate = false;
  if (rig.look.kind === 'model') root.matrix.fromArray(stageMatrix(rig));
  return root;
}

const codesOf = async (bytes) =>
  (await validateBytes(bytes)).issues.messages
    // One of the models refers to a texture that is not there.
    .filter(({ severity, code }) => severity < 2 && code !== 'IO_ERROR')
    .map(({ code }) => code);

describe.skipIf(lacksReferenceData())('imported rigs', () => {
  it.each([...REFERENCE_MODELS, ...REFERENCE_TAKES])('export with their travel: %s', async (path) => {
    const sequences = (await referenceImport(path)).sequences.slice(0, 2).map((each) => ({ ...each, speed: 900 }));
    const { rig } = sequences[0];
    const { files } = await exportSequences(sequences, { rootMotion: true });
    const usersOwn = rig.look.model ? await codesOf(rig.look.model.glb) : [];
    expect((await codesOf(files[0].bytes)).filter((code) => !usersOwn.includes(code))).toEqual([]);

    const gltf = await loadGlb(files[0].bytes);
    const root = await staged(gltf, rig);
    const carried = subtree(rig, rig.body).map((bone) => rig.bones[bone].name);
    const options = { travel: true, only: (name) => carried.includes(name) };
    for (const [index, sequence] of sequences.entries()) {
      expect(
        worstMiss(sequence, { root, clip: gltf.animations[index] }, scatteredTimes(sequence, 100), options),
      ).toBeLessThan(2);
    }
    for (const format of ['clip', 'bvh']) {
      const { reports } = await exportSequences(sequences.slice(0, 1), { format, rootMotion: true });
      expect(reports[0].worstError, format).toBeLessThan(5);
    }
  });
});
