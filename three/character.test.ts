import { originOf } from '@manikin/shared/base/math/matrix';
import { exportProject } from '@manikin/shared/formats/exportProject';
import { importFile } from '@manikin/shared/formats/open';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { Group, LoadingManager, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { jsonBytes, madeUpPerson, withDance } from '../testing/madeUpCharacter.ts';
import { smallGraph } from '../testing/smallGraph.ts';
import { Character, Crowd, loadCharacter } from './index.ts';

vi.stubGlobal('ProgressEvent', Event);

async function exported(project, rootMotion = true) {
  const addresses = new Map();
  for (const format of ['glb', 'clip']) {
    const settings = { ...DEFAULT_EXPORT_SETTINGS, format, rootMotion, rate: 10 };
    for (const { name, bytes } of (await exportProject(project, settings, { baseName: 'hero #1' })).files) {
      addresses.set(`models/${encodeURIComponent(name)}`, URL.createObjectURL(new Blob([bytes])));
    }
  }
  const manager = new LoadingManager().setURLModifier((url) => addresses.get(url));
  return (graph = 'hero%20%231.graph.json') => loadCharacter('models/hero%20%231.glb', `models/${graph}`, { manager });
}

async function personRig(json) {
  return (await importFile(jsonBytes(withDance(json)), 'person.gltf')).sequences[0].rig;
}

function expectPosed(hero) {
  hero.updateMatrixWorld();
  const model = hero.pose.computeModel();
  for (const [bone, node] of hero.bones.entries()) {
    const wanted = hero.model.localToWorld(new Vector3(...originOf(model, bone)));
    expect(node.getWorldPosition(new Vector3()).distanceTo(wanted)).toBeLessThan(1e-5);
  }
}

const load = await exported(smallGraph(FULL_RIG));

test('a loaded character walks on request, and its clone goes its own way', async () => {
  const hero = await load();
  const twin = hero.clone();
  hero.driver.request('Walk');
  for (let frame = 0; frame < 120; frame++) for (const each of [hero, twin]) each.update(1 / 60);
  expect([hero.driver.sequence.name, twin.driver.sequence.name]).toEqual(['Walk', 'Idle']);
  expect(hero.position.z).toBeGreaterThan(1.5);
  expect(twin.position.z).toBe(0);
  expectPosed(hero);
  expectPosed(twin);
});

test.each([
  ['names that three.js changes', madeUpPerson('Blender')],
  ['no names', madeUpPerson('none')],
  ['one name', { ...madeUpPerson('CMU'), nodes: madeUpPerson('CMU').nodes.map((node) => ({ ...node, name: 'a.b' })) }],
])('each bone finds its node in a model with %s', async (_, json) => {
  const rig = await personRig(json);
  const hero = await (await exported(smallGraph(rig)))();
  hero.update(0.15);
  expectPosed(hero);
  expect(new Set(hero.bones).size).toBe(rig.bones.length);
});

test('the wrong model or the wrong graph is named', async () => {
  const { files } = await load();
  expect(() => new Character(new Group(), files)).toThrow(`no bone "${files.skeleton.names[0]}"`);
  await expect(load('hero%20%231.glb.graph.json')).rejects.toThrow('names no clips');
});

test("a crowd's matrices skin each member as three.js skins a character with the same driver", async () => {
  const hero = await load();
  hero.model.scale.setScalar(2);
  const crowd = new Crowd(hero, 3);
  for (const driver of [hero.driver, crowd.drivers[2]]) {
    driver.placement = { x: 1, z: -2, heading: 0.7 };
    driver.request(hero.files.graph.sequences[1].name);
  }
  for (let frame = 0; frame < 50; frame++) for (const each of [hero, crowd]) each.update(1 / 30);
  hero.updateMatrixWorld();

  const shader = { uniforms: {}, vertexShader: '' };
  crowd.children[0].material.onBeforeCompile(shader);
  const { data, width, height } = shader.uniforms.crowdMatrices.value.image;
  const { skeleton } = hero.getObjectByProperty('isSkinnedMesh', true);
  skeleton.update();
  expect([width, height, crowd.children[0].geometry.instanceCount]).toEqual([4 * skeleton.bones.length, 3, 3]);
  for (const [at, value] of data.subarray(2 * 4 * width).entries())
    expect(value).toBeCloseTo(skeleton.boneMatrices[at], 4);
});
