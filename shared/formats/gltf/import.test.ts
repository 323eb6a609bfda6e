import { Logger, NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Matrix4 } from 'three';
import { describe, expect, it } from 'vitest';
import { exportSequences, strideSequence } from '../../../testing/exportFixtures.ts';
import { filePlaces, stagePlaces, worstGap } from '../../../testing/jointPlaces.ts';
import { linkedCycle } from '../../../testing/keyedSequences.ts';
import {
  addData,
  animate,
  type Json,
  jsonBytes,
  madeUpPerson,
  pendulum,
  turnBy,
  withDance,
  withMorph,
} from '../../../testing/madeUpCharacter.ts';
import { loadGlb, placeOf, playerOf } from '../../../testing/playExports.ts';
import { InputError } from '../../base/errors.ts';
import { multiply } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { setDuration } from '../../edit/properties.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { bakeFrame } from '../../evaluate/sample.ts';
import { createSequence } from '../../model/sequence/create.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { timeToFrame } from '../../model/sequence/time.ts';
import { readContainer } from './container.ts';
import { type GltfOptions, importGltf } from './import.ts';

const open = (json: Json, options?: GltfOptions) => importGltf(jsonBytes(json), 'made.gltf', options);
const first = async (json: Json) => (await open(json)).sequences[0];
const aboutZ = (...angles: number[]) => angles.map((degrees) => turnBy(degrees, [0, 0, 1]));
const swinging = () => animate(pendulum(), 0, 'rotation', [0, 1], aboutZ(0, 90));

const exported = async (sequence: Sequence, rootMotion = false) =>
  (await exportSequences([sequence], { rootMotion })).files[0].bytes;

