import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Logger, NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Box3, type Object3D } from 'three';
import { describe, expect, it } from 'vitest';
import { exportSequences } from '../../../testing/exportFixtures.ts';
import { worstGap } from '../../../testing/jointPlaces.ts';
import { loadGlb, placeOf, playerOf } from '../../../testing/playExports.ts';
import { lacksReferenceData, referenceBytes, referencePath } from '../../../testing/referenceData.ts';
import { REFERENCE_MODELS, referenceImport } from '../../../testing/referenceImport.ts';
import { scratchFolder } from '../../../testing/scratchFolder.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { addSequences } from '../../edit/project.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { readProject } from '../project/read.ts';
import { writeProject } from '../project/write.ts';

const io = new NodeIO().setStrictResources(false).setLogger(new Logger(Logger.Verbosity.SILENT));

/** Node has no image decoder, so three gets the model without its textures. */
async function playable(document: Awaited<ReturnType<typeof io.read>>) {
  for (const texture of document.getRoot().listTextures()) texture.dispose();
  const names = document
    .getRoot()
    .listNodes()
    .map((node) => node.getName());
  const gltf = await loadGlb(await io.writeBinary(document));
  const nodes: Object3D[] = await gltf.parser.getDependencies('node');
  return { ...gltf, nodes, names };
}

describe.skipIf(lacksReferenceData())('real glTF files', () => {
  it.each(REFERENCE_MODELS)(
    '%s comes back from a saved project valid, and within half a percent at any time',
    async (path) => {
      // Without their originals, which would be given back as they are.
      const { sequences: imported, errors } = await referenceImport(path);
      const sequences = imported.map(({ original, ...sequence }) => sequence);
      expect(sequences.flatMap(sequenceFaults)).toEqual([]);
      const project = readProject(writeProject(addSequences(EMPTY_PROJECT, sequences)), 'saved.manikin');
      const [{ bytes }] = (await exportSequences(project.sequences)).files;

      const errorsOf = async (data: Uint8Array) => {
        const externalResourceFunction = async (uri: string) => readFileSync(join(dirname(referencePath(path)), uri));
        const { messages } = (await validateBytes(data, { externalResourceFunction, maxIssues: 0 })).issues;
        return [...new Set(messages.filter(({ severity }) => severity === 0).map(({ code }) => code))];
      };
      expect(await errorsOf(referenceBytes(path))).toEqual(expect.arrayContaining(await errorsOf(bytes)));

      const written = join(scratchFolder(), 'written.glb');
      writeFileSync(written, bytes);
      const [theirs, ours] = [
        await playable(await io.read(referencePath(path))),
        await playable(await io.read(written)),
      ];
      expect(ours.names).toEqual(theirs.names);
      expect(ours.animations).toHaveLength(theirs.animations.length);
      const { min, max } = new Box3().setFromObject(theirs.scene, true);
      const size = Math.max(...max.sub(min).toArray());
      for (const [index, clip] of theirs.animations.entries()) {
        const start = Math.min(...clip.tracks.map(({ times }) => times[0]));
        expect(ours.animations[index].duration).toBeCloseTo(clip.duration - start, 3);
        const [original, exported] = [
          await playable(await io.read(referencePath(path))),
          await playable(await io.read(written)),
        ];
        const [playTheirs, playOurs] = [original, exported].map(({ scene, animations }) =>
          playerOf(scene, animations[index]),
        );
        // A cycle whose ends only nearly met closes the gap in its last interval.
        const steps = errors[index].seam ? 300 * (1 - 1 / sequences[index].frameCount) : 300;
        for (let step = 0.37; step < steps; step++) {
          const time = (1000 * (clip.duration - start) * step) / 300;
          playTheirs(time + 1000 * start);
          playOurs(time);
          expect(worstGap(exported.nodes.map(placeOf), original.nodes.map(placeOf)) / size).toBeLessThan(0.005);
        }
      }
    },
  );

  it("finds the Fox's frame rate and loops, and gives its Run's keys off the grid their own durations", async () => {
    const [survey, walk, run] = (await referenceImport('gltf/Fox/Fox.gltf')).sequences;
    expect([survey, walk].map(({ type, frameCount, frameDurations }) => [type, frameCount, frameDurations])).toEqual([
      ['cycle', 82, null],
      ['cycle', 17, null],
    ]);
    expect(run.frameDurations!.map(Math.round)).toEqual([
      ...Array(16).fill(42),
      ...Array(5).fill(40),
      ...Array(7).fill(42),
    ]);
    expect(run.rig.limbs.map(({ name }) => name)).toEqual([
      'Right front leg',
      'Right hind leg',
      'Left front leg',
      'Left hind leg',
      'Tail',
    ]);
    expect(run.rig.stage.metresPerUnit).toBe(0.01);
  });

  it('opens the rest of a file whose texture is missing', async () => {
    const { sequences, warnings } = await referenceImport('gltf/InterpolationTest/interpolation_test.gltf');
    expect(sequences).toHaveLength(9);
    expect(warnings).toEqual([expect.stringContaining('"l.jpg" could not be read')]);
  });

  it('gives the same rig again, and no two files the same id', async () => {
    const ids = async () =>
      Promise.all(REFERENCE_MODELS.map(async (path) => (await referenceImport(path)).sequences[0].rig.id));
    const first = await ids();
    expect(await ids()).toEqual(first);
    expect(new Set(first).size).toBe(first.length);
  });
});
