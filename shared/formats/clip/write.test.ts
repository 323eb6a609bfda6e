import { describe, expect, it } from 'vitest';
import {
  exportSequences,
  keyedSequence,
  ODD_RIG,
  oddSequence,
  strideSequence,
  trackOf,
} from '../../../testing/exportFixtures.ts';
import { scatteredTimes, smoothOrigins } from '../../../testing/playExports.ts';
import { lacksReferenceData, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { createMatrices } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { addLayers, openClip, openSkeleton, Pose } from '../../index.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { Curve } from '../../model/sequence/track.ts';
import { exportSpace } from '../export/space.ts';
import { rigSkeleton, writeModelMatrices } from './source.ts';

async function exported(sequence, settings = {}) {
  const { files, reports } = await exportSequences([sequence], { format: 'clip', ...settings });
  return { pose: new Pose(openSkeleton(files[0].bytes)), clip: openClip(files[1].bytes), report: reports[0] };
}

/** In mm, over the joints. */
function missAt(sequence, pose, time, travel = false) {
  const wanted = smoothOrigins(sequence, time, travel);
  pose.computeModel();
  const misses = sequence.rig.bones.map(({ name }, bone) =>
    distance(pose.getModelTransform(name).translation, wanted[bone]),
  );
  return 1000 * Math.max(...misses);
}

function worstMiss(sequence, { clip, pose }, times = scatteredTimes(sequence, 150)) {
  return Math.max(...times.map((time) => missAt(sequence, clip.sample(time / 1000, pose), time)));
}

const closeTo = (values) => values.map((value) => expect.closeTo(value, 4));

describe('an exported clip', () => {
  it('takes the lowest rate of 30 Hz or more that lands on the frames and is within 5 mm', async () => {
    expect((await exported(keyedSequence(CLASSIC_RIG, [], { duration: 1000 }))).clip.rate).toBe(32);
    expect((await exported(keyedSequence(CLASSIC_RIG, []))).clip.rate).toBe(30);
    const sequence = strideSequence();
    const played = await exported(sequence);
    expect(played.clip.rate % 10).toBe(0);
    expect(worstMiss(sequence, played)).toBeLessThanOrEqual(played.report.worstError);
    expect(played.report.worstError).toBeLessThan(5);
    const { report } = await exported(sequence, { rate: played.clip.rate - 10 });
    expect(report.worstError).toBeGreaterThan(5);
    expect(report.notes).toEqual([expect.stringContaining('more than 5 mm')]);
  });

  it('lands on frames of their own durations, or says that it cannot', async () => {
    const uneven = strideSequence({ frameDurations: [40, 60, 100, 100, 200, 100, 100, 100] });
    const played = await exported(uneven);
    expect(played.clip.rate % 50).toBe(0);
    expect(worstMiss(uneven, played)).toBeLessThan(5);
    const awkward = strideSequence({ frameDurations: [100 - Math.PI, 100 + Math.PI, 100, 100, 100, 100, 100, 100] });
    const { report } = await exported(awkward);
    expect(report.notes).toEqual(['No rate lands on all of its uneven frames.']);
    expect(report.worstError).toBeLessThan(5);
  });

  it('ends a loop with its first pose at its full duration, at any rate (Blockbench 1182)', async () => {
    const { clip, pose } = await exported(strideSequence(), { rate: 24 });
    expect([clip.loop, clip.duration, clip.sampleCount]).toEqual([true, Math.fround(0.8), 21]);
    expect([...clip.sample(0.8, pose).locals]).toEqual(closeTo([...clip.sample(0, pose).locals]));
  });

  it.each([270, 720])('takes a turn of %i° in one frame the long way (glTF-Blender-IO 1908)', async (turn) => {
    const fields = { type: 'once', frameCount: 2, duration: 33 };
    const sequence = keyedSequence(CLASSIC_RIG, [['body', 'rotate', 2, Curve.linear, { 0: 0, 1: turn }]], fields);
    expect(worstMiss(sequence, await exported(sequence))).toBeLessThan(5);
  });

  it.each(['once', 'cycle'])('holds a one-frame sequence of type %s (Tomb Editor 551)', async (type) => {
    const sequence = keyedSequence(CLASSIC_RIG, [['rightThigh', 'rotate', 0, Curve.smooth, { 0: 50 }]], {
      type,
      frameCount: 1,
    });
    expect(worstMiss(sequence, await exported(sequence))).toBeLessThan(0.01);
  });

  it('has every step key on its own frame, never a frame late', async () => {
    const counted = Object.fromEntries(range(30).map((frame) => [frame, frame]));
    const stepping = keyedSequence(CLASSIC_RIG, [['rightThigh', 'rotate', 0, Curve.step, counted]], {
      frameCount: 30,
      duration: 1000,
    });
    const sequence = {
      ...stepping,
      customChannels: [
        { name: 'gate', kind: 'float' },
        { name: 'state', kind: 'discrete' },
      ],
      tracks: [...stepping.tracks, trackOf(counted, Curve.step, 10_000), trackOf(counted, Curve.step)],
    };
    const played = await exported(sequence);
    expect([played.clip.rate, played.report.notes]).toEqual([30, [expect.stringContaining('step key')]]);
    expect(
      worstMiss(
        sequence,
        played,
        range(31).map((frame) => (frame * 1000) / 30),
      ),
    ).toBeLessThan(0.01);
    expect(range(30).map((frame) => played.clip.sampleFloats((frame + 0.5) / 30)[0])).toEqual(range(30));
    expect(range(30).map((frame) => played.clip.sampleDiscretes(frame / 30)[0])).toEqual(range(30));
  });

  it('holds events, markers and custom tracks, wrapped as the editor has them', async () => {
    const stride = strideSequence();
    const { clip } = await exported({
      ...stride,
      marks: [
        { kind: 'event', frame: 1, name: 'step', payload: -7 },
        { kind: 'marker', frame: 5, name: 'left' },
      ],
      customChannels: [
        { name: 'foot', kind: 'discrete' },
        { name: 'grip', kind: 'float' },
      ],
      tracks: [...stride.tracks, trackOf({ 2: 1, 6: 2 }, Curve.step), trackOf({ 0: 0, 4: 10_000 }, Curve.linear)],
    });
    expect(clip.events).toEqual([{ name: 'step', time: Math.fround(0.1), payload: -7 }]);
    expect(clip.markers).toMatchObject([{ name: 'left', time: 0.5 }]);
    expect([0, 0.2, 0.6].map((time) => clip.sampleDiscretes(time)[0])).toEqual([2, 1, 2]);
    expect([0.1, 0.4, 0.7].map((time) => clip.sampleFloats(time)[0])).toEqual(closeTo([0.25, 1, 0.25]));
  });

  it('keeps the travel at its speed as root motion, and plays in place', async () => {
    const sequence = strideSequence();
    const played = await exported(sequence, { rootMotion: true });
    expect([...played.clip.getRootMotion(0.3, 2)]).toEqual(closeTo([0, 0, 2.4, 0, 0, 0, 1]));
    expect(worstMiss(sequence, played)).toBeLessThan(5);
    expect(played.report.worstError).toBeLessThan(5);
    expect((await exported(sequence)).clip.rootMotion).toBeNull();
  });

  it("follows a sequence's own root-motion settings", async () => {
    const sequence = strideSequence({ rootMotion: { bone: 0, axes: [1, 2], turn: 1, reference: 'first' } });
    const { clip, pose } = await exported(sequence, { rootMotion: true });
    expect(clip.getRootMotion(0, 0.2)[1]).toBeCloseTo((40 * 1048) / 1024 ** 2, 5);
    expect(clip.getRootMotion(0, 0.4)[4]).toBeCloseTo(Math.sin((-8 * Math.PI) / 180), 3);
    expect(missAt(sequence, clip.restoreRootMotion(0.3, clip.sample(0.3, pose)), 300, true)).toBeLessThan(0.01);
  });

  it('can be a difference from rest or from its first frame, but not with root motion', async () => {
    const sequence = strideSequence();
    const fromRest = await exported(sequence, { additive: 'rest' });
    const layer = { pose: fromRest.clip.sample(0.3, fromRest.pose), weight: 1 };
    expect(missAt(sequence, addLayers([layer], new Pose(layer.pose.skeleton)), 300)).toBeLessThan(0.01);
    const fromFirst = await exported(sequence, { additive: 'first', compress: true });
    expect(fromFirst.clip.sample(0, fromFirst.pose).getLocal('rightThigh').rotation).toEqual(closeTo([0, 0, 0, 1]));
    expect(Math.max(fromRest.report.worstError, fromFirst.report.worstError)).toBeLessThan(6);
    await expect(exported(sequence, { additive: 'rest', rootMotion: true })).rejects.toThrow('Choose one or the other');
  });

  it('serves a rig of other axes, units and bone order', async () => {
    const sequence = oddSequence();
    expect(worstMiss(sequence, await exported(sequence))).toBeLessThan(5);
    expect((await exported(sequence, { rootMotion: true, compress: true })).report.worstError).toBeLessThan(6);
  });

  it.each([CLASSIC_RIG, ODD_RIG, { ...ODD_RIG, look: { kind: 'model' } }])(
    'comes back to the stage: $look.kind',
    (rig) => {
      const matrices = createMatrices(rig.bones.length);
      writeModelMatrices(rig, new Pose(rigSkeleton(rig).skeleton), matrices);
      exportSpace(rig).toStage(matrices);
      expect([...matrices]).toEqual([...restMatrices(rig)].map((value) => expect.closeTo(value, 6)));
    },
  );
});

describe.skipIf(lacksReferenceData())('the real files as clips', () => {
  it('land on their frames, and are within 5 mm of the smooth pose at any time', async () => {
    for (const sequence of referenceRotNames().map(referenceSequence)) {
      const played = await exported(sequence);
      const miss = worstMiss(sequence, played);
      expect(played.clip.rate).toBeGreaterThanOrEqual(30);
      expect((played.clip.sampleCount - 1) % intervalCount(sequence)).toBe(0);
      expect(miss, sequence.name).toBeLessThanOrEqual(played.report.worstError + 0.01);
      expect(played.report.worstError, sequence.name).toBeLessThan(5);
    }
  });
});
