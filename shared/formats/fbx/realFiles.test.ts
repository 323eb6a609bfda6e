import { readdirSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { Box3, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { loadGlb, playerOf } from '../../../testing/playExports.ts';
import { lacksReferenceData, referenceBytes, referencePath } from '../../../testing/referenceData.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../../model/project/exportSettings.ts';
import { exportProject } from '../exportProject.ts';
import { openFile } from '../open.ts';

const lacks = lacksReferenceData();
const NAMES = lacks ? [] : readdirSync(referencePath('fbx')).filter((name) => name.endsWith('.fbx'));

function skinBox(scene) {
  const box = new Box3();
  scene.traverse((mesh) => {
    if (!mesh.isSkinnedMesh) return;
    for (const vertex of new Set(mesh.geometry.index.array)) {
      box.expandByPoint(mesh.localToWorld(mesh.getVertexPosition(vertex as number, new Vector3())));
    }
  });
  return box;
}

describe.skipIf(lacks)('an exported GLB, as three.js plays it, agrees with ufbx', () => {
  test.each(NAMES)('%s', { timeout: 60_000 }, async (name) => {
    const expected = JSON.parse(
      new TextDecoder().decode(referenceBytes('fbx', name.replace('.fbx', '.expected.json'))),
    );
    const { project } = await openFile(referenceBytes('fbx', name), name);
    const [{ bytes }] = (await exportProject(project, DEFAULT_EXPORT_SETTINGS, { baseName: 'a' })).files;
    const { issues } = await validateBytes(bytes);
    expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);

    const keyed = expected.takes.filter(({ keys }) => keys > 0);
    expect(project.sequences).toHaveLength(Math.max(keyed.length, 1));
    const { parser } = await loadGlb(bytes);
    expect(parser.json.images?.length ?? 0).toBe(expected.embedded);
    for (const take of expected.takes) {
      const { scene, animations } = await loadGlb(bytes);
      // A take with no keys is the model as it stands.
      const clip = animations[keyed.indexOf(take)];
      if (clip) expect(clip.duration).toBeCloseTo(take.end - take.begin, 2);
      const play = clip ? playerOf(scene, clip) : () => scene.updateMatrixWorld(true);
      const nodes = new Map();
      scene.traverse((node) => nodes.set(node.userData.name, node));
      for (const { t, bones, box } of take.at) {
        play(1000 * (t - take.begin));
        const places = Object.entries<number[]>(bones).map(([bone, at]) => [bone, new Vector3(...at)] as const);
        const skin = new Box3(new Vector3(...box.slice(0, 3)), new Vector3(...box.slice(3)));
        const whole = new Box3().setFromPoints(places.map(([, at]) => at)).union(skin);
        const size = Math.max(...whole.getSize(new Vector3()));
        const misses = places.map(
          ([bone, at]) => nodes.get(bone).getWorldPosition(new Vector3()).distanceTo(at) / size,
        );
        const ours = skinBox(scene);
        expect(ours.isEmpty()).toBe(skin.isEmpty());
        if (!skin.isEmpty()) misses.push(ours.min.distanceTo(skin.min) / size, ours.max.distanceTo(skin.max) / size);
        expect(Math.max(0, ...misses), `${take.name} at ${t} s`).toBeLessThan(0.01);
      }
    }
  });
});
