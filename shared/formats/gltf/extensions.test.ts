import { validateBytes } from 'gltf-validator';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, test } from 'vitest';
import { compressedSquare, SQUARE } from '../../../testing/compressedGltf.ts';
import { exportSequences } from '../../../testing/exportFixtures.ts';
import {
  addData,
  animate,
  jsonBytes,
  madeUpPerson,
  pendulum,
  turnBy,
  withMorph,
} from '../../../testing/madeUpCharacter.ts';
import { lacksReferenceData, referenceBytes } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../../model/project/exportSettings.ts';
import { exportProject } from '../exportProject.ts';
import { openFile } from '../open.ts';
import { unpackGlb } from './container.ts';
import { importGltf } from './import.ts';
import { humanoidNodes } from './vrm.ts';

const imported = (json) => importGltf(jsonBytes(json), 'a.gltf');
const swinging = () => animate(pendulum(), 0, 'rotation', [0, 1], [turnBy(0, [0, 0, 1]), turnBy(60, [0, 0, 1])]);

async function validExport(sequences, settings = {}) {
  const [{ bytes }] = (await exportSequences(sequences, settings)).files;
  expect((await validateBytes(bytes)).issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  return unpackGlb(bytes);
}

describe('Draco and KTX2', () => {
  test('the mesh is decoded, the texture is kept, and the export is valid', async () => {
    const given = await compressedSquare();
    const { json, views } = await validExport((await imported(given)).sequences);
    expect(json.extensionsRequired).toEqual(['KHR_texture_basisu']);
    expect(json.images[0].mimeType).toBe('image/ktx2');
    expect(Buffer.from(views[json.images[0].bufferView]).toString('base64')).toBe(given.images[0].uri.split(',')[1]);
    const [{ attributes, indices }] = json.meshes[0].primitives;
    const positions = new Float32Array(views[json.accessors[attributes.POSITION].bufferView].slice().buffer);
    const points = [0, 1, 2, 3].map((at) => [...positions.subarray(3 * at, 3 * at + 3)]);
    for (const point of SQUARE) expect(points).toContainEqual(point.map((value) => expect.closeTo(value, 2)));
    expect(json.accessors[indices].count).toBe(6);
  });

  test.each([
    ['cut short', (json) => Object.assign(json.bufferViews[0], { byteLength: 30 })],
    ['of another type', (json) => Object.assign(json.accessors[1], { type: 'VEC3' })],
    [
      'with an unknown attribute',
      (json) =>
        Object.assign(json.meshes[0].primitives[0].extensions.KHR_draco_mesh_compression.attributes, { POSITION: 77 }),
    ],
  ])('Draco data that is %s is refused', async (_, damage) => {
    const json = await compressedSquare();
    damage(json);
    await expect(imported(json)).rejects.toThrow(/^a.gltf, mesh 0: its Draco data is damaged/);
  });
});

describe('Meshopt', () => {
  /** With its rotations packed, and a fallback buffer that has no data. */
  async function packed(name) {
    await MeshoptEncoder.ready;
    const json = swinging();
    const view = json.bufferViews[1];
    const plain = Buffer.from(json.buffers[1].uri.split(',')[1], 'base64');
    addData(json, MeshoptEncoder.encodeGltfBuffer(new Uint8Array(plain), 2, 16, 'ATTRIBUTES').slice());
    view.extensions = { [name]: { ...json.bufferViews.pop(), count: 2, byteStride: 16, mode: 'ATTRIBUTES' } };
    json.buffers[1] = { byteLength: 32, extensions: { [name]: { fallback: true } } };
    return { ...json, extensionsUsed: [name], extensionsRequired: [name] };
  }

  test.each(['EXT_meshopt_compression', 'KHR_meshopt_compression'])('%s gives the same keys', async (name) => {
    const { sequences } = await imported(await packed(name));
    expect(sequences[0].tracks).toEqual((await imported(swinging())).sequences[0].tracks);
    expect((await validExport(sequences)).json.extensionsUsed).toEqual([]);
  });

  test.each([
    [{ count: 2 ** 30 }, /buffer view 1: its Meshopt settings/],
    [{ filter: 'QUATERNION' }, /buffer view 1: its Meshopt settings/],
    [{ byteLength: 9 }, /buffer view 1: its Meshopt data is damaged/],
  ])('%j is refused', async (change, message) => {
    const json = await packed('EXT_meshopt_compression');
    Object.assign(json.bufferViews[1].extensions.EXT_meshopt_compression, change);
    await expect(imported(json)).rejects.toThrow(message);
  });

  test.skipIf(lacksReferenceData())(
    'a character packed by gltfpack has its clips, and exports validly',
    { timeout: 30_000 },
    async () => {
      const { sequences } = await referenceImport('rigs/robot_meshopt.glb');
      const { animations } = unpackGlb(referenceBytes('rigs/robot.glb')).json;
      expect(sequences.map(({ name }) => name)).toEqual(animations.map(({ name }) => name));
      expect((await validExport(sequences.slice(0, 2))).json.extensionsRequired).toEqual(['KHR_mesh_quantization']);
    },
  );
});

describe('KHR_animation_pointer', () => {
  const pointing = (pointer) => ({ path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } });
  const used = { extensionsUsed: ['KHR_animation_pointer'], extensionsRequired: ['KHR_animation_pointer'] };

  test('bone motion becomes keys', async () => {
    const json = { ...swinging(), ...used };
    json.animations[0].channels[0].target = pointing('/nodes/0/rotation');
    const { sequences } = await imported(json);
    expect(sequences[0].tracks).toEqual((await imported(swinging())).sequences[0].tracks);
    expect((await validExport(sequences)).json.extensionsRequired).toEqual([]);
  });

  test('a material’s animation stays in the model, and a pointer to no node is refused', async () => {
    const json = {
      ...animate(withMorph(swinging()), 0, 'x', [0, 1], [[0], [1]]),
      ...used,
      materials: [{ alphaMode: 'MASK' }],
    };
    const channel = json.animations[0].channels.at(-1);
    channel.target = pointing('/materials/0/alphaCutoff');
    const exported = await validExport((await imported(json)).sequences);
    expect(exported.json.animations[0].channels.map(({ target }) => target)).toContainEqual(channel.target);
    channel.target = pointing('/nodes/9/scale');
    await expect(imported(json)).rejects.toThrow('refers to node 9');
  });
});

