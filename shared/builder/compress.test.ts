import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  branchingSkeleton,
  pinnedSource,
  smallSkeleton,
  swayingSource,
  worstPointError,
} from '../../testing/clipSources.ts';
import { lacksReferenceData, referenceRotNames } from '../../testing/referenceData.ts';
import { referenceSequence } from '../../testing/referenceSequence.ts';
import { rigSkeleton } from '../formats/clip/source.ts';
import { writeClip } from '../formats/clip/write.ts';
import {
  addLayers,
  type BuildClipOptions,
  buildClip,
  buildSkeleton,
  type ClipSource,
  openClip,
  openSkeleton,
  Pose,
} from '../index.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../model/project/exportSettings.ts';
import { hasFigure } from '../model/sequence/sequence.ts';
import { bytesOf } from '../runtime/clip/hash.ts';

function errorOf(source: ClipSource, compress: BuildClipOptions['compress'] = true, radius = 0.1) {
  const [plain, packed] = [false, compress].map((option) => openClip(buildClip(source, { compress: option })));
  return worstPointError(source.skeleton, plain, packed, radius, 7 * plain.sampleCount);
}

const skeleton = branchingSkeleton(12);
const motions = fc.record({
  duration: fc.constantFrom(0.1, 1, 32 / 30, 33 / 30, 2.5),
  swing: fc.constantFrom(0, 1e-4, 0.01, 0.6, 3, 20),
  seed: fc.integer({ min: 0, max: 99 }),
});

describe('the compressed form', () => {
  it('keeps every point within the tolerance, between samples too, with or without root motion', () => {
    const turns = fc.constantFrom(undefined, 'none', 1, 'all' as const);
    fc.assert(
      fc.property(motions, turns, fc.constantFrom(1e-4, 1e-3, 0.05), (motion, turn, tolerance) => {
        const rootMotion = turn === undefined ? undefined : { bone: 0, axes: [0, 2] as const, turn };
        expect(errorOf({ ...swayingSource(skeleton, motion), rootMotion }, { tolerance })).toBeLessThan(tolerance);
      }),
    );
  });

  it('keeps the bound under animated scale', () => {
    expect(errorOf(pinnedSource)).toBeLessThan(0.001);
  });

  it('keeps the bound where a scaled root turns centimetres into metres', () => {
    const bones = [0, 1, 2, 3].map((bone) => ({
      name: `${bone}`,
      parent: bone - 1,
      translation: [0, bone && 40, 0] as const,
      scale: bone === 0 ? ([0.01, 0.01, 0.01] as const) : undefined,
    }));
    expect(errorOf(swayingSource(openSkeleton(buildSkeleton(bones).bytes)), true, 10)).toBeLessThan(0.001);
  });

  it('adds back to the uncompressed pose when additive', () => {
    const source = swayingSource(skeleton);
    const [plain, packed] = [
      openClip(buildClip(source)),
      openClip(buildClip({ ...source, additive: 'rest' }, { compress: true })),
    ];
    const sum = addLayers([{ pose: packed.sample(0.71, new Pose(skeleton)), weight: 1 }], new Pose(skeleton));
    const wanted = plain.sample(0.71, new Pose(skeleton)).computeModel();
    expect([...sum.computeModel()]).toEqual(Array.from(wanted, (value) => expect.closeTo(value, 2.7)));
  });

  it('grows as the tolerance tightens, and refuses one that is not positive', () => {
    const size = (tolerance: number) => buildClip(swayingSource(skeleton), { compress: { tolerance } }).length;
    const sizes = [1e3, 1e-2, 1e-3, 1e-5, 1e-30].map(size);
    expect(sizes).toEqual([...new Set(sizes)].sort((a, b) => a - b));
    for (const tolerance of [0, -1, NaN]) expect(() => size(tolerance)).toThrow('tolerance');
  });

  it('keeps travel over whole laps, and all that moves no bone, exactly', () => {
    const [plain, packed] = [false, true].map((compress) => openClip(buildClip(pinnedSource, { compress })));
    expect(packed.compressed).toBe(true);
    expect(packed.getRootMotion(0, 1000)).toEqual(plain.getRootMotion(0, 1000));
    expect([packed.sampleFloats(0.33), packed.events]).toEqual([plain.sampleFloats(0.33), plain.events]);
  });

  it('plays a clip of one sample', () => {
    const bones = [{ bone: 2, translation: { times: [0], values: [1, 2, 3] } }];
    const clip = openClip(
      buildClip({ skeleton: smallSkeleton, bones, rootMotion: { bone: 0, turn: 1 } }, { compress: true }),
    );
    expect(clip.sample(5, new Pose(smallSkeleton)).getLocal(2).translation).toEqual([1, 2, 3]);
  });

  it('gives a cursor the bits of random access, however it moves', () => {
    const steps = fc.array(fc.oneof(fc.double({ min: -0.05, max: 0.1 }), fc.double({ min: -3, max: 3 })), {
      size: 'medium',
    });
    fc.assert(
      fc.property(motions, fc.boolean(), steps, (motion, compress, moves) => {
        const clip = openClip(buildClip(swayingSource(skeleton, motion), { compress }));
        const [cursor, pose] = [clip.createCursor(), new Pose(skeleton)];
        let time = 0;
        for (const move of moves) {
          time = ((time || 0) + move) % 3;
          const [played, wanted] = [cursor.sample(time, pose), clip.sample(time, new Pose(skeleton))];
          expect(Buffer.compare(bytesOf(played.locals), bytesOf(wanted.locals))).toBe(0);
        }
      }),
    );
  });
});

describe.skipIf(lacksReferenceData())('the real files, compressed', () => {
  it('stay within 1 mm at 10 cm from every joint, in at most a sixth of their raw samples', () => {
    const sequences = referenceRotNames().map(referenceSequence).filter(hasFigure);
    let [size, raw, worst] = [0, 0, 0];
    for (const sequence of sequences) {
      const packed = writeClip(sequence, { ...DEFAULT_EXPORT_SETTINGS, compress: true }, () => {});
      const plain = openClip(writeClip(sequence, { ...DEFAULT_EXPORT_SETTINGS, rate: packed.rate }, () => {}).bytes);
      const { skeleton } = rigSkeleton(sequence.rig);
      worst = Math.max(worst, worstPointError(skeleton, plain, openClip(packed.bytes), 0.1, 7 * plain.sampleCount));
      size += packed.size;
      raw += 204 * plain.sampleCount;
    }
    expect(sequences).toHaveLength(70);
    expect(worst).toBeLessThan(0.001);
    expect(size).toBeLessThanOrEqual(raw / 6);
  });
});
