import { validateBytes } from 'gltf-validator';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { exportSequences, keyedSequence, strideSequence } from '../../../testing/exportFixtures.ts';
import { stagePlaces, worstGap } from '../../../testing/jointPlaces.ts';
import { jsonBytes } from '../../../testing/madeUpCharacter.ts';
import { walker, walkerOnHips, walkerOnRoot, withMove, withRootJoint } from '../../../testing/madeUpWalker.ts';
import { withPathKeys } from '../../../testing/pathGraph.ts';
import { loadBvh, loadGlb, placeOf, playerOf, scatteredTimes, worstMiss } from '../../../testing/playExports.ts';
import { range, TURN } from '../../base/math/scalar.ts';
import { placementsOf, scalePath } from '../../edit/path.ts';
import { placementAt, travelBetween } from '../../evaluate/path.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { Curve } from '../../model/sequence/track.ts';
import { openClip } from '../../runtime/clip/openClip.ts';
import { Pose } from '../../runtime/clip/pose.ts';
import { openSkeleton } from '../../runtime/clip/skeleton.ts';
import { importBvh } from '../bvh/import.ts';
import { packGlb, readContainer, unpackGlb } from '../gltf/container.ts';
import { importGltf } from '../gltf/import.ts';

const imported = async (json) => (await importGltf(jsonBytes(json), 'made.gltf')).sequences[0];
const reopened = async (bytes) => (await importGltf(bytes, 'out.glb')).sequences[0];
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const flat = (placements) => placements.flatMap(({ x, z, heading }) => [x, z, heading]);

