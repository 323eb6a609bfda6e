import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { branchingSkeleton, pinnedSource, smallSkeleton as skeleton } from '../../../testing/clipSources.ts';
import { createMatrices, premultiply, type Transform, writeTransform } from '../../base/math/matrix.ts';
import { fromAxisAngle } from '../../base/math/quaternion.ts';
import { normalize, type Vec3 } from '../../base/math/vector.ts';
import {
  addLayers,
  blendPoses,
  buildClip,
  buildMask,
  decomposeMatrix,
  openClip,
  Pose,
  poseDifference,
} from '../../index.ts';

const near = (values: Iterable<number>) => Array.from(values, (value) => expect.closeTo(value, 3));
const aboutY = (degrees: number) => fromAxisAngle([0, 1, 0], (degrees * Math.PI) / 180);
const triple = (number: fc.Arbitrary<number>) => fc.tuple(number, number, number);
const tenths = (min: number, max: number) => fc.integer({ min, max }).map((count) => count / 10);
const rotations = fc
  .tuple(triple(tenths(-10, 10)), tenths(-60, 60))
  .map(([[x, y, z], angle]) => fromAxisAngle(normalize([x, y, z + 0.05]), angle));
const transforms = (scale = tenths(5, 15)) =>
  fc.record({ translation: triple(tenths(-20, 20)), rotation: rotations, scale: triple(scale) });

function posed(...locals: Partial<Transform>[]) {
  const pose = new Pose(skeleton);
  for (const [bone, local] of locals.entries()) pose.setLocal(bone, local);
  return pose;
}
const poses = fc.array(transforms(), { maxLength: 4 }).map((locals) => posed(...locals));

describe('a pose', () => {
  it('composes the matrices that multiplying down the hierarchy gives', () => {
    fc.assert(
      fc.property(poses, (pose) => {
        const wanted = createMatrices(4);
        for (const [bone, parent] of skeleton.parents.entries()) {
          writeTransform(wanted, bone, pose.getLocal(bone));
          if (parent >= 0) premultiply(wanted, bone, wanted, parent);
        }
        expect([...pose.computeModel()]).toEqual(near(wanted));
      }),
    );
  });

  it('refuses a stale model after every kind of change', () => {
    const clip = openClip(buildClip(pinnedSource));
    const pose = new Pose(skeleton);
    for (const change of [
      () => clip.sample(0.1, pose),
      () => clip.sample(0.2, pose),
      () => clip.restoreRootMotion(0.2, pose),
      () => pose.setLocal('a', { scale: [2, 2, 2] }),
      () => blendPoses([], pose),
      () =>
        blendPoses(
          [posed(), posed()].map((layer) => ({ pose: layer, weight: 1 })),
          pose,
        ),
      () => addLayers([], pose),
      () => pose.copyFrom(posed()),
    ]) {
      expect(pose.computeModel()).toBe(pose.model);
      change();
      expect(pose.isModelCurrent).toBe(false);
      expect(() => pose.model).toThrow('stale');
      expect(() => pose.getModelTransform(0)).toThrow('stale');
    }
  });

  it('is wholly rewritten by sampling, whatever was done to it since the last sample', () => {
    const clip = openClip(buildClip(pinnedSource));
    const pose = clip.sample(0, new Pose(skeleton));
    pose.setLocal('c', { translation: [9, 9, 9] });
    expect(clip.sample(0.5, pose).locals).toEqual(clip.sample(0.5, new Pose(skeleton)).locals);
  });

  it('refuses an unknown bone, and values that are not finite', () => {
    expect(() => posed().getLocal('tail')).toThrow('no bone "tail"');
    expect(() => posed({ rotation: [0, 0, 0, 0] })).toThrow('"root"');
    expect(() => posed({ translation: [NaN, 0, 0] })).toThrow('finite');
  });

  it('decomposes a matrix into parts that give it back, mirrored or flattened too', () => {
    fc.assert(
      fc.property(transforms(fc.constantFrom(-2, 0, 0.5, 1)), (transform) => {
        const [matrix, again] = [createMatrices(1), createMatrices(1)];
        writeTransform(matrix, 0, transform);
        writeTransform(again, 0, decomposeMatrix(matrix));
        expect([...again]).toEqual(near(matrix));
      }),
      { numRuns: 500 },
    );
  });
});