describe('importing glTF', () => {
  it('gives a model with no animation one rest sequence', async () => {
    const { sequences } = await open(madeUpPerson('Mixamo'));
    expect(sequences.map(({ name, frameCount }) => [name, frameCount])).toEqual([['Rest', 1]]);
  });

  it('adds no hold for keys that start at 0.0417 s (godot 65513)', async () => {
    const sequence = await first(animate(pendulum(), 0, 'rotation', [1 / 24, 2 / 24, 3 / 24], aboutZ(0, 30, 60)));
    expect(sequence.frameCount).toBe(3);
    expect(sequence.duration).toBeCloseTo(2000 / 24, 6);
    expect(filePlaces(sequence, 1)[1][0]).toBeCloseTo(-0.5, 3);
    const [animation] = (await new NodeIO().readBinary(await exported(setDuration(sequence, 500))))
      .getRoot()
      .listAnimations();
    expect(animation.listSamplers().map((sampler) => sampler.getInput()!.getScalar(0))).toContain(0);
  });

  it.each([false, true])(
    "gives an exported loop's frame count back, with travel %s (Blockbench 1182)",
    async (travel) => {
      const marks = [{ kind: 'event', name: 'Step', frame: 3, payload: 7 }] as const;
      const source = strideSequence({ marks });
      const [back] = (await importGltf(await exported(source, travel), 'out.glb')).sequences;
      expect(back).toMatchObject({ type: 'cycle', frameCount: 8, duration: 800, speed: 1200, marks });
      const foot = (sequence: Sequence, frame: number) =>
        stagePlaces(sequence, frame)[sequence.rig.bones.findIndex(({ name }) => name === 'rightFoot')];
      for (const frame of range(8)) expect(worstGap([foot(back, frame)], [foot(source, frame)])).toBeLessThan(0.003);
    },
  );

  it('links the limbs of an exported split cycle again', async () => {
    const [back] = (await importGltf(await exported(linkedCycle()), 'out.glb')).sequences;
    expect(back).toMatchObject({ type: 'split', link: { arm: true, leg: true, offset: 4 } });
  });

  it('holds a rotation between a cubic key and its own negation', async () => {
    const flat = [0, 0, 0, 0];
    const keys = [flat, [0, 0, 0.6, 0.8], flat, flat, [0, 0, -0.6, -0.8], flat];
    const sequence = await first(animate(pendulum(), 0, 'rotation', [0, 1], keys, 'CUBICSPLINE'));
    expect(worstGap(filePlaces(sequence, timeToFrame(sequence, 500)), filePlaces(sequence, 0))).toBeLessThan(1e-3);
  });

  it('keeps a whole turn as a whole turn, not as a loop that unwinds', async () => {
    const sequence = await first(animate(pendulum(), 0, 'rotation', [0, 1, 2, 3], aboutZ(0, 120, 240, 360)));
    expect(sequence.type).toBe('once');
    expect(filePlaces(sequence, timeToFrame(sequence, 2250))[1][0]).toBeCloseTo(1, 3);
  });

  it('follows three.js between sparse keys, under a scaled armature, and reports no less error than it has', async () => {
    const json = withDance(madeUpPerson('Blender'));
    const { sequences, errors } = await open(json);
    const io = new NodeIO();
    const document = await io.readJSON({ json: JSON.parse(new TextDecoder().decode(jsonBytes(json))), resources: {} });
    const [buffer, ...others] = document.getRoot().listBuffers();
    for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
    for (const other of others) other.dispose();
    const { scene, animations, parser } = await loadGlb(await io.writeBinary(document));
    const { rig } = sequences[0];
    const nodes = await Promise.all(
      (rig.look.kind === 'model' ? rig.look.model.nodes : []).map((node) => parser.getDependency('node', node)),
    );
    const play = playerOf(scene, animations[0]);
    const gaps = range(77).map((step) => {
      play(13 * step);
      return worstGap(filePlaces(sequences[0], timeToFrame(sequences[0], 13 * step)), nodes.map(placeOf));
    });
    expect(Math.max(...gaps)).toBeLessThan(0.003);
    expect(errors[0].millimetres).toBeGreaterThan(800 * Math.max(...gaps));
  });

  it.each([
    ['in mid-stride', 10, turnBy(50, [1, 0.3, 0])],
    ['lying down', 1, turnBy(90, [1, 0, 0])],
  ])('rests a character whose nodes are %s in its bind pose, and still gives its clip back', async (_, node, turn) => {
    const json = madeUpPerson('Mixamo');
    const standing = await first(json);
    const rest = poseMatrices(
      { ...standing.rig, stage: { rotation: [0, 0, 0, 1], metresPerUnit: 1, offset: [0, 0, 0] } },
      bakeFrame(standing, 0),
    );
    const boneOf = (joint: number) => standing.rig.bones.findIndex(({ name }) => name === json.nodes[joint].name);
    const inverses = json.skins[0].joints.flatMap(
      (joint: number) => new Matrix4().fromArray(rest, 16 * boneOf(joint)).invert().elements,
    );
    json.accessors = [
      { bufferView: addData(json, Float32Array.from(inverses)), componentType: 5126, count: 21, type: 'MAT4' },
    ];
    json.skins[0].inverseBindMatrices = 0;
    const { rotation } = json.nodes[node];
    animate(json, node, 'rotation', [0, 1], [rotation, multiply(turnBy(10, [0, 1, 0]), rotation)]);
    json.nodes[node].rotation = multiply(turn, rotation);

    const clip = await first(json);
    const still = createSequence(clip.rig, { name: 'Still', type: 'once', frameCount: 1, duration: 1000 });
    expect(worstGap(stagePlaces(still, 0), stagePlaces(standing, 0))).toBeLessThan(1e-4);
    expect(worstGap(stagePlaces(clip, 0), stagePlaces(standing, 0))).toBeLessThan(1e-3);
    const [back] = (await importGltf(await exported(still), 'out.glb')).sequences;
    expect(worstGap(filePlaces(back, 0), filePlaces(standing, 0))).toBeLessThan(1e-3);
  });

  it('reads quantised rotations and sparse translations', async () => {
    const json = animate(
      swinging(),
      1,
      'translation',
      [0, 1],
      [
        [0, 1, 0],
        [0, 1, 0],
      ],
    );
    const quantised = Int16Array.from(aboutZ(0, 90).flat(), (value) => Math.round(value * 32767));
    json.accessors[1] = {
      bufferView: addData(json, quantised),
      componentType: 5122,
      normalized: true,
      count: 2,
      type: 'VEC4',
    };
    json.accessors[3].sparse = {
      count: 1,
      indices: { bufferView: addData(json, Uint16Array.of(1, 0)), componentType: 5123 },
      values: { bufferView: addData(json, Float32Array.of(0, 2, 0)) },
    };
    const sequence = await first(json);
    expect(worstGap([filePlaces(sequence, sequence.frameCount - 1)[1]], [[-2, 0, 0]])).toBeLessThan(1e-3);
  });

  it('gives back morph animation, extras and extensions that it does not know, after a rename and a stretch', async () => {
    const json = withMorph(swinging());
    Object.assign(json.animations[0], { extras: { mine: 1 } });
    Object.assign(json, { extensionsUsed: ['ACME_hats'], extensions: { ACME_hats: { node: 1 } } });

    const bytes = await exported({ ...setDuration(await first(json), 2000), name: 'Renamed' });
    expect((await validateBytes(bytes)).issues.numErrors).toBe(0);
    expect(readContainer(bytes, 'out.glb').json).toMatchObject({ extensions: json.extensions, nodes: json.nodes });
    const [animation, ...others] = (await new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readBinary(bytes))
      .getRoot()
      .listAnimations();
    const morph = animation
      .listChannels()
      .find((channel) => channel.getTargetPath() === 'weights')!
      .getSampler()!;
    expect([animation.getName(), animation.getExtras().mine, others]).toEqual(['Renamed', 1, []]);
    expect([...morph.getInput()!.getArray()!, ...morph.getOutput()!.getArray()!]).toEqual([1, 2, 0, 1]);
  });
});

