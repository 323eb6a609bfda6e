import { describe, expect, it } from 'vitest';
import { pinnedSource, smallSkeleton as skeleton } from '../../testing/clipSources.ts';
import { fromAxisAngle } from '../base/math/quaternion.ts';
import {
  type BoneSource,
  BuildError,
  buildClip,
  buildSkeleton,
  type ClipSource,
  measureClip,
  openClip,
  openSkeleton,
  Pose,
} from '../index.ts';

const built = (source: Partial<ClipSource>) => openClip(buildClip({ skeleton, ...source }));
const localAt = (source: Partial<ClipSource>, time: number) =>
  built(source).sample(time, new Pose(skeleton)).getLocal('a');
const near = (values: readonly number[]) => values.map((value) => expect.closeTo(value, 5));
const aboutY = (degrees: number) => fromAxisAngle([0, 1, 0], (degrees * Math.PI) / 180);
const moving = (times: number[], values: number[], interpolation?: 'step' | 'cubic') => ({
  bones: [{ bone: 'a', translation: { times, values, interpolation } }],
});

function refusal(build: () => unknown) {
  try {
    build();
  } catch (error) {
    if (error instanceof BuildError) return [error.reason, error.item];
    throw error;
  }
  return 'built';
}

describe('buildSkeleton', () => {
  const root = { name: 'root', parent: -1 };

  it.each<[string, BoneSource[], string, string]>([
    ['no bones', [], 'limit', 'the skeleton'],
    ['a parent out of range', [root, { name: 'x', parent: 2 }], 'parent', 'bone "x"'],
    ['a parent that is not whole', [root, { name: 'x', parent: 0.5 }], 'parent', 'bone "x"'],
    ['a cycle', [root, { name: 'x', parent: 2 }, { name: 'y', parent: 1 }], 'parent', 'bone "x"'],
    ['its own parent', [{ name: 'x', parent: 0 }], 'parent', 'bone "x"'],
    ['an empty name', [root, { name: '', parent: 0 }], 'name', 'bone 1'],
    ['half a character', [{ name: 'a\ud800', parent: -1 }], 'name', 'bone 0'],
    ['a repeated name', [root, root], 'name', 'bone "root"'],
    ['NaN', [{ ...root, translation: [0, NaN, 0] }], 'value', 'bone "root"'],
    ['a value past f32', [{ ...root, scale: [1, 1e39, 1] }], 'value', 'bone "root"'],
    ['a zero rotation', [{ ...root, rotation: [0, 0, 0, 0] }], 'rotation', 'bone "root"'],
  ])('refuses %s', (_, bones, reason, item) => {
    expect(refusal(() => buildSkeleton(bones))).toEqual([reason, item]);
  });

  it('puts parents first, and says where each source bone went', () => {
    const { bytes, order } = buildSkeleton([
      { name: '手', parent: 2 },
      { name: '\ufeffleg', parent: 3 },
      { name: 'arm', parent: 3 },
      root,
    ]);
    const opened = openSkeleton(bytes);
    expect(order).toEqual([3, 1, 2, 0]);
    expect(opened.names).toEqual(['root', '\ufeffleg', 'arm', '手']);
    expect([...opened.parents]).toEqual([-1, 0, 0, 2]);
    expect(['手', 'tail', 4].map(opened.findBone)).toEqual([3, -1, -1]);
  });

  it('builds a chain of the most bones there can be, and refuses one more', () => {
    const chain = Array.from({ length: 65_536 }, (_, bone) => ({ name: `${bone}`, parent: bone - 1 }));
    expect(refusal(() => buildSkeleton(chain))).toEqual(['limit', 'the skeleton']);
    expect(openSkeleton(buildSkeleton(chain.slice(0, -1)).bytes).parents.at(-1)).toBe(65_533);
  });

  it('gives another identity for any change, so that its clips are refused', () => {
    const [first, ...others] = [root, { ...root, name: 'Root' }, { ...root, translation: [0, 1e-9, 0] as const }].map(
      (bone) => openSkeleton(buildSkeleton([bone]).bytes),
    );
    const clip = built({ skeleton: first });
    expect(clip.sample(0, new Pose(openSkeleton(buildSkeleton([root]).bytes))).kind).toBe('pose');
    for (const other of others) expect(() => clip.sample(0, new Pose(other))).toThrow('another skeleton');
  });
});