describe('blending', () => {
  const at = (x: number, degrees: number) => posed({ translation: [x, 0, 0], rotation: aboutY(degrees) });

  it('takes the weighted mean, by the short way whatever the signs', () => {
    const layers = [
      { pose: at(1, 0), weight: 0.2 },
      { pose: at(3, 90 + 360), weight: 0.2 },
    ];
    const { translation, rotation } = blendPoses(layers, posed()).getLocal(0);
    expect([...translation, ...rotation]).toEqual(near([2, 0, 0, ...aboutY(45)]));
  });

  it('fills a shortfall below the threshold with the rest pose, or with no change for differences', () => {
    expect(blendPoses([{ pose: at(4.5, 0), weight: 0.1 }], posed(), 0.4).getLocal(0).translation[0]).toBeCloseTo(1.5);
    expect(blendPoses([], at(3, 40)).locals).toEqual(skeleton.rest);
    const change = poseDifference(at(4.5, 0), posed(), posed());
    const blended = blendPoses([{ pose: change, weight: 0.1 }], posed(), 0.4);
    expect([blended.kind, blended.getLocal(0).translation[0]]).toEqual(['difference', expect.closeTo(1)]);
  });

  it('gives the same for two layers with full masks as with none, into a fresh, used or blended pose', () => {
    const clip = openClip(
      buildClip({ skeleton, bones: [{ bone: 'c', rotation: { times: [0], values: aboutY(70) } }] }),
    );
    const sources = fc.oneof(
      poses,
      fc.constant(0).map(() => clip.sample(0, posed())),
    );
    fc.assert(
      fc.property(sources, sources, poses, tenths(0, 10), fc.nat(2), (a, b, used, weight, target) => {
        const layers = [
          { pose: a, weight },
          { pose: b, weight: 0.3 },
        ];
        const wanted = blendPoses(
          layers.map((layer) => ({ ...layer, mask: buildMask(skeleton, [], 1) })),
          posed(),
        );
        expect([...blendPoses(layers, [a, b, used][target]).locals]).toEqual(near(wanted.locals));
      }),
    );
  });

  it('weighs each bone by its mask', () => {
    const moved = posed(...[1, 2, 3, 4].map(() => ({ translation: [2.5, 0, 0] as Vec3 })));
    const mask = buildMask(skeleton, [{ bone: 'a', weight: 1, subtree: true }]);
    const blended = blendPoses(
      [
        { pose: posed(), weight: 1 },
        { pose: moved, weight: 1, mask },
      ],
      posed(),
    );
    expect([0, 1, 2, 3].map((bone) => blended.getLocal(bone).translation[0])).toEqual([0.5, 1.5, 1.5, 0.5]);
  });

  it('builds masks from the bone alone, then the nearest subtree, then the default', () => {
    const entries = [
      { bone: 'a', weight: 0 },
      { bone: 'a', weight: 0.75, subtree: true },
      { bone: 'a', weight: 0.5, subtree: true },
      { bone: 'root', weight: 0.25, subtree: true },
    ];
    expect([...buildMask(skeleton, entries, 1)]).toEqual([0.25, 0, 0.5, 0.25]);
    expect([...buildMask(skeleton, entries.slice(0, 1), 1)]).toEqual([1, 0, 1, 1]);
  });

  it('refuses weights, masks and thresholds out of range, and leaves the output alone', () => {
    const out = at(3, 0);
    for (const weight of [-0.1, 1.1, NaN]) {
      expect(() => blendPoses([{ pose: posed(), weight }], out)).toThrow('0 to 1');
      expect(() => blendPoses([{ pose: posed(), weight: 1, mask: Float32Array.of(1, 1, 1, weight) }], out)).toThrow(
        '0 to 1',
      );
      expect(() => buildMask(skeleton, [{ bone: 0, weight }])).toThrow('0 to 1');
    }
    for (const threshold of [0, 1.1, NaN]) expect(() => blendPoses([], out, threshold)).toThrow('threshold');
    expect(() => blendPoses([{ pose: posed(), weight: 1, mask: new Float32Array(3) }], out)).toThrow('3 weights');
    expect(() => blendPoses([{ pose: new Pose(branchingSkeleton(4)), weight: 1 }], out)).toThrow('different skeletons');
    expect(out.locals).toEqual(at(3, 0).locals);
  });
});

describe('differences', () => {
  it('give the pose back when added to their basis', () => {
    fc.assert(
      fc.property(poses, poses, (pose, basis) => {
        const change = poseDifference(pose, basis, posed());
        expect([...addLayers([{ pose: change, weight: 1 }], basis).computeModel()]).toEqual(near(pose.computeModel()));
      }),
    );
  });

  it('add in part by weight and mask, by the short arc', () => {
    const local = { translation: [2.5, 0, 0], rotation: aboutY(90 + 360), scale: [3, 1, 1] } as const;
    const change = poseDifference(posed(local, local), posed(), posed());
    const sum = addLayers([{ pose: change, weight: 0.5, mask: Float32Array.of(1, 0, 0, 0) }], posed());
    expect([...sum.locals.subarray(0, 10)]).toEqual(near([1.5, 0, 0, ...aboutY(45), 2, 1, 1]));
    expect(sum.getLocal(1)).toEqual(skeleton.getRest(1));
  });

  it('are what an additive clip samples, with no change where it has no keys', () => {
    const clip = openClip(buildClip({ ...pinnedSource, rootMotion: undefined, additive: 'first' }));
    expect([...clip.sample(0, posed()).locals]).toEqual(near(posed().reset('difference').locals));
    expect(clip.sample(1, posed()).getLocal('a').translation).toEqual([3, 2, 1]);
  });

  it('do not mix with poses', () => {
    const [pose, change] = [posed(), posed().reset('difference')].map((each) => ({ pose: each, weight: 1 }));
    for (const misuse of [
      () => blendPoses([pose, change], posed()),
      () => addLayers([pose], posed()),
      () => addLayers([change], change.pose),
      () => poseDifference(change.pose, posed(), posed()),
      () => change.pose.computeModel(),
      () => openClip(buildClip(pinnedSource)).restoreRootMotion(0, change.pose),
    ]) {
      expect(misuse).toThrow('is needed here');
    }
    expect(() => poseDifference(posed(), posed({}, { scale: [1, 0, 1] }), posed())).toThrow('"a" has a zero scale');
  });
});
