import { describe, expect, test } from 'vitest';
import { walkSample } from '../../../testing/classic/walk.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { releasedSequence } from '../../../testing/releasedSequences.ts';
import { COUNTS_PER_DEGREE, clamp } from '../../base/math/scalar.ts';
import { applyEdit } from '../../edit/project.ts';
import { resample } from '../../edit/resample.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { skinOf } from '../../formats/gltf/skin.ts';
import { figureBone } from '../../model/rig/figure.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { periodOf } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { withHolds, withLayers } from '../../model/sequence/trackLayout.ts';
import { findPops } from './pops.ts';
import { findProblems } from './problems.ts';
import { REMEDIES } from './remedies.ts';

const walk = { ...walkSample(), type: 'cycle', link: null };
const ARM_SWING = 5;
const LEAN = 2;

/** Adds so many degrees at each frame to some channels. */
const plus = (sequence, channels, degrees) =>
  mapTracks(sequence, (track, channel) =>
    channels.includes(channel)
      ? denseTrack(
          sequence.frameCount,
          (frame) => valueAt(track, frame, periodOf(sequence)) + COUNTS_PER_DEGREE * degrees(frame),
        )
      : track,
  );
const turning = ({ rig }) => rig.bones.flatMap((_, bone) => channelsOfKind(rig, bone, 'rotate'));
const problemsOf = (sequence) => findProblems(sequence, skinOf(sequence.rig));
const cured = (sequence, problem) =>
  applyEdit(sequence, (each) => REMEDIES[problem.remedy].apply(each, problem, skinOf(each.rig)));

test.each([36, 120, 600])(
  'on %i frames, an arm that moves 18° in 10 ms pops, and one that takes 200 ms does not',
  (frames) => {
    const take = { ...resample(walk, frames), type: 'once' };
    const moving = (time) =>
      plus(take, [ARM_SWING], (frame) => 18 * clamp((frameToTime(take, frame) - 500) / time, 0, 1));
    const found = findPops(moving(10));
    expect(found).toMatchObject([{ kind: 'pop', bone: figureBone('rightUpperArm'), remedy: 'easeJump' }]);
    expect(Math.abs(frameToTime(take, found[0].frame) - 510)).toBeLessThan(35);
    expect(findPops(cured(moving(10), found[0]))).toEqual([]);
    expect(findPops(moving(200))).toEqual([]);
  },
);

test.each([
  ['its lean', [LEAN], 0],
  ['its lean', [LEAN], walk.frameCount - 1],
  ['every joint', turning(walk), 0],
])('a twitch of 3° in %s at the seam is one pop', (_, channels, frame) => {
  const twitching = plus(walk, channels, (at) => (at === frame ? 3 : 0));
  const found = findPops(twitching);
  expect(found).toMatchObject([{ kind: 'pop', frame, message: expect.stringContaining('whole body twitches 3°') }]);
  expect(findPops(cured(twitching, found[0]))).toEqual([]);
});

test('a pop on a layer counts while the layer is heard, and is mended there', () => {
  const tracks = [];
  tracks[ARM_SWING] = denseTrack(walk.frameCount, (frame) => (frame === 9 ? 20 * COUNTS_PER_DEGREE : 0));
  const layered = (muted) =>
    withLayers(walk, [{ item: { name: 'Layer', mode: 'add', mask: null, muted, solo: false }, tracks }]);
  const found = findPops(layered(false));
  expect(found).toMatchObject([{ frame: 9, remedy: 'smoothPop' }]);
  expect(findPops(layered(true))).toEqual([]);
  const mended = cured(layered(false), found[0]);
  expect([findPops(mended), mended.tracks[ARM_SWING]]).toEqual([[], walk.tracks[ARM_SWING]]);
});

test('a hold with no ease pops, though no key does', () => {
  const held = (ease) => {
    const anchor = { position: [-0.3, 0.2, 0.35], rotation: [0, 0, 0, 1] };
    const target = { kind: 'bone', bone: figureBone('pelvis') };
    const frames = { start: 14, end: 24, anchorFrame: 14, easeIn: ease, easeOut: ease };
    const item = { limb: 0, joint: 'end', target, anchor, lift: 0, ...frames };
    return withHolds(walk, [{ item, tracks: [] }]);
  };
  expect(findPops(held(0))).toMatchObject([
    { frame: 14, message: expect.stringContaining('A hold') },
    { message: expect.stringContaining('A hold') },
  ]);
  expect(findPops(held(12))).toEqual([]);
});

describe.skipIf(lacksReferenceData())('real motion', () => {
  test("the released Walk's knees snap and its hands go through its thighs, and the remedies cure both", () => {
    let sequence = releasedSequence('Walk');
    expect(problemsOf(sequence).map(({ remedy }) => remedy)).toEqual([
      'softenKnees',
      'clearArm',
      'softenKnees',
      'clearArm',
    ]);
    for (const remedy of ['clearArm', 'softenKnees']) {
      sequence = cured(
        sequence,
        problemsOf(sequence).find((problem) => problem.remedy === remedy),
      );
    }
    expect(problemsOf(sequence)).toEqual([]);
    expect(sequence.link).toMatchObject({ arm: true, leg: true });
  });

  test.each(['Strafe', 'Turn90'])('%s hovers, and once it is set down its feet are seen to slide', (name) => {
    const sequence = releasedSequence(name);
    const hover = problemsOf(sequence).find(({ kind }) => kind === 'hover');
    const kinds = problemsOf(cured(sequence, hover)).map(({ kind }) => kind);
    expect(kinds).not.toContain('hover');
    expect(kinds.some((kind) => kind === 'slip' || kind === 'speed')).toBe(true);
  });

  test.each(['Run', 'Walk_Loop', 'MocapLock'])('a twitch of 3° at the seam of %s is found', (name) => {
    const sequence = { ...releasedSequence(name), type: 'cycle', link: null };
    const pelvis = sequence.rig.bones.findIndex((bone) => bone.name === 'pelvis');
    for (const channels of [turning(sequence), channelsOfKind(sequence.rig, pelvis, 'rotate').slice(0, 1)]) {
      expect(findPops(plus(sequence, channels, (frame) => (frame === 0 ? 3 : 0)))).toMatchObject([{ frame: 0 }]);
    }
  });

  test.each([
    ['rigs/library/AnimationLibrary_Godot_Standard.gltf', /Walk|Jog|Crouch|^Idle_Loop/],
    ...['xia_walk', 'pymo_walk', 'bandai_run', 'bandai_walk_back', 'bandai_walk_left'].map((name) => [
      `mocap/${name}.bvh`,
      /./,
    ]),
  ])('%s has no false pops', async (path, names) => {
    const sequences = (await referenceImport(path)).sequences.filter(({ name }) => names.test(name));
    expect(sequences.length).toBeGreaterThan(0);
    for (const sequence of sequences) {
      expect(findProblems(sequence).filter(({ kind }) => kind === 'pop' || kind === 'seam')).toEqual([]);
    }
  });
});