describe('buildClip', () => {
  const ramp = { name: 'f', times: [0], values: [0] };
  const turning = (values: number[]) => ({ bones: [{ bone: 'a', rotation: { times: [0, 1], values } }] });

  it.each<[string, Partial<ClipSource>, string, string]>([
    ['an unknown bone', { bones: [{ bone: 'tail' }] }, 'track', 'bone track 0'],
    ['two tracks on a bone', { bones: [{ bone: 'a' }, { bone: 1 }] }, 'track', 'bone "a"'],
    ['a negative time', moving([-1], [0, 0, 0]), 'time', 'bone "a", translation, key 0'],
    ['equal times', moving([1, 1], [0, 0, 0, 0, 0, 0]), 'time', 'bone "a", translation, key 1'],
    ['an infinite value', moving([0, 1], [0, 0, 0, 0, Infinity, 0]), 'value', 'bone "a", translation, key 1'],
    ['a value too large to play', moving([0], [0, 1e30, 0]), 'value', 'bone "a", translation'],
    ['too few values', moving([0, 1], [0, 0, 0]), 'keys', 'bone "a", translation'],
    ['one cubic key', moving([0], new Array(9).fill(0), 'cubic'), 'keys', 'bone "a", translation'],
    ['a zero rotation', turning([0, 0, 0, 1, 0, 0, 0, 0]), 'rotation', 'bone "a", rotation, key 1'],
    ['a negative rate', { rate: -1 }, 'rate', 'the clip'],
    ['a NaN rate', { rate: NaN }, 'rate', 'the clip'],
    ['a NaN duration', { duration: NaN }, 'duration', 'the clip'],
    ['too many samples', { duration: 1e6 }, 'limit', 'the clip'],
    ['a file that could not be reopened', { ...pinnedSource, duration: 1e6 }, 'limit', 'the clip'],
    ['a repeated float name', { floats: [ramp, ramp] }, 'name', 'float track "f"'],
    ['a float track with no keys', { floats: [{ name: 'f', times: [], values: [] }] }, 'keys', 'float track "f"'],
    ['a discrete fraction', { discretes: [{ ...ramp, values: [0.5] }] }, 'value', 'discrete track "f", key 0'],
    ['a late discrete key', { duration: 1, discretes: [{ ...ramp, times: [2] }] }, 'time', 'discrete track "f", key 0'],
    ['a late event', { duration: 1, events: [{ name: 'e', time: 2 }] }, 'time', 'event 0, "e"'],
    ['a nameless marker', { markers: [{ name: '', time: 0 }] }, 'name', 'marker 0'],
    ['root motion of nothing', { rootMotion: { bone: 0 } }, 'rootMotion', 'the root motion'],
    ['root motion of no bone', { rootMotion: { bone: 9, turn: 1 } }, 'rootMotion', 'the root motion'],
    ['additive root motion', { additive: 'rest', rootMotion: { bone: 0, turn: 1 } }, 'rootMotion', 'the root motion'],
    [
      'a zero scale in the basis',
      { additive: 'first', bones: [{ bone: 'b', scale: { times: [0], values: [1, 0, 1] } }] },
      'additive',
      'bone "b", scale',
    ],
  ])('refuses %s', (_, source, reason, item) => {
    expect(refusal(() => built(source))).toEqual([reason, item]);
  });

  it('plays no keys as the rest pose, one key as a hold, and two as a line', () => {
    expect(localAt(moving([], []), 1)).toEqual(skeleton.getRest('a'));
    expect(localAt(moving([0], [1, 2, 3]), 1).translation).toEqual([1, 2, 3]);
    const line = moving([1, 2], [1, 0, 0, 3, 0, 0]);
    expect([-1, NaN, 0.5, 1.25, 2, Infinity].map((time) => localAt(line, time).translation[0])).toEqual(
      near([1, 1, 1, 1.5, 3, 3]),
    );
  });

  it.each([
    [0, 30, 1],
    [0.95, 30, 30],
    [1, 0, 31],
    [0.1, 30, 4],
    [0.7, 10, 8],
    [1e-30, 1e-30, 2],
  ])('gives %s s at rate %s a count of %s samples', (duration, rate, count) => {
    expect(built({ duration, rate }).sampleCount).toBe(count);
  });

  it('plays a short last interval to the duration, and accepts bone keys past it', () => {
    const source = { ...moving([0, 2], [0, 0, 0, 2, 0, 0]), duration: 0.95, rate: 10 };
    expect([0.925, 0.95].map((time) => localAt(source, time).translation[0])).toEqual(near([0.925, 0.95]));
  });

  it('takes the short way between rotation keys of opposite sign', () => {
    const source = turning([...aboutY(0), ...aboutY(90).map((part) => -3 * part)]);
    expect(localAt(source, 0.5).rotation).toEqual(near(aboutY(45)));
    expect(localAt(source, 1).rotation).toEqual(near(aboutY(90)));
  });

  it('keeps named tracks, events in time order with ties as given, and markers', () => {
    const clip = built(pinnedSource);
    expect(clip.events.map(({ name, payload }) => `${name} ${payload}`)).toEqual([
      'breath 12',
      'step 11',
      'sound 13',
      'end 14',
    ]);
    expect(clip.markers).toEqual([
      { name: 'left', time: 0 },
      { name: 'right', time: Math.fround(0.4) },
    ]);
    expect(clip.discreteNames).toEqual(['foot', 'state']);
    expect([-1, 0.39, 0.4, 9].map((time) => [...clip.sampleDiscretes(time)])).toEqual([
      [1, 7],
      [1, 7],
      [2, 7],
      [1, 7],
    ]);
    expect(built({ events: [{ name: 'e', time: 0, payload: -5 }] }).events[0].payload).toBe(-5);
  });
});

