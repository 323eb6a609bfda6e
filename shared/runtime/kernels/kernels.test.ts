import fc from 'fast-check';
import { expect, test } from 'vitest';
import { branchingSkeleton, swayingSource } from '../../../testing/clipSources.ts';
import { plainAdd, plainBlend, plainSample } from '../../../testing/plainRuntime.ts';
import { range } from '../../base/math/scalar.ts';
import {
  addLayers,
  blendPoses,
  buildClip,
  buildSkeleton,
  openClip,
  openSkeleton,
  Pose,
  poseDifference,
} from '../../index.ts';
import { allocateModelMatrices, composeModelMatrices } from '../clip/modelMatrices.ts';
import { cache, cacheBytes } from './memory.ts';

const bits = (floats) => [...new Int32Array(floats.slice().buffer)];
const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((each) => each / 1000);
const three = (each) => fc.tuple(each, each, each);
const rotation = fc
  .tuple(between(-1, 1), between(-1, 1), between(-1, 1), between(0.1, 1))
  .chain((parts) => fc.constantFrom(1, -1).map((sign) => parts.map((part) => (sign * part) / Math.hypot(...parts))));
const PARTS = { translation: three(between(-2, 2)), rotation, scale: three(between(0.5, 2)) };
const seldom = (each) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, each);

const skeletons = fc
  .array(fc.record({ ...PARTS, scale: seldom(PARTS.scale), parent: fc.nat() }), {
    minLength: 1,
    maxLength: 80,
    size: 'max',
  })
  .map((bones) =>
    openSkeleton(
      buildSkeleton(bones.map((bone, at) => ({ ...bone, name: `b${at}`, parent: (bone.parent % (at + 1)) - 1 }))).bytes,
    ),
  );

const keys = (value) =>
  fc
    .array(value, { minLength: 1, maxLength: 4 })
    .map((values) => ({ times: values.map((_, at) => at * 0.5), values: values.flat() }));
const sources = (skeleton) =>
  fc
    .array(
      fc.record({
        translation: seldom(keys(PARTS.translation)),
        rotation: keys(rotation),
        scale: seldom(keys(PARTS.scale)),
      }),
      { maxLength: skeleton.boneCount, size: 'max' },
    )
    .map((tracks) => ({ skeleton, duration: 1.5, rate: 30, bones: tracks.map((track, bone) => ({ ...track, bone })) }));

function expectModel(pose) {
  const plain = allocateModelMatrices(pose.skeleton.boneCount);
  composeModelMatrices(pose.locals, pose.skeleton.parents, plain);
  expect(bits(pose.computeModel())).toEqual(bits(plain.subarray(16)));
}

test('random access and both cursors give the bits of the plain sampler, in any order of times', () => {
  const cases = skeletons.chain((skeleton) =>
    fc.tuple(sources(skeleton), fc.boolean(), fc.array(between(-0.1, 1.6), { minLength: 6 })),
  );
  fc.assert(
    fc.property(cases, ([source, compress, times]) => {
      const bytes = buildClip(source, { compress: compress && { tolerance: 0.05 } });
      const [clip, pose] = [openClip(bytes), new Pose(source.skeleton)];
      const players = [clip, clip.createCursor(), clip.createCursor({ compact: true })];
      for (const time of [...times, ...times.toSorted()]) {
        const plain = bits(plainSample(bytes, clip, source.skeleton, time));
        for (const player of players) expect(bits(player.sample(time, pose).locals)).toEqual(plain);
      }
      expectModel(pose);
    }),
    { numRuns: 25, seed: 1 },
  );
});

test('blends, sums and model matrices have the plain bits, also into one of their own layers', () => {
  const cases = skeletons.chain((skeleton) => {
    const mask = fc.array(fc.oneof(fc.constant(0), between(0, 1)), {
      minLength: skeleton.boneCount,
      maxLength: skeleton.boneCount,
    });
    const layer = fc.record({
      source: sources(skeleton),
      weight: between(0, 1),
      mask: seldom(mask.map((each) => Float32Array.from(each))),
    });
    return fc.tuple(fc.array(layer, { minLength: 1, maxLength: 3 }), between(0.01, 1));
  });
  fc.assert(
    fc.property(cases, ([given, threshold]) => {
      const { skeleton } = given[0].source;
      const layers = given.map(({ source, ...rest }) => ({
        ...rest,
        pose: openClip(buildClip(source)).sample(0.7, new Pose(skeleton)),
      }));
      const changes = layers.map((each) => ({
        ...each,
        pose: poseDifference(each.pose, new Pose(skeleton), new Pose(skeleton)),
      }));
      for (const list of [layers, layers, changes]) {
        const plain = plainBlend(list, skeleton, threshold);
        expect(bits(blendPoses(list, list.at(-1).pose, threshold).locals)).toEqual(bits(plain));
      }
      const { pose } = layers.at(-1);
      expectModel(pose);
      const sum = plainAdd(changes, pose.locals);
      expect(bits(addLayers(changes, pose).locals)).toEqual(bits(sum));
      expectModel(pose);
    }),
    { numRuns: 40, seed: 2 },
  );
});

const skeleton = branchingSkeleton(66);
const clip = openClip(buildClip(swayingSource(skeleton), { compress: true }));

test('cursors tell their size, and a compact one is less than half', () => {
  const [full, compact] = [false, true].map((each) => clip.createCursor({ compact: each }).byteLength);
  expect([full, compact]).toEqual([9 * 832, 9 * 320]);
});

test("a pose's matrices are its own, though the clip has played into another since", () => {
  const [first, second] = [0.3, 1.1].map((time) => clip.sample(time, new Pose(skeleton)));
  for (const pose of [first, second]) expectModel(pose);
  second.edit()[10] = 5;
  expectModel(second);
});

test('dropped poses and cursors use no memory, and kept ones play on with their own arrays', () => {
  const [pose, cursor] = [new Pose(skeleton), clip.createCursor()];
  const [locals, model] = [cursor.sample(0.5, pose).locals, pose.computeModel()];
  const [wanted, size, { epoch }] = [bits(model), cacheBytes(), cache];
  for (let count = 0; count < 20_000; count++) clip.createCursor().sample(1, new Pose(skeleton)).computeModel();
  expect(cache.epoch).toBeGreaterThan(epoch + 10);
  expect(cacheBytes()).toBe(size);

  const crowd = range(2000).map(() => clip.createCursor());
  const playAll = () => crowd.forEach((each) => void each.sample(1, pose));
  range(6).forEach(playAll);
  const settled = cache.epoch;
  playAll();
  expect(cache.epoch).toBe(settled);
  expect(cacheBytes()).toBeGreaterThan(size);

  expect(cursor.sample(0.5, pose).locals).toBe(locals);
  expect(pose.computeModel()).toBe(model);
  expect(bits(model)).toEqual(wanted);
  expect(locals.buffer.byteLength).toBe(66 * 40);
});