describe('VRM', () => {
  test('both versions give roles by the names of version 1', () => {
    const nodes = [{}, {}, {}];
    const listed = [
      { bone: 'hips', node: 0 },
      { bone: 'leftThumbProximal', node: 1 },
      { bone: 'leftThumbIntermediate', node: 2 },
      { bone: 'jaw', node: -1 },
    ];
    const named = {
      hips: { node: 0 },
      leftThumbMetacarpal: { node: 1 },
      leftThumbProximal: { node: 2 },
      jaw: { node: 3 },
    };
    for (const extensions of [
      { VRM: { humanoid: { humanBones: listed } } },
      { VRMC_vrm: { humanoid: { humanBones: named } } },
    ]) {
      expect([...humanoidNodes({ nodes, extensions })]).toEqual([
        ['hips', 0],
        ['leftThumbMetacarpal', 1],
        ['leftThumbProximal', 2],
      ]);
    }
  });

  test('the humanoid table gives the limbs and their sides, whatever the names and the shape say', async () => {
    const json = madeUpPerson('none');
    const parts = ['Shoulder', 'UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot', 'Toes'];
    // The figure's own left side is called its right, so it must face the other way.
    const roles = [
      'hips',
      'spine',
      'chest',
      'neck',
      'head',
      ...['right', 'left'].flatMap((side) => parts.map((part) => side + part)),
    ];
    const humanBones = Object.fromEntries(roles.map((role, at) => [role, { node: at + 1 }]));
    const vrm = { ...json, extensionsRequired: ['VRMC_vrm'], extensions: { VRMC_vrm: { humanoid: { humanBones } } } };
    const [{ rig }] = (await openFile(jsonBytes(vrm), 'a.vrm')).project.sequences;
    const roleOf = (bone) => roles[rig.look.model.nodes[bone] - 1];
    expect(
      rig.limbs.map(({ side, kind, bones, end }) => [side, kind, ...[...bones, end].map(roleOf)].join(' ')).sort(),
    ).toEqual([
      'left arm leftUpperArm leftLowerArm leftHand',
      'left leg leftUpperLeg leftLowerLeg leftFoot',
      'right arm rightUpperArm rightLowerArm rightHand',
      'right leg rightUpperLeg rightLowerLeg rightFoot',
    ]);
  });

  test.skipIf(lacksReferenceData())('an export named .vrm is still the same VRM, also with a root added', async () => {
    const bytes = referenceBytes('rigs/cryptovoxels.vrm');
    const { project } = await openFile(bytes, 'avatar.vrm');
    const { files } = await exportProject(
      project,
      { ...DEFAULT_EXPORT_SETTINGS, rootMotion: true },
      { baseName: 'out.vrm' },
    );
    expect(files.map(({ name }) => name)).toEqual(['out.vrm']);
    const [before, after] = [bytes, files[0].bytes].map((each) => unpackGlb(each).json);
    expect(after.extensions).toEqual(before.extensions);
    const names = (json) => [...humanoidNodes(json)].map(([role, node]) => [role, json.nodes[node].name]);
    expect(names(after)).toEqual(names(before));
    expect(names(after).length).toBeGreaterThan(40);
    expect((await validateBytes(files[0].bytes)).issues.numErrors).toBe(0);
  });
});
