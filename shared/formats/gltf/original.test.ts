import { Logger, NodeIO } from '@gltf-transform/core';
import { describe, expect, it } from 'vitest';
import { exportSequences } from '../../../testing/exportFixtures.ts';
import { animate, jsonBytes, madeUpPerson, pendulum, turnBy, withMorph } from '../../../testing/madeUpCharacter.ts';
import { walker } from '../../../testing/madeUpWalker.ts';
import { lacksReferenceData, referenceBytes } from '../../../testing/referenceData.ts';
import { setValues } from '../../edit/pose.ts';
import { addSequences } from '../../edit/project.ts';
import { setDuration } from '../../edit/properties.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { MAX_ORIGINAL_BYTES, originalBytes } from '../../model/sequence/original.ts';
import { openFile } from '../open.ts';
import { readProject } from '../project/read.ts';
import { writeProject } from '../project/write.ts';

const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT));

/** Every animation's name and keys, as another library reads them. */
async function animationsOf(bytes) {
  const isText = bytes[0] === '{'.charCodeAt(0);
  const document = await (isText
    ? io.readJSON({ json: JSON.parse(new TextDecoder().decode(bytes)), resources: {} })
    : io.readBinary(bytes));
  const channelOf = (channel) => ({
    target: `${channel.getTargetNode().getName()} ${channel.getTargetPath()}`,
    interpolation: channel.getSampler().getInterpolation(),
    times: [...channel.getSampler().getInput().getArray()],
    values: [...channel.getSampler().getOutput().getArray()],
  });
  return document
    .getRoot()
    .listAnimations()
    .map((animation) => ({
      name: animation.getName(),
      channels: animation
        .listChannels()
        .map(channelOf)
        .sort((a, b) => a.target.localeCompare(b.target)),
    }));
}

async function savedAndReopened(bytes, name = 'made.gltf') {
  return readProject(writeProject((await openFile(bytes, name)).project), 'saved.manikin').sequences;
}
const exportedAnimations = async (sequences) => animationsOf((await exportSequences(sequences)).files[0].bytes);
const aboutZ = (...angles) => angles.map((degrees) => turnBy(degrees, [0, 0, 1]));
const pose = () => animate(madeUpPerson('Unreal'), 5, 'rotation', [0], aboutZ(30));

describe('a clip that was not edited comes back from a saved project as it came', () => {
  const still = [0, 0, 0];
  it.each([
    ['with two channels', walker],
    ['keyed from 2 s to 3 s', () => animate(pendulum(), 0, 'rotation', [2, 3], aboutZ(0, 90))],
    ['of one key', pose],
    ['of step keys', () => animate(pendulum(), 0, 'rotation', [0, 0.37, 1], aboutZ(0, 40, 10), 'STEP')],
    [
      'of cubic keys',
      () =>
        animate(
          pendulum(),
          1,
          'translation',
          [0, 1],
          [still, [0, 1, 0], [3, 0, 0], [0, 0, 2], [0, 2, 0], still],
          'CUBICSPLINE',
        ),
    ],
    ['of morph weights alone, which start late', () => withMorph(pendulum())],
    [
      'beside others whose names differ by case or spaces',
      () => {
        const json = walker();
        json.animations = ['Walk', 'walk', ' walk '].map((name) => ({ ...json.animations[0], name }));
        return json;
      },
    ],
  ])('%s', async (_, make) => {
    const bytes = jsonBytes(make());
    expect(await exportedAnimations(await savedAndReopened(bytes))).toEqual(await animationsOf(bytes));
  });

  it.skipIf(lacksReferenceData()).each(['partial.glb', 'late.glb', 'names.glb', 'bonecase.glb'])('%s', async (name) => {
    const bytes = referenceBytes('cases', name);
    expect(await exportedAnimations(await savedAndReopened(bytes, name))).toEqual(await animationsOf(bytes));
  });

  it('even with a new name, a speed and an event, whose time counts from the same start', async () => {
    const bytes = jsonBytes(animate(pendulum(), 0, 'rotation', [2, 3], aboutZ(0, 90)));
    const [late] = await savedAndReopened(bytes);
    const marks = [{ kind: 'event', frame: 0, name: 'go', payload: 0 }];
    const [file] = (await exportSequences([{ ...late, name: 'Other', speed: 500, marks }])).files;
    expect((await animationsOf(file.bytes))[0].channels).toEqual((await animationsOf(bytes))[0].channels);
    const [animation] = (await io.readBinary(file.bytes)).getRoot().listAnimations();
    expect(animation.getExtras()).toMatchObject({ speed: 500, events: [{ time: 2 }] });
  });
});

describe('an edited clip', () => {
  const turned = (sequence, name) => {
    const bone = sequence.rig.bones.findIndex((each) => each.name === name);
    return setValues(sequence, 0, new Map([[channelsOfKind(sequence.rig, bone, 'rotate')[0], 4000]]));
  };

  it('drives what it drove and what was keyed, and nothing else', async () => {
    const [walk] = await savedAndReopened(jsonBytes(walker()));
    const [{ channels }] = await exportedAnimations([turned(walk, 'Head')]);
    expect(channels.map(({ target }) => target)).toEqual(['Head rotation', 'thigh_l rotation', 'thigh_r rotation']);
    expect((await exportedAnimations([setDuration(walk, 2000)]))[0].channels[0].times.at(-1)).toBe(2);
  });

  it('is still one key, if it was a pose', async () => {
    const [sequence] = await savedAndReopened(jsonBytes(pose()));
    const [{ channels }] = await exportedAnimations([turned(sequence, 'Neck')]);
    expect(channels.map(({ times }) => times)).toEqual([[0], [0]]);
  });
});

it('keeps bones whose names differ by case', async () => {
  const json = animate(pendulum(), 1, 'rotation', [0, 1], aboutZ(0, 90));
  [json.nodes[0].name, json.nodes[1].name] = ['Arm', 'arm'];
  expect((await savedAndReopened(jsonBytes(json)))[0].rig.bones.map(({ name }) => name)).toEqual(['Arm', 'arm']);
});

it("keeps no more of originals' keys than a project has room for, and still their channels", async () => {
  const [walk] = await savedAndReopened(jsonBytes(walker()));
  const [first] = walk.original.channels;
  const values = new Float32Array((MAX_ORIGINAL_BYTES - 1000) / 4);
  const large = { ...walk, original: { ...walk.original, channels: [{ ...first, keys: { ...first.keys, values } }] } };
  const { sequences } = addSequences(EMPTY_PROJECT, [large, walk]);
  expect(sequences.map(({ original }) => originalBytes(original) > 0)).toEqual([true, false]);
  expect((await exportedAnimations([sequences[1]]))[0].channels).toHaveLength(2);
});

it('names damaged keys in a project', async () => {
  const text = new TextDecoder().decode(writeProject((await openFile(jsonBytes(walker()), 'made.gltf')).project));
  const damaged = new TextEncoder().encode(text.replace(/"floats": ".{16}/, '"floats": "'));
  expect(() => readProject(damaged, 'a.manikin')).toThrow(
    /line \d+, sequences\[0\]\.original\.channels\[0\]: its keys are damaged/,
  );
});