/** Exports, checks with the Khronos validator, and loads in three.js. */
async function exported(sequence, settings = {}) {
  const [{ bytes }] = (await exportSequences([sequence], settings)).files;
  expect((await validateBytes(bytes)).issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  const { scene, animations } = await loadGlb(bytes);
  const [clip] = animations;
  const play = playerOf(scene, clip);
  /** A node's place, and how far it has turned to the left since the start. */
  const at = (name, time) => {
    const turn = (when) => {
      play(when);
      return scene.getObjectByName(name).getWorldQuaternion(new Quaternion());
    };
    const start = turn(0).invert();
    const ahead = new Vector3(0, 0, 1).applyQuaternion(turn(time).multiply(start));
    return [...placeOf(scene.getObjectByName(name)), Math.atan2(ahead.x, ahead.z)];
  };
  return { root: scene, clip, at, bytes, extras: clip.userData, json: readContainer(bytes, 'out.glb').json };
}

const topJoints = ({ nodes, skins: [{ joints }] }) =>
  joints.filter((joint) => !joints.some((other) => nodes[other].children?.includes(joint))).map((at) => nodes[at].name);

const circle = () => strideSequence({ sideways: 300, turnRate: TURN / 8 });
const lunge = () =>
  withPathKeys(
    keyedSequence(CLASSIC_RIG, [['rightThigh', 'rotate', 0, Curve.smooth, { 0: 35, 4: -25 }]], { type: 'once' }),
    { 0: [100, 200, 10], 2: [500, 250, 30], 7: [700, 900, 100] },
  );

describe('a GLB with root motion', () => {
  it.each([
    ['a circle', circle],
    ['a keyed lunge', lunge],
  ])('gives the mannequin a root that follows %s, and opens again with the same path', async (_, make) => {
    const sequence = make();
    const played = await exported(sequence, { rootMotion: true });
    expect(topJoints(played.json)).toEqual(['Root']);
    for (const time of scatteredTimes(sequence, 20)) {
      const { x, z, heading } = placementAt(sequence, time);
      expect(played.at('Root', time)).toEqual(near([x, 0, z, heading - placementAt(sequence, 0).heading], 2));
    }
    expect(worstMiss(sequence, played, scatteredTimes(sequence, 60), { travel: true })).toBeLessThan(2);
    for (const bytes of [played.bytes, (await exported(sequence)).bytes]) {
      const back = await reopened(bytes);
      expect(placementsOf(back)).toEqual(placementsOf(sequence));
      expect(topJoints((await exported(back, { rootMotion: true })).json)).toEqual(['Root']);
    }
  });

  it('carries a single frame along at its speed', async () => {
    const still = keyedSequence(CLASSIC_RIG, [], { type: 'once', frameCount: 1, speed: 1000 });
    expect((await exported(still, { rootMotion: true })).at('Root', 400)).toEqual(near([0, 0, 0.4, 0]));
  });

  it('leaves height on the body, and takes a turn that was keyed on it', async () => {
    const keys = [
      ['body', 'move', 2, Curve.linear, { 0: 0, 7: -469 }],
      ['body', 'rotate', 2, Curve.linear, { 0: 0, 7: 90 }],
    ];
    const sequence = keyedSequence(CLASSIC_RIG, keys, { type: 'once' });
    const played = await exported(sequence, { rootMotion: true });
    expect(played.at('Root', 800)).toEqual(near([0, 0, 0, Math.PI / 2], 2));
    expect(played.at('body', 800)[1]).toBeLessThan(-0.4);
    expect(worstMiss(sequence, played, scatteredTimes(sequence, 30))).toBeLessThan(2);
  });

  const lunging = (time) => 150 * time * time;
  it.each([
    ['its hips', walkerOnHips, 'Root', [0, 0, 1.27, 0]],
    [
      'its hips, under a still root',
      () => withMove(withRootJoint(walker()), 1, (t) => [0, lunging(t), 0]),
      'root',
      [0, 0, 1.5, 0],
    ],
    ['its own root, which also hops', walkerOnRoot, 'root', [2, 0, 0, Math.PI / 2]],
    [
      'its armature',
      () => withMove(withRootJoint(walker()), 0, (t) => [lunging(t) / 100, 0, 0]),
      'root',
      [1.5, 0, 0, 0],
    ],
  ])('puts on one top joint the travel that a model has in %s', async (_, make, root, end) => {
    const sequence = await imported(make());
    const [plain, rooted, inPlace] = [
      await exported(sequence),
      await exported(sequence, { rootMotion: true }),
      await exported(sequence, { inPlace: true }),
    ];
    const edited = await exported({ ...sequence, original: undefined });
    expect([topJoints(rooted.json), rooted.extras.root]).toEqual([[root], root]);
    expect(rooted.at(root, 1000)).toEqual(near(end, 2));
    for (const time of [0, 210, 500, 777, 1000]) {
      expect(rooted.at(root, time)[1]).toBeCloseTo(0, 4);
      expect(rooted.at('Armature', time)).toEqual(near([0, 0, 0, 0]));
      for (const played of [rooted, edited])
        expect(played.at('foot_l', time)).toEqual(near(plain.at('foot_l', time), 2));
      const [x, height, z] = inPlace.at('Hips', time);
      expect(Math.hypot(x, z)).toBeLessThan(0.25);
      expect(height).toBeCloseTo(plain.at('Hips', time)[1], 3);
    }
    const { x, z, heading } = inPlace.extras.path;
    expect([x.at(-1), 0, z.at(-1), heading.at(-1)]).toEqual(near(end, 2));
    expect(plain.extras).toMatchObject({ speed: 0, path: null, rootMotion: false });
  });
});

describe('importing travel', () => {
  it("makes a model's own root track its path, and leaves the hop in the pose", async () => {
    const sequence = await imported(walkerOnRoot());
    expect(flat([placementAt(sequence, 500), placementAt(sequence, 1000)])).toEqual(
      near([0.5, 0, Math.PI / 4, 2, 0, Math.PI / 2]),
    );
    expect(sequence.type).toBe('once');
    expect(stagePlaces(sequence, 15)[sequence.rig.body]).toEqual(near([0, 1.05, 0]));
  });

  it('leaves in the keys a root that only sways, so that the cycle still plays in place at any speed', async () => {
    const sequence = await imported(
      withMove(withRootJoint(walker()), 22, (time) => [30 + Math.sin(2 * Math.PI * time), 0, 0]),
    );
    const played = await exported({ ...sequence, speed: 1200 });
    expect([played.extras.speed, ...played.at('root', 500)]).toEqual(near([1200, 0.3, 0, 0, 0]));
  });

  it('has a cycle that travels in its hips in place, at its speed (GodotAnimationRetargeting 13)', async () => {
    const sequence = await imported(walkerOnHips());
    expect(sequence).toMatchObject({ type: 'cycle', frameCount: 30, speed: 1270 });
    expect((await exported(sequence, { inPlace: true })).extras).toMatchObject({ speed: 1270, loop: true });
    expect(await reopened((await exported(sequence)).bytes)).toMatchObject({ type: 'cycle', speed: 1270 });
  });
});

describe("a model's own scale (GodotAnimationRetargeting 26)", () => {
  it.each([0.1, 3])('is that of the speed and the path, when it is shown at %f times its size', async (size) => {
    const walk = await imported(walker());
    const { stage } = walk.rig;
    const rig = { ...walk.rig, stage: { ...stage, metresPerUnit: size, offset: stage.offset.map((at) => at * size) } };
    for (const sequence of [
      { ...walk, speed: 1200 },
      withPathKeys({ ...walk, speed: 1200 }, { 0: [0, 0, 0], 9: [200, 100, 20] }),
    ]) {
      for (const rootMotion of [false, true]) {
        const { extras, bytes } = await exported(scalePath({ ...sequence, rig }, size), { rootMotion });
        expect([extras.speed, extras.path.z.at(-1)]).toEqual(near([1200, 1.2]));
        expect(flat(placementsOf(await reopened(bytes)))).toEqual(near(flat(placementsOf(sequence)), 2));
      }
    }
  });
});

describe('extras of version 1', () => {
  const VERSION_1 = {
    manikin: 1,
    rig: null,
    loop: true,
    type: 'cycle',
    link: null,
    speed: 1270,
    rootMotion: false,
    frames: { count: 30, duration: 1000, durations: null },
    events: [{ name: 'step', frame: 3, time: 0.1, payload: 7 }],
    markers: [],
    tracks: [],
  };
  const withExtras = (json, changes) => {
    json.animations[0].extras = { ...VERSION_1, ...changes };
    return json;
  };

  it.each([
    ['in place', () => withExtras(walker())],
    [
      'of a resized model, by the travel in its keys',
      () => withExtras(walkerOnHips(), { rootMotion: true, speed: 850 }),
    ],
    ['with the travel in the hips', () => withExtras(walkerOnHips(), { rootMotion: true })],
    [
      'with the travel on a root',
      () =>
        withExtras(
          withMove(withRootJoint(walker()), 22, (t) => [0, 127 * t, 0]),
          { rootMotion: true },
        ),
    ],
  ])('open %s', async (_, make) => {
    const sequence = await imported(make());
    expect(sequence).toMatchObject({ type: 'cycle', speed: 1270, sideways: 0, marks: [{ name: 'step', frame: 3 }] });
    expect(stagePlaces(sequence, 20)[sequence.rig.body][2]).toBeCloseTo(0, 3);
    expect((await exported(sequence)).at('Hips', 900)[2]).toBeCloseTo(0, 3);
  });

  it('joins a speed with a root track that the keys have too, and does not then give both back', async () => {
    const json = withExtras(withMove(withRootJoint(walker()), 22, (time) => [50 * time, 0, 0]));
    const sequence = await imported(json);
    expect(sequence).toMatchObject({ speed: 1270, sideways: 500 });
    expect((await exported(sequence)).at('Hips', 900)[0]).toBeCloseTo(0, 3);
  });

  it('gave the speed of a model in centimetres as it was shown', async () => {
    const json = withExtras(walker());
    json.nodes[0].scale = [1, 1, 1];
    expect((await exported(await imported(json))).extras.speed).toBeCloseTo(127_000, 0);
  });

  it('are told from those of a later version, which are left alone', async () => {
    const asset = unpackGlb((await exported(circle())).bytes);
    asset.json.animations[0].extras.manikin = 3;
    expect((await reopened(packGlb(asset))).speed).toBe(0);
  });
});

describe('a BVH file', () => {
  const bvhOf = async (sequence, settings) =>
    (await exportSequences([sequence], { format: 'bvh', ...settings })).files[0].bytes;

  it('has the path on a root of its own, which opens as the path again', async () => {
    const sequence = lunge();
    const bytes = await bvhOf(sequence, { rootMotion: true });
    const played = loadBvh(bytes);
    const rows = range(25).map((row) => (1000 * row) / 30);
    expect(played.root.name).toBe('Root');
    expect(worstMiss(sequence, played, rows, { travel: true })).toBeLessThan(0.05);
    const [back] = importBvh(bytes, 'own.bvh').sequences;
    expect(flat(placementsOf(back))).toEqual(near(flat(rows.map((time) => placementAt(sequence, time)))));
    expect(worstMiss(sequence, loadBvh(await bvhOf(back)), rows, { travel: true })).toBeLessThan(1);
  });

  it('keeps the place of a take, unless it is written in place', async () => {
    const take = await imported(withMove(walker(), 1, (time) => [254, 100 * time * time, 0]));
    const [back] = importBvh(await bvhOf({ ...take, keepsTravel: true }), 'take.bvh').sequences;
    const hipsAt = async (settings) => {
      const { root, clip } = loadBvh(await bvhOf(back, settings));
      playerOf(root, clip)(1000);
      return placeOf(root.getObjectByName('Hips'));
    };
    for (const settings of [{}, { rootMotion: true }]) expect(await hipsAt(settings)).toEqual(near([2.54, 0.95, 1]));
    expect(worstGap([await hipsAt({ inPlace: true })], [[0, 0.95, 0]])).toBeLessThan(0.1);
  });
});

describe('a built clip', () => {
  const built = async (sequence, settings) => {
    const [skeleton, clip] = (await exportSequences([sequence], { format: 'clip', ...settings })).files;
    return { skeleton: openSkeleton(skeleton.bytes), clip: openClip(clip.bytes) };
  };

  it('has the path as its root motion and the pose in place, on the skeleton that any other build has', async () => {
    const sequence = circle();
    const [rooted, plain] = [
      await built(sequence, { rootMotion: true, rate: 60 }),
      await built(sequence, { rate: 60 }),
    ];
    expect(rooted.skeleton.identity).toBe(plain.skeleton.identity);
    const { x, z, heading } = travelBetween(sequence, 300, 2300);
    expect([...rooted.clip.getRootMotion(0.3, 2)]).toEqual(
      near([x, 0, z, 0, Math.sin(heading / 2), 0, Math.cos(heading / 2)]),
    );
    const [a, b] = [rooted, plain].map(({ clip, skeleton }) => [...clip.sample(0.3, new Pose(skeleton)).locals]);
    expect(a).toEqual(near(b, 4));
  });

  it("takes a model's travel out of its hips, and leaves them their bob", async () => {
    const { clip, skeleton } = await built(await imported(walkerOnHips()), { rootMotion: true });
    expect([...clip.getRootMotion(0, 1.25)]).toEqual(near([0, 1.25 * 127, 0, 0, 0, 0, 1], 1));
    const hips = (time) => [...clip.sample(time, new Pose(skeleton)).getLocal('Hips').translation];
    expect([hips(0), hips(0.5)]).toEqual([near([0, 0, -93], 1), near([0, 0, -93], 1)]);
    expect(hips(0.25)[2]).toBeCloseTo(-97, 0);
  });
});
