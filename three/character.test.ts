import { originOf } from '@manikin/shared/base/math/matrix';
import { exportProject } from '@manikin/shared/formats/exportProject';
import { importFile } from '@manikin/shared/formats/open';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { Group, LoadingManager, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { jsonBytes, madeUpPerson, withDance } from '../testing/madeUpCharacter.ts';
import { smallGraph } from '../testing/smallGraph.ts';
import { Character, loadCharacter } from './index.ts';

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
