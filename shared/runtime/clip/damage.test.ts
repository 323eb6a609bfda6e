import { describe, expect, it } from 'vitest';
import { pinnedSource, smallSkeleton, smallSkeletonBytes } from '../../../testing/clipSources.ts';
import { reseal } from '../../../testing/reseal.ts';
import { range } from '../../base/math/scalar.ts';
import { BuiltFileError, buildClip, openClip, openSkeleton, Pose } from '../../index.ts';

function playSkeleton(bytes: Uint8Array) {
  return [new Pose(openSkeleton(bytes)).computeModel()];
}

const pose = new Pose(smallSkeleton);

function playClip(bytes: Uint8Array) {
  const clip = openClip(bytes);
  const cursor = clip.createCursor();
  return [0, 0.3, 0.8, 1].flatMap((share) => {
    const time = share * clip.duration;
    const played = [clip.sampleFloats(time), clip.getRootMotion(time, -3.3)];
    clip.forEachEvent(time, 2 * clip.duration, (event) => played.push(Float32Array.of(event.time)));
    if (!clip.fits(smallSkeleton)) return played;
    cursor.sample(time, pose);
    return [
      ...played,
      (pose.kind === 'pose' ? clip.restoreRootMotion(time, pose).computeModel() : pose.locals).slice(),
    ];
  });
}

/** The offset that a file is refused with, or whether all that it plays is finite. */
function outcome(play: (bytes: Uint8Array) => Float32Array[], bytes: Uint8Array): number | 'finite' | 'not finite' {
  try {
    return play(bytes).every((values) => values.every(Number.isFinite)) ? 'finite' : 'not finite';
  } catch (error) {
    if (error instanceof BuiltFileError) return error.offset;
    throw error;
  }
}

const otherValues = (byte: number) => range(256).filter((value) => value !== byte);
const bitFlips = (byte: number) => range(8).map((bit) => byte ^ (1 << bit));

/**
 * What a byte's values lead to. Its bit flips, neighbours and extremes are tried, and between two that end differently,
 * the values on both sides of the edge are found by halving. That is where a wrong bound would show.
 */
function explore<Result>(byte: number, attempt: (value: number) => Result): Map<number, Result> {
  const probes = new Set([byte, ...bitFlips(byte), (byte + 1) & 255, (byte - 1) & 255, 0, 1, 127, 128, 255]);
  const values = [...probes].sort((a, b) => a - b);
  const results = new Map(values.map((value) => [value, attempt(value)]));
  const findEdges = (low: number, high: number) => {
    if (high - low < 2 || results.get(low) === results.get(high)) return;
    const middle = (low + high) >> 1;
    results.set(middle, attempt(middle));
    findEdges(low, middle);
    findEdges(middle, high);
  };
  for (let index = 1; index < values.length; index++) findEdges(values[index - 1], values[index]);
  results.delete(byte);
  return results;
}

const small = {
  ...pinnedSource,
  rate: 2,
  floats: pinnedSource.floats?.slice(0, 1),
  discretes: pinnedSource.discretes?.slice(0, 1),
  events: pinnedSource.events?.slice(0, 2),
  markers: pinnedSource.markers?.slice(0, 1),
};

describe.each([
  ['a skeleton', smallSkeletonBytes, playSkeleton],
  ['a clip', buildClip(small), playClip],
  ['a compressed clip', buildClip(small, { compress: true }), playClip],
])('%s', (_, file, play) => {
  it('plays from any alignment, and with bytes after its end', () => {
    const padded = Buffer.from([9, ...file, 9, 9]).subarray(1);
    expect(play(padded)).toEqual(play(file));
  });

  it('is refused at the cut when truncated anywhere, even with its checksum repaired', () => {
    for (let length = 0; length < file.length; length++) {
      const cut = file.slice(0, length);
      expect([outcome(play, cut), outcome(play, reseal(cut))]).toEqual([length, length]);
      if (length < 48) continue;
      new DataView(cut.buffer).setUint32(24, length, true);
      expect(outcome(play, reseal(cut))).toBeLessThan(length);
    }
  });

  it("is refused after any change of one byte but the writer's version", () => {
    // Past the header only the checksum decides, and each of its steps is one-to-one, so all values behave alike.
    const accepted = [...file.keys()].filter((at) =>
      (at < 48 ? otherValues : bitFlips)(file[at]).some(
        (value) => typeof outcome(play, file.with(at, value)) !== 'number',
      ),
    );
    expect(accepted).toEqual([16, 17, 18, 19, 20, 21]);
  });

  it('is refused, or plays finite values, after a change to any byte with its checksum repaired', () => {
    const outcomes = [...file.keys()].flatMap((at) =>
      Array.from(
        explore(file[at], (value) => outcome(play, reseal(file.with(at, value)))),
        ([value, result]) => ({ at, value, result }),
      ),
    );
    expect(outcomes.filter(({ result }) => result !== 'finite' && !(Number(result) <= file.length))).toEqual([]);
    // Both ends are reached, so the repair does get past the checksum.
    expect(outcomes.some(({ at, result }) => at > 48 && result === 'finite')).toBe(true);
    expect(outcomes.some(({ result }) => Number(result) > 48)).toBe(true);
  });
});

describe('a refusal', () => {
  const file = buildClip(small);
  const sectionStart = (entry: number) => new DataView(file.buffer).getUint32(48 + 24 * entry + 8, true);
  const [info, samples] = [sectionStart(0), sectionStart(2)];
  const patched = (at: number, ...bytes: number[]) =>
    reseal(Uint8Array.of(...file.subarray(0, at), ...bytes, ...file.subarray(at + bytes.length)));

  it.each([
    ['a foreign file', new TextEncoder().encode('MANEDIT'), 'byte 3: this is not a built clip'],
    ['a skeleton', smallSkeletonBytes, 'byte 4: this built file is not a clip'],
    ['a later version', patched(6, 5), 'byte 6: this is a version 5 clip'],
    ['a size past the limit', patched(28, 1), 'byte 24: the file size'],
    ['damage', file.with(samples, 1), 'byte 32: the contents do not match their checksum'],
    ["another library's compression", patched(info + 56, 1), `byte ${info + 56}: the samples are in form 1`],
    ['NaN', patched(samples + 4, 0, 0, 0xc0, 0x7f), `byte ${samples + 4}: a value is not finite`],
    [
      'a long rotation',
      patched(samples + 24, 0, 0, 0x80, 0x3f),
      `byte ${samples + 24}: a rotation is not of unit length`,
    ],
    [
      'a flipped rotation',
      patched(samples + 68 + 39, 0xbf),
      `byte ${samples + 68 + 24}: a rotation has the opposite sign`,
    ],
  ])('names the file, the first bad byte and the cause for %s', (_, bytes, message) => {
    expect(() => openClip(bytes, 'walk.clip')).toThrow(`walk.clip, ${message}`);
  });
});
