import fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import { Box3, InterpolateDiscrete, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import {
  exportSequences,
  keyedSequence,
  oddSequence,
  strideSequence,
  trackOf,
} from '../../../testing/exportFixtures.ts';
import { loadGlb, placeOf, playerOf, scatteredTimes, worstMiss } from '../../../testing/playExports.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { range } from '../../base/math/scalar.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { Curve, EMPTY_TRACK } from '../../model/sequence/track.ts';
import { withKey } from '../../model/sequence/trackEdits.ts';

/** Exports, checks with the Khronos validator, and loads in three.js. */
async function exported(sequence, settings = {}) {
  const { files, reports } = await exportSequences([sequence], settings);
  const { issues } = await validateBytes(files[0].bytes);
  expect(
    issues.messages.filter(({ severity }) => severity < 2),
    sequence.name,
  ).toEqual([]);
  const { scene, animations } = await loadGlb(files[0].bytes);
  return { root: scene, clip: animations[0], report: reports[0] };
}

function skinBounds(root) {
  root.updateMatrixWorld(true);
  return new Box3().setFromObject(root, true);
}

describe('a GLB', () => {
  it('rests in metres, on the floor, facing +Z, with every bone unturned', async () => {
    const { root } = await exported(strideSequence());
    const bounds = skinBounds(root);
    expect(bounds.min.y).toBeCloseTo(0, 2);
    expect(bounds.max.y).toBeCloseTo(1.67, 2);
    expect(placeOf(root.getObjectByName('rightToe'))).toEqual([-81, 1, 122].map((n) => expect.closeTo(n / 1024, 6)));
    for (const { name } of CLASSIC_RIG.bones) expect(root.getObjectByName(name).quaternion.w).toBeCloseTo(1, 12);
  });

  it('moves its skin with its bones', async () => {
    const { root, clip } = await exported(
      keyedSequence(CLASSIC_RIG, [['rightThigh', 'rotate', 0, Curve.step, { 0: 90 }]]),
    );
    playerOf(root, clip)(100);
    expect(skinBounds(root).max.z).toBeCloseTo((471 + 378 + 143) / 1024, 3);
  });

  it('has the weapon as a node always, and as a mesh only where it is used', async () => {
    const unarmed = await exported(strideSequence());
    const armed = await exported(keyedSequence(CLASSIC_RIG, [['weapon', 'rotate', 0, Curve.step, { 0: 5 }]]));
    expect(unarmed.root.getObjectByName('weapon').isBone).toBe(true);
    expect(skinBounds(unarmed.root).max.z).toBeLessThan(0.25);
    expect(skinBounds(armed.root).max.z).toBeGreaterThan(0.5);
  });

  it('ends a loop with its first pose at its full duration (Blockbench 1182)', async () => {
    const { clip } = await exported(strideSequence());
    for (const track of clip.tracks) {
      const size = track.getValueSize();
      expect([track.times[0], track.times.at(-1)]).toEqual([0, Math.fround(0.8)]);
      expect(track.values.slice(-size)).toEqual(track.values.slice(0, size));
    }
  });

  it.each([270, 360, 1440])(
    'takes a turn of %i° between two keys the long way (glTF-Blender-IO 1908)',
    async (turn) => {
      const fields = { type: 'once', frameCount: 2 };
      const sequence = keyedSequence(CLASSIC_RIG, [['body', 'rotate', 2, Curve.linear, { 0: 0, 1: turn }]], fields);
      const played = await exported(sequence);
      playerOf(played.root, played.clip)((800 * 90) / turn);
      const facing = played.root.getObjectByName('body').getWorldDirection(new Vector3());
      expect(facing.x).toBeCloseTo(1, 4);
      expect(worstMiss(sequence, played, scatteredTimes(sequence, 200))).toBeLessThan(0.1);
    },
  );

  it('says so when a spin is too fast to follow', async () => {
    const spin = [0, 1].map((axis) => ['body', 'rotate', axis, Curve.linear, { 0: 0, 1: 40_000 }]);
    const { report } = await exported(keyedSequence(CLASSIC_RIG, spin, { type: 'once', frameCount: 2 }));
    expect(report.notes).toEqual(['It moves too fast for keys to follow within 5 mm.']);
  });

  it('jumps on the very frame of a step key, alone or beside a curve', async () => {
    const steps = Object.fromEntries(range(30).map((frame) => [frame, 20 + 40 * (frame % 3)]));
    const sequence = keyedSequence(
      CLASSIC_RIG,
      [
        ['rightThigh', 'rotate', 0, Curve.step, steps],
        ['leftThigh', 'rotate', 0, Curve.step, steps],
        ['leftThigh', 'rotate', 1, Curve.smooth, { 0: 0, 11: 40 }],
      ],
      { frameCount: 30, duration: 1000 },
    );
    const played = await exported(sequence);
    const aroundFrames = range(30).flatMap((frame) =>
      [0, -0.001].map((early) => frameToTime(sequence, frame + 1) + early),
    );
    expect(worstMiss(sequence, played, [...aroundFrames, ...scatteredTimes(sequence, 200)])).toBeLessThan(2);
    const track = played.clip.tracks.find(({ name }) => name === 'rightThigh.quaternion');
    expect(track.getInterpolation()).toBe(InterpolateDiscrete);
  });

  it.each(['once', 'cycle'])('holds a one-frame sequence of type %s (Tomb Editor 551)', async (type) => {
    const sequence = keyedSequence(CLASSIC_RIG, [['rightThigh', 'rotate', 0, Curve.smooth, { 0: 50 }]], {
      type,
      frameCount: 1,
    });
    const played = await exported(sequence);
    expect(played.clip.duration).toBeCloseTo(0.8, 6);
    expect(worstMiss(sequence, played, [0, 300, 800])).toBeLessThan(0.001);
  });

  it.each([
    ['frames of their own durations', strideSequence({ frameDurations: [20, 300, 80, 100, 7, 93, 150, 50] })],
    ['the full figure', strideSequence({}, FULL_RIG)],
    ['a rig of other axes and units', oddSequence()],
  ])('follows %s, in place and travelling', async (_, sequence) => {
    for (const rootMotion of [false, true]) {
      const played = await exported(sequence, { rootMotion });
      // The second root is not carried by the body.
      const times = scatteredTimes(sequence, 300);
      const carried = (name) => name !== 'prop' && name !== 'base';
      const miss = worstMiss(sequence, played, times, { travel: rootMotion, only: carried });
      expect(miss).toBeLessThan(2);
      expect(played.report.worstError).toBeGreaterThan(0.8 * miss);
      expect(played.report.worstError).toBeLessThan(3);
    }
  });

  it('follows any mixture of curves', async () => {
    const value = fc.integer({ min: -50_000, max: 50_000 });
    const time = fc.integer({ min: 0, max: 1200 });
    const key = fc.record({ frame: fc.nat(7), value, curve: fc.nat(3), handles: fc.tuple(time, value, time, value) });
    const track = fc
      .array(key, { maxLength: 4 })
      .map((keys) => keys.reduce((sum, each) => withKey(sum, each), EMPTY_TRACK));
    await fc.assert(
      fc.asyncProperty(
        fc.array(track, { minLength: 7, maxLength: 7 }),
        fc.constantFrom('once', 'cycle'),
        async (tracks, type) => {
          const all = CLASSIC_RIG.channels.map((_, channel) => tracks[channel - 2] ?? EMPTY_TRACK);
          const sequence = keyedSequence(CLASSIC_RIG, [], { type, tracks: all });
          expect(worstMiss(sequence, await exported(sequence), scatteredTimes(sequence, 300))).toBeLessThan(5);
        },
      ),
      { numRuns: 12 },
    );
  });

  it('keeps in its extras what glTF has no place for', async () => {
    const stride = strideSequence({ name: '<Wälk> "a/b"', frameDurations: [50, 150, 100, 100, 100, 100, 100, 100] });
    const { clip } = await exported({
      ...stride,
      marks: [
        { kind: 'event', frame: 1, name: 'step', payload: 7 },
        { kind: 'marker', frame: 2, name: 'left' },
      ],
      customChannels: [{ name: 'grip', kind: 'float' }],
      tracks: [...stride.tracks, trackOf({ 3: 5000 }, Curve.linear)],
    });
    expect(clip.name).toBe('<Wälk> "a/b"');
    expect(clip.userData).toEqual({
      manikin: 2,
      rig: 'classic',
      loop: true,
      type: 'cycle',
      link: null,
      speed: 1200,
      sideways: 0,
      turnRate: 0,
      path: { times: [0, 0.8], x: [0, 0], z: [0, 0.96], heading: [0, 0], keys: null },
      rootMotion: false,
      root: null,
      frames: { count: 8, duration: 800, durations: stride.frameDurations },
      events: [{ name: 'step', frame: 1, time: 0.05, payload: 7 }],
      markers: [{ name: 'left', frame: 2, time: 0.2 }],
      tracks: [{ name: 'grip', kind: 'float', keys: [{ frame: 3, time: 0.3, value: 0.5, curve: 'linear' }] }],
    });
  });
});

describe.skipIf(lacksReferenceData())('the real files as GLB', () => {
  it('are valid, and within 1.5 mm of the smooth pose at any time in three.js', async () => {
    const sequences = referenceRotNames().map(referenceSequence);
    const { files, reports } = await exportSequences(sequences);
    expect((await validateBytes(files[0].bytes)).issues.messages).toEqual([]);
    const { scene, animations } = await loadGlb(files[0].bytes);
    expect(animations.map(({ name }) => name)).toEqual(sequences.map(({ name }) => name));
    expect(sequences).toHaveLength(70);
    for (const [index, sequence] of sequences.entries()) {
      const miss = worstMiss(sequence, { root: scene, clip: animations[index] }, scatteredTimes(sequence, 300));
      expect(miss, sequence.name).toBeLessThan(1.5);
      expect(reports[index].worstError, sequence.name).toBeGreaterThanOrEqual(0.8 * miss - 0.001);
    }
  });
});
