// What the editor previews is what a game plays: built files, through `manikin/core` alone.

import { describe, expect, test } from 'vitest';
import { SAMPLES } from '../../../testing/classic/samples.ts';
import { madeUpRig } from '../../../testing/madeUpRig.ts';
import { pathGraph } from '../../../testing/pathGraph.ts';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { createMatrices, orientationOf, originOf } from '../../base/math/matrix.ts';
import { moveBetween } from '../../base/math/placement.ts';
import { angleBetween, headingOf } from '../../base/math/quaternion.ts';
import { range, TURN } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { blendSequences } from '../../edit/combine.ts';
import { addSequences } from '../../edit/project.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import { rigSkeleton, writeModelMatrices } from '../../formats/clip/source.ts';
import { exportSpace } from '../../formats/export/space.ts';
import { exportProject } from '../../formats/exportProject.ts';
import * as core from '../../index.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../../model/project/exportSettings.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { keysOf } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';
import { maskedBones } from '../../tools/mixer/mix.ts';
import { MixPlayer } from '../../tools/mixer/mixPlayer.ts';
import { Drive } from '../../tools/transitions/drive.ts';
import { addTransition, setLayering } from '../../tools/transitions/edit.ts';

async function built(project, settings = {}) {
  const all = { ...DEFAULT_EXPORT_SETTINGS, format: 'clip', rate: 200, ...settings };
  const { files } = await exportProject(project, all, { baseName: 'hero' });
  const read = (wanted) => files.find(({ name }) => name === wanted).bytes;
  const graph = core.readGraph(read('hero.graph.json'));
  return [graph, core.openSkeleton(read(graph.skeleton)), graph.sequences.map(({ clip }) => core.openClip(read(clip)))];
}

/** Every joint of a game's pose must be within 1 mm and 0.1° of the editor's. */
function expectSamePose(rig, pose, shown) {
  const played = createMatrices(rig.bones.length);
  writeModelMatrices(rig, pose, played);
  exportSpace(rig).toStage(played);
  const worst = (measure, of) => Math.max(...rig.bones.map((_, bone) => measure(of(played, bone), of(shown, bone))));
  expect(worst(distance, originOf)).toBeLessThan(0.001);
  expect((worst(angleBetween, orientationOf) * 180) / Math.PI).toBeLessThan(0.1);
}

/** Asks for each sequence in turn, in a game and in the editor, and gives the game's driver. */
async function driveBoth(project, settings, requests, over?) {
  const [graph, skeleton, opened] = await built(project, settings);
  const clips = new core.GraphClips(graph, skeleton, opened);
  const game = [new core.Driver(graph)];
  const editor = new Drive(project, project.sequences[0]);
  if (over) {
    game.push(new core.Driver(graph));
    game[1].select(over.name);
    editor.addDriver(over);
  }
  const pose = new core.Pose(skeleton);
  for (const name of requests) {
    for (const [main] of [game, editor.drivers]) main.request(name);
    for (let step = 0; step < 40; step++) {
      for (const driver of [...game, ...editor.drivers]) driver.update(1 / 37);
      expectSamePose(editor.rig, clips.sample(game, pose), editor.matrices());
    }
    expect([game[0].sequence.name, game[0].placement]).toEqual([name, editor.drivers[0].placement]);
  }
  return game[0];
}

describe.each([false, true])('with root motion %s, a game shows what the drive does', (rootMotion) => {
  test.each([FULL_RIG, madeUpRig(12)])('with two controllers on $name', async (rig) => {
    const project = setLayering(smallGraph(rig), 's3', { priority: -1, parts: [5, 6] });
    const driver = await driveBoth(project, { rootMotion }, ['Walk', 'Idle', 'Walk'], project.sequences[2]);
    expect(driver.placement.heading).toBeCloseTo(Math.PI / 2);
  });

  test.each([CLASSIC_RIG, madeUpRig(12)])('along sideways, turning and keyed paths on $name', async (rig) => {
    await driveBoth(pathGraph(rig), { rootMotion }, ['Circle', 'Lunge', 'Strafe']);
  });
});

test.each([{}, { rootMotion: true }, { inPlace: true }])(
  'with %j, a turn that is keyed in the hips is made once',
  async (settings) => {
    const [turn, idle] = ['Turn', 'Idle'].map((name) => SAMPLES.find((each) => each.name === name).create());
    const movement = { forward: 0, left: 0, turn: TURN / 4 };
    const exit = { from: 's1', to: 's2', exits: [turn.frameCount - 1], entry: 0, blend: 250, movement };
    const project = addTransition(addSequences(EMPTY_PROJECT, [turn, idle]), exit);
    const driver = new core.Driver((await built(project, { ...settings, rate: 10 }))[0]);
    driver.request('Idle');
    driver.update(20);
    expect(Object.values(driver.placement)).toEqual([0, 0, Math.PI / 2].map((part) => expect.closeTo(part, 2)));
  },
);

