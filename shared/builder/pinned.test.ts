import { describe, expect, it } from 'vitest';
import { pinnedSource, smallSkeleton } from '../../testing/clipSources.ts';
import { buildClip, buildSkeleton, openClip, openSkeleton, Pose } from '../index.ts';
import { bytesOf, hashBytes, hashChain } from '../runtime/clip/hash.ts';

describe("the hashes that Maul Anim's tests pin", () => {
  it.each([
    ['hips', 0x732003cc9b00c0f7n],
    ['leftFoot', 0x8a81871ac53e98e7n],
    ['123456789', 0xc4b1d359f90d353en],
  ])('hashes %s', (text, hash) => {
    expect(hashBytes(new TextEncoder().encode(text))).toBe(hash);
  });

  it('builds the skeleton bit for bit', () => {
    const { bytes, order } = buildSkeleton([
      { name: 'hips', parent: -1, translation: [1, 0, 0] },
      { name: 'leftLeg', parent: 0, translation: [2, 0, 0] },
      { name: 'spine', parent: 0, translation: [3, 0, 0], rotation: [0, 0, 0, 2] },
      { name: 'leftFoot', parent: 1, translation: [4, 0, 0] },
      { name: 'head', parent: 2, translation: [5, 0, 0] },
      { name: 'prop', parent: -1, translation: [6, 0, 0] },
    ]);
    const skeleton = openSkeleton(bytes);
    expect(order).toEqual([0, 1, 3, 2, 4, 5]);
    expect(skeleton.names).toEqual(['hips', 'leftLeg', 'leftFoot', 'spine', 'head', 'prop']);
    expect(skeleton.identity).toBe(0x54b40db4c8a9de13n);
    expect(hashBytes(bytes)).toBe(0x7cd1e2c993825645n);
  });

  it('builds the clip bit for bit', () => {
    const bytes = buildClip(pinnedSource);
    expect(smallSkeleton.identity).toBe(0xde679cfa1e630923n);
    expect(bytes.length).toBe(2012);
    expect(openClip(bytes).identity).toBe(0xf0c254838c3adc0fn);
    expect(hashBytes(bytes)).toBe(0x12ef92b232f599can);
  });

  it('plays the clip bit for bit', () => {
    const { fround } = Math;
    const bytes = buildClip(pinnedSource);
    const clip = openClip(bytes);
    const pieces = Array.from({ length: 16 }, (_, step) => {
      const time = fround(fround(-0.35) + fround(fround(0.173) * step));
      const { locals } = clip.sample(time, new Pose(smallSkeleton));
      return [locals, clip.sampleFloats(time), clip.getRootMotion(time, fround(0.1))].map(bytesOf);
    }).flat();
    expect(hashChain(pieces)).toBe(0x2e3bf0d63c8fbf56n);
    expect(hashChain([...pieces, bytes])).toBe(0xe8ae210836ba1cedn);
  });
});
