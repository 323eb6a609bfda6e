import { describe, expect, test } from 'vitest';
import { madeUpRig } from '../../../testing/madeUpRig.ts';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { createMatrices, originOf } from '../../base/math/matrix.ts';
import { distance } from '../../base/math/vector.ts';
import { writeModelMatrices } from '../../formats/clip/source.ts';
import { exportSpace } from '../../formats/export/space.ts';
import { exportProject } from '../../formats/exportProject.ts';
import { Driver, GraphClips, openClip, openSkeleton, Pose, readGraph } from '../../index.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../../model/project/exportSettings.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { Drive } from '../../tools/transitions/drive.ts';
import { setLayering } from '../../tools/transitions/edit.ts';
import { figureOf } from '../../tools/transitions/figure.ts';

async function built(project, settings) {
  const all = { ...DEFAULT_EXPORT_SETTINGS, format: 'clip', rate: 200, ...settings };
  const { files } = await exportProject(project, all, { baseName: 'hero' });
  const read = (wanted) => files.find(({ name }) => name === wanted).bytes;
  const graph = readGraph(read('hero.graph.json'));
  return [graph, openSkeleton(read(graph.skeleton)), graph.sequences.map(({ clip }) => openClip(read(clip)))];
}

describe.each([FULL_RIG, madeUpRig(12)])('on $name', (rig) => {
  test.each([false, true])('a game shows what the editor does, with root motion %s', async (rootMotion) => {
    const project = setLayering(smallGraph(rig), 's3', { priority: -1, parts: [5, 6] });
    const [graph, skeleton, opened] = await built(project, { rootMotion });
    const clips = new GraphClips(graph, skeleton, opened);
    const game = [new Driver(graph), new Driver(graph)];
    game[1].select('Jump');
    const editor = new Drive(project, project.sequences[0]);
    editor.addDriver(project.sequences[2]);
    const pose = new Pose(skeleton);
    const matrices = createMatrices(rig.bones.length);
    for (let step = 0; step < 120; step++) {
      for (const [main, second] of [game, editor.drivers]) {
        if (step % 40 === 0) main.request(step === 40 ? 'Idle' : 'Walk');
        main.update(1 / 60);
        second.update(1 / 60);
      }
      writeModelMatrices(rig, clips.sample(game, pose), matrices);
      exportSpace(rig).toStage(matrices);
      const gaps = figureOf(rig, editor.values()).joints.map((joint, bone) =>
        distance(joint, originOf(matrices, bone)),
      );
      expect(Math.max(...gaps)).toBeLessThan(0.002);
    }
    expect(game[0].placement).toEqual(editor.drivers[0].placement);
    expect(game[0].placement.heading).toBeCloseTo(Math.PI / 2);
  });
});

test('clips that are not those of the graph are refused', async () => {
  const [graph, skeleton, clips] = await built(smallGraph(), {});
  expect(() => new GraphClips(graph, skeleton, clips.slice(1))).toThrow('"Idle" has no clip of its duration');
  const additive = await built(smallGraph(), { additive: 'rest' });
  expect(() => new GraphClips(...additive)).toThrow('is additive');
});