describe('measureClip', () => {
  const measured = (source: Partial<ClipSource>) => measureClip({ skeleton, ...source }, built(source));

  it('finds a corner that falls between samples', () => {
    const corner = { times: [0, 0.25, 1], values: [0, 1, 0] };
    const { atSamples, atMidpoints } = measured({
      rate: 2,
      bones: [{ bone: 'b', rotation: { times: corner.times, values: [0, 30, 0].flatMap(aboutY) } }],
      floats: [{ name: 'f', ...corner }],
    });
    expect(atSamples.rotation.error).toBeLessThan(1e-4);
    expect(atMidpoints.rotation).toEqual({ error: expect.closeTo(20, 3), time: 0.25, item: 'b' });
    expect(atMidpoints.float).toEqual({ error: expect.closeTo(2 / 3, 5), time: 0.25, item: 'f' });
    expect(atMidpoints.translation).toEqual({ error: 0, time: 0, item: null });
  });

  it('reports how late step keys land, and leaves them out of the midpoints', () => {
    const { stepDelay, atMidpoints } = measured(pinnedSource);
    expect(stepDelay.bone).toEqual({ error: expect.closeTo(0.05, 5), time: expect.closeTo(0.55, 5), item: 'root' });
    expect(stepDelay.float).toMatchObject({ error: expect.closeTo(0.1, 5), item: 'gate' });
    expect(atMidpoints.translation.error).toBeLessThan(1e-5);
    expect(atMidpoints.scale).toMatchObject({ error: expect.closeTo(0.016, 2), item: 'b' });
  });

  it.each<Partial<ClipSource>>([
    { rootMotion: { bone: 'b', axes: [0], turn: 'all', reference: 'origin' } },
    { rootMotion: undefined, additive: 'rest' },
    { rootMotion: undefined, additive: 'first' },
  ])('compares like with like for %j', (settings) => {
    for (const { error } of Object.values(measured({ ...pinnedSource, ...settings }).atSamples))
      expect(error).toBeLessThan(1e-4);
  });
});