describe('bad glTF', () => {
  const chain = (count: number) => range(count).map((node) => (node + 1 < count ? { children: [node + 1] } : {}));
  it.each<[string, (json: Json) => unknown, RegExp]>([
    [
      'a missing buffer',
      (json) => (json.buffers[0].uri = 'gone.bin'),
      /buffer 0: the buffer "gone.bin" could not be read/,
    ],
    ['a short buffer', (json) => (json.bufferViews[0].byteLength = 80), /buffer 0: the buffer is cut short/],
    ['an accessor past its view', (json) => (json.accessors[0].count = 3), /accessor 0: its 3 elements do not fit/],
    [
      'a required extension',
      (json) => (json.extensionsRequired = ['KHR_gaussian_splatting']),
      /requires the extension KHR_gaussian/,
    ],
    [
      'a cycle',
      (json) => (json.nodes[1].children = [0]),
      /node 0 \("Pivot"\): the hierarchy is broken: its parents form a cycle/,
    ],
    ['two parents', (json) => json.nodes.push({ children: [1] }), /a child of both node 0 and node 2/],
    ['a missing child', (json) => (json.nodes[1].children = [9]), /refers to child node 9/],
    ['a wrong type', (json) => (json.nodes[1].translation = 'up'), /nodes\.1\.translation: this is not valid glTF/],
    ['glTF 1', (json) => (json.asset = { version: '1.0' }), /is glTF 1\.0/],
    [
      'times that go backwards',
      (json) => animate(json, 1, 'rotation', [1, 0], aboutZ(0, 9)),
      /sampler 1: its key times go backwards/,
    ],
    ['too few values', (json) => animate(json, 1, 'rotation', [0, 1], aboutZ(0)), /need 8 numbers, but it has 4/],
    [
      'too many bones',
      (json) => Object.assign(json, { nodes: chain(1025), skins: [{ joints: range(1025) }] }),
      /1,025 bones are past the limit of 1,024/,
    ],
    ['too many frames', (json) => animate(json, 1, 'rotation', [0, 1e6], aboutZ(0, 9)), /limit of 100,000/],
    ['a huge buffer', (json) => (json.buffers[0].byteLength = 2 ** 31), /limit of 256 MiB/],
  ])('names %s', async (_, spoil, message) => {
    const json = swinging();
    spoil(json);
    await expect(open(json)).rejects.toThrow(message);
    await expect(open(json)).rejects.toBeInstanceOf(InputError);
  });

  it('names a GLB that is cut short, and a file that is neither kind', async () => {
    const bytes = await exported(await first(swinging()));
    await expect(importGltf(bytes.subarray(0, 300), 'cut.glb')).rejects.toThrow(
      /cut\.glb, byte 300: the file is cut short/,
    );
    await expect(importGltf(new Uint8Array(), 'empty.glb')).rejects.toThrow(/neither a GLB nor/);
  });

  it("asks only for paths from the glTF's folder, in one spelling, so that the host can refuse those that leave it", async () => {
    const asked: string[] = [];
    const readSibling = async (path: string) => {
      asked.push(path);
      return null;
    };
    const outside = [
      '../up.png',
      'a/../../up.png',
      '%2e%2e/up.png',
      '..\\up.png',
      '/root.png',
      'C:\\a.png',
      'https://example.invalid/a.png',
    ];
    const images = [...outside, './my%20maps/a.png', '100%.png'].map((uri) => ({ uri }));
    const { warnings } = await open({ ...swinging(), images }, { readSibling });
    expect(asked).toEqual([...Array(4).fill('../up.png'), 'my maps/a.png', '100%.png']);
    expect(warnings.filter((warning) => warning.includes('own folder'))).toHaveLength(3);
  });
});