/** Idle, Walk and Jump with joints that swing 66° each way, so that ways of blending differ plainly. */
function wideGraph(rig) {
  const project = smallGraph(rig);
  const wide = (track) => trackFromKeys(keysOf(track).map((key) => ({ ...key, value: 4 * key.value })));
  return { ...project, sequences: project.sequences.map((each) => ({ ...each, tracks: each.tracks.map(wide) })) };
}

test('poses that are far apart blend alike, on joints of two axes too', async () => {
  await driveBoth(wideGraph(CLASSIC_RIG), { rate: 500 }, ['Walk', 'Idle']);
});

test('a mix is the same layers of built clips', async () => {
  const project = wideGraph(CLASSIC_RIG);
  const [idle, walk, jump] = project.sequences;
  const [, skeleton, clips] = await built(project, { rate: 500 });
  const layers = [
    { sequence: idle, weight: 1, mask: 'whole', mode: 'blend' },
    { sequence: walk, weight: 0.4, mask: 'whole', mode: 'blend' },
    { sequence: jump, weight: 0.7, mask: 'upper', mode: 'addFirst' },
  ] as const;
  const player = new MixPlayer({ layers, inPhase: true });
  const upper = maskedBones(CLASSIC_RIG, 'upper').map((bone) => ({
    bone: rigSkeleton(CLASSIC_RIG).order[bone],
    weight: 1,
  }));
  const sampled = (layer, time) => clips[layer].sample(time, new core.Pose(skeleton));
  for (const time of range(20).map((step) => (step * player.timing.duration) / 20)) {
    const [a, b, c] = player.timing.clocks.map((clock, layer) =>
      sampled(layer, clips[layer].loop ? (clock(time) / 1000) % clips[layer].duration : clock(time) / 1000),
    );
    core.blendPoses(
      [
        { pose: a, weight: 0.6 },
        { pose: b, weight: 0.4 },
      ],
      a,
    );
    core.addLayers(
      [{ pose: core.poseDifference(c, sampled(2, 0), c), weight: 0.7, mask: core.buildMask(skeleton, upper) }],
      a,
    );
    expectSamePose(CLASSIC_RIG, a, player.matrices(time));
  }
});

test("a mix travels as its clips' root motion does, blended", async () => {
  const project = pathGraph();
  const [, , clips] = await built(project, { rootMotion: true });
  const weights = [0.3, 0.7];
  const layers = [1, 0.7].map((weight, at) => ({
    sequence: project.sequences[at],
    weight,
    mask: 'whole',
    mode: 'blend',
  }));
  const player = new MixPlayer({ layers, inPhase: true });
  const character = core.createMotion();
  for (let time = 0; time < 2000; time += 10) {
    const moves = player.timing.clocks.map((clock, layer) => ({
      motion: clips[layer].getRootMotion(clock(time) / 1000, (clock(time + 10) - clock(time)) / 1000),
      weight: weights[layer],
    }));
    core.composeMotion(character, core.blendMotion(moves), character);
  }
  const { x, z, heading } = moveBetween(player.placementAt(0), player.placementAt(2000));
  expect(heading).toBeLessThan(-0.5);
  const played = [character[0], character[2], headingOf(character.subarray(3))];
  expect(played).toEqual([x, z, heading].map((part) => expect.closeTo(part, 2)));
});

test("the Blend tool's frames are the runtime's blend of the two", async () => {
  const project = wideGraph(FULL_RIG);
  const [, skeleton, clips] = await built(project, { rate: 500 });
  const blend = blendSequences(project.sequences[0], project.sequences[1], { amount: 0.25, phase: 0.5 });
  for (const phase of range(blend.frameCount).map((frame) => frame / blend.frameCount)) {
    const layers = clips.slice(0, 2).map((clip, at) => ({
      pose: clip.sample(((phase + at / 2) % 1) * clip.duration, new core.Pose(skeleton)),
      weight: [0.75, 0.25][at],
    }));
    const shown = poseMatrices(FULL_RIG, sampleTime(blend, phase * blend.duration));
    expectSamePose(FULL_RIG, core.blendPoses(layers, new core.Pose(skeleton)), shown);
  }
});

test('clips that are not those of the graph are refused', async () => {
  const [graph, skeleton, clips] = await built(smallGraph());
  expect(() => new core.GraphClips(graph, skeleton, clips.slice(1))).toThrow('"Idle" has no clip of its duration');
  const additive = await built(smallGraph(), { additive: 'rest' });
  expect(() => new core.GraphClips(...additive)).toThrow('is additive');
});
