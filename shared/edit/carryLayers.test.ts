import { beforeAll, describe, expect, test } from 'vitest';
import { stagePlaces, worstGap } from '../../testing/jointPlaces.ts';
import { fullyKeyed } from '../../testing/keyedSequences.ts';
import { jsonBytes, madeUpPerson, withDance } from '../../testing/madeUpCharacter.ts';
import { sequenceFaults } from '../../testing/sequenceFaults.ts';
import { COUNTS_PER_DEGREE, range } from '../base/math/scalar.ts';
import { rolesOf } from '../evaluate/kinematics/roles.ts';
import { importFile } from '../formats/open.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { FULL_RIG } from '../model/rig/full.ts';
import { limbsOfKind } from '../model/rig/limb.ts';
import { channelsOfKind, limbBones } from '../model/rig/structure.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { keysOf } from '../model/sequence/track.ts';
import { keyedLayers, withLayers } from '../model/sequence/trackLayout.ts';
import { retarget } from '../tools/retarget/retarget.ts';
import { correctRig } from '../tools/rigging/correct.ts';
import { setupOf } from '../tools/rigging/setup.ts';
import { isOnePose, setOwnValues } from './layerPose.ts';
import { addLayer, changeLayer, setLayerWeight } from './layers.ts';
import { flattenLayers } from './mergeLayers.ts';
import { addSequences } from './project.ts';

const imported = async (json) => (await importFile(jsonBytes(json), 'person.gltf')).sequences[0];
const turns = (rig, bone, degrees) =>
  new Map(channelsOfKind(rig, bone, 'rotate').map((channel) => [channel, degrees * COUNTS_PER_DEGREE]));

/** A lean of one pose, and an arm that an override takes over. */
function withTwoLayers(sequence) {
  const { rig } = sequence;
  const [arm] = limbsOfKind(rig, 'arm');
  const leaning = setOwnValues(
    addLayer(sequence, { name: 'Lean' }),
    { layer: 0, frame: 2 },
    turns(rig, rolesOf(rig).chest, 8),
  );
  const waving = addLayer(leaning, { name: 'Wave', mode: 'override', mask: limbBones(rig, arm) });
  const posed = setOwnValues(waving, { layer: 1, frame: 0 }, turns(rig, arm.bones[0], 25));
  return setLayerWeight(setLayerWeight(posed, { layer: 1, frame: 0 }, 0), { layer: 1, frame: 4 }, 10_000);
}

function gap(a, b) {
  return Math.max(...range(a.frameCount).map((frame) => worstGap(stagePlaces(a, frame), stagePlaces(b, frame))));
}

function expectEditable(result, source) {
  expect(sequenceFaults(result)).toEqual([]);
  expect(result.layers).toMatchObject(source.layers.map(({ name, mode, muted }) => ({ name, mode, muted })));
  expect(isOnePose(result, 0)).toBe(true);
  const weights = (sequence) => keysOf(keyedLayers(sequence)[1].tracks.at(-1)!);
  expect(weights(result)).toEqual(weights(source));
  expect(result.layers[1].mask).toEqual(expect.arrayContaining([...limbsOfKind(result.rig, 'arm')[0].bones]));
  expect(result.layers[1].mask).not.toContain(result.rig.body);
}

test('from the classic figure to the full one, layers keep their very keys', () => {
  const source = withTwoLayers(fullyKeyed(CLASSIC_RIG, { frameCount: 8 }));
  const result = retarget(source, FULL_RIG);
  expectEditable(result, source);
  expect(gap(result, source)).toBeLessThan(1e-6);
  const keys = (sequence) => keyedLayers(sequence).map(({ tracks }) => tracks.flatMap(keysOf));
  expect(keys(result)).toEqual(keys(source));
});

describe('on imported rigs', () => {
  let source: Sequence;
  beforeAll(async () => {
    source = withTwoLayers(await imported(withDance(madeUpPerson('Unreal'))));
  }, 30_000);

  test.each([
    ['another skeleton', async () => (await imported(madeUpPerson('Mixamo', 90))).rig],
    ['the same skeleton, standing otherwise', async () => (await imported(madeUpPerson('Unreal', 90))).rig],
  ])('%s gets the whole motion, and layers that can be taken off', async (_, rigOf) => {
    const rig = await rigOf();
    const result = retarget(source, rig);
    expectEditable(result, source);
    expect(gap(result, retarget(flattenLayers(source), rig))).toBeLessThan(0.002);
    const bare = retarget(withLayers(source, []), rig);
    expect(gap(result, bare)).toBeGreaterThan(0.1);
    expect(gap(withLayers(result, []), bare)).toBeLessThan(0.02);
  });

  test('a muted layer comes too', () => {
    const result = retarget(changeLayer(source, 0, { muted: true }), FULL_RIG);
    expect(result.layers[0].muted).toBe(true);
    expect(gap(changeLayer(result, 0, { muted: false }), result)).toBeGreaterThan(0.02);
  });

  test('a rig that is set up otherwise moves as before', () => {
    const project = addSequences(EMPTY_PROJECT, [source]);
    const [result] = correctRig(project, source.rig.id, { ...setupOf(source.rig), body: 0 }).sequences;
    expect(result.rig.id).not.toBe(source.rig.id);
    expectEditable(result, source);
    expect(gap(result, source)).toBeLessThan(0.002);
  });
});
