// A keyed and a captured walk on every real biped, the hips' curve on like proportions, and animals on each other.

import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fitSpeed } from '@manikin/shared/tools/feet/fitSpeed';
import { makeLoop } from '@manikin/shared/tools/loop/makeLoop';
import { retarget } from '@manikin/shared/tools/retarget/retarget';
import { lacksReferenceData } from '../testing/referenceData.ts';
import { referenceImport } from '../testing/referenceImport.ts';
import { floorGaps, hipCurveGap, libraryClips, referenceClips, scaledDrift } from '../testing/retargetMeasures.ts';
import { cpuTime, report } from './measure.ts';

const BIPEDS = [
  'gltf/mesh2motion_human.glb',
  'gltf/CesiumMan.glb',
  'rigs/zombie.glb',
  'rigs/cryptovoxels.vrm',
  'fbx/mixamo_m2m_skin.fbx',
  'fbx/blender_293_barbarian_7400_binary.fbx',
  'rigs/bunny.glb',
  'rigs/robot.glb',
  'rigs/robot_meshopt.glb',
  'rigs/kenney.glb',
  'rigs/godot_player.glb',
  'rigs/kaiju.glb',
  'rigs/bird.glb',
  'cases/mirrored_arm.glb',
];

const GAITS = ['Walk_Loop', 'Jog_Fwd_Loop', 'Sprint_Loop', 'Crouch_Fwd_Loop'];

const firstOf = async (path: string): Promise<Sequence> => (await referenceImport(path)).sequences[0];

function reportWalk(label: string, source: Sequence, result: Sequence): void {
  const { under, over } = floorGaps(result);
  const drift = scaledDrift(source);
  report(`${label}: skin under the floor`, under, '%', { atMost: 1.5 });
  report(`${label}: skin over the floor`, over, '%', { atMost: 3 });
  report(`${label}: drift of ${drift.toFixed(0)} mm becomes`, scaledDrift(result), 'mm', {
    atMost: Math.round(1.1 * drift + 10),
  });
}

if (!lacksReferenceData()) {
  const library = await libraryClips(GAITS);
  const take = await firstOf('bvh/cmu_37_01.bvh');
  const walks = { Keyed: fitSpeed(library.Walk_Loop), Captured: makeLoop(take) };
  for (const path of BIPEDS) {
    const { rig } = await firstOf(path);
    for (const [name, walk] of Object.entries(walks)) reportWalk(`${name} on ${rig.name}`, walk, retarget(walk, rig));
  }

  const { rig: human } = await firstOf(BIPEDS[0]);
  for (const name of GAITS) {
    report(
      `${name} on ${human.name}: hips off their curve`,
      hipCurveGap(library[name], retarget(library[name], human)),
      'mm',
      { atMost: 5 },
    );
  }

  const animals = await Promise.all(['rigs/wolf.glb', 'gltf/Fox/Fox.gltf'].map(referenceClips));
  for (const [index, { Walk }] of animals.entries()) {
    const [walk, { rig }] = [fitSpeed(Walk), animals[1 - index].Walk];
    reportWalk(`${walk.rig.name} on ${rig.name}`, walk, retarget(walk, rig));
  }

  const long = await firstOf('mocap/pymo_walk.bvh');
  report(
    `A frame on ${human.bones.length} bones`,
    (await cpuTime(() => retarget(long, human))) / long.frameCount,
    'ms',
  );
}
