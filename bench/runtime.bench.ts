// The runtime beside three.js's AnimationMixer plus updateMatrixWorld. Both play the same keys: 2 s at 30 Hz, with
// every bone turning and the root moving, stepped at 60 Hz. Each job's result is checked against the other's.

import { getHeapStatistics } from 'node:v8';
import { range } from '@manikin/shared/base/math/scalar';
import {
  addLayers,
  blendPoses,
  buildClip,
  type Clip,
  type ClipSource,
  Crowd,
  createMotion,
  Driver,
  type Keys,
  openClip,
  Pose,
} from '@manikin/shared/index';
import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import { AnimationClip, AnimationMixer, Bone, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import { branchingSkeleton, swayingSource } from '../testing/clipSources.ts';
import { builtGame, projectWithSet } from '../testing/steered.ts';
import { bundledKilobytes } from './bundle/size.ts';
import { bestTimes, percentile, report } from './measure.ts';

const STEP = 1 / 60;
const POSES_A_ROUND = 2000;
const ROUNDS = 60;

interface Character {
  advance(): void;
  /** The model-space position of its last bone. */
  tip(): ArrayLike<number>;
}

function threeClip({ skeleton, bones = [], duration }: ClipSource): AnimationClip {
  const columns = ({ times, values }: Keys): [number[], number[]] => [Array.from(times), Array.from(values)];
  const tracks = bones.flatMap(({ bone, translation, rotation }) => {
    const name = skeleton.names[skeleton.findBone(bone)];
    return [
      ...(translation ? [new VectorKeyframeTrack(`${name}.position`, ...columns(translation))] : []),
      ...(rotation ? [new QuaternionKeyframeTrack(`${name}.quaternion`, ...columns(rotation))] : []),
    ];
  });
  return new AnimationClip('sway', duration, tracks);
}

function threeCharacter({ skeleton }: ClipSource, clips: readonly AnimationClip[], start: number): Character {
  const bones = skeleton.names.map((name) => Object.assign(new Bone(), { name }));
  for (const [index, bone] of bones.entries()) {
    bone.position.fromArray(skeleton.getRest(index).translation);
    bones[skeleton.parents[index]]?.add(bone);
  }
  const mixer = new AnimationMixer(bones[0]);
  for (const clip of clips)
    mixer
      .clipAction(clip)
      .setEffectiveWeight(1 / clips.length)
      .play().time = start;
  return {
    advance: () => {
      mixer.update(STEP);
      bones[0].updateMatrixWorld();
    },
    tip: () => bones[bones.length - 1].matrixWorld.elements.slice(12, 15),
  };
}

function ourCharacter({ skeleton }: ClipSource, clips: readonly Clip[], start: number): Character {
  const pose = new Pose(skeleton);
  const cursors = clips.map((clip) => clip.createCursor());
  const layers = clips.map(() => ({ pose: clips.length > 1 ? new Pose(skeleton) : pose, weight: 1 / clips.length }));
  const clock = { time: start };
  return {
    advance: () => {
      clock.time += STEP;
      if (clock.time >= clips[0].duration) clock.time -= clips[0].duration;
      for (let layer = 0; layer < layers.length; layer++) cursors[layer].sample(clock.time, layers[layer].pose);
      if (layers.length > 1) blendPoses(layers, pose);
      pose.computeModel();
    },
    tip: () => pose.model.slice(-4, -1),
  };
}

function play(crowd: readonly Character[]): () => void {
  return () => {
    for (let frame = 0; frame < POSES_A_ROUND / crowd.length; frame++) for (const member of crowd) member.advance();
  };
}

async function compare(
  label: string,
  sources: readonly ClipSource[],
  crowdSize: number,
  target: number,
  packedTarget?: number,
): Promise<void> {
  const starts = range(crowdSize).map((member) => (member * 0.618) % 2);
  const ours = (compress: boolean): Character[] => {
    const clips = sources.map((source) => openClip(buildClip(source, { compress })));
    return starts.map((start) => ourCharacter(sources[0], clips, start));
  };
  const threeClips = sources.map(threeClip);
  const theirs = starts.map((start) => threeCharacter(sources[0], threeClips, start));
  const [plain, packed] = [ours(false), ours(true)];
  const best = await bestTimes({ three: play(theirs), plain: play(plain), packed: play(packed) }, ROUNDS);
  for (const [member] of [plain, packed]) {
    const gap = Math.hypot(...range(3).map((axis) => member.tip()[axis] - theirs[0].tip()[axis]));
    if (!(gap < 0.002)) throw new Error(`${label}: the two players differ by ${gap} m.`);
  }
  report(`${label}: three.js`, (best.three * 1000) / POSES_A_ROUND, 'µs/pose');
  report(`${label}: ours`, (best.plain * 1000) / POSES_A_ROUND, 'µs/pose');
  report(`${label}: speed over three.js`, best.three / best.plain, '×', { atLeast: target });
  report(
    `${label}: the same, compressed`,
    best.three / best.packed,
    '×',
    packedTarget ? { atLeast: packedTarget } : undefined,
  );
}

for (const boneCount of [20, 66]) {
  const skeleton = branchingSkeleton(boneCount);
  const [walk, run] = [0, 1].map((seed) => swayingSource(skeleton, { seed }));
  await compare(`${boneCount} bones, sample and model`, [walk], 1, 12, 10);
  await compare(`${boneCount} bones, two-layer blend`, [walk, run], 1, 12);
  await compare(`${boneCount} bones, crowd of 1,000`, [walk], 1000, 30);
}

const skeleton = branchingSkeleton(66);
const source = swayingSource(skeleton);
const [pose, change, motion] = [new Pose(skeleton), new Pose(skeleton), createMotion()];
const compressed = openClip(
  buildClip(
    { ...source, rootMotion: { bone: 0, axes: [0, 2], turn: 1 }, events: [{ name: 'step', time: 1 }] },
    { compress: true },
  ),
);
const cursor = compressed.createCursor();
const sweep = (player: Pick<Clip, 'sample'>) => () => {
  for (let frame = 0; frame < POSES_A_ROUND; frame++) player.sample((frame % 120) * STEP, pose);
};
const decoding = await bestTimes({ random: sweep(compressed), cursor: sweep(cursor) }, ROUNDS);
report('66 bones, compressed: cursor speed over random access', decoding.random / decoding.cursor, '×', { atLeast: 1 });

const additive = openClip(buildClip({ ...source, additive: 'first' }));
const [base, extra] = [[{ pose, weight: 0.5 }], [{ pose: change, weight: 0.5 }]];
const ignore = (): void => {};
// V8 boxes a fraction that a caller computes and passes. These are boxed already, so only the runtime's work counts.
const times = Object.freeze(range(120).map((frame) => frame * STEP));
const everyCall = (time: number): void => {
  blendPoses(base, cursor.sample(time, pose));
  additive.sample(time, change);
  compressed.restoreRootMotion(time, addLayers(extra, pose)).computeModel();
  compressed.getRootMotion(time, 2.5, motion);
  compressed.forEachEvent(time, STEP, ignore);
};
const allocated = range(200).map(() => {
  const before = getHeapStatistics().used_heap_size;
  for (let lap = 0; lap < 10; lap++) times.forEach(everyCall);
  return (getHeapStatistics().used_heap_size - before) / (10 * times.length);
});
report('Allocated by a frame of every playback call', percentile(allocated, 0.5), 'bytes', { atMost: 1 });

const game = await builtGame(projectWithSet(HUMAN_RIG), { rootMotion: true });
const drivers = range(1000).map(() => new Driver(game.graph));
const { names } = game.skeleton;
const steered = new Crowd(game.clips, drivers, { joints: names, inverseBinds: new Float32Array(16 * names.length) });
for (const [index, driver] of drivers.entries()) {
  driver.setParameter('forward', 0.5 + (index % 30) / 10);
  driver.setParameter('turn', (index % 7) / 6 - 0.5);
}
for (let frame = 0; frame < 60; frame++) steered.update(STEP);
const { frame } = await bestTimes({ frame: () => void steered.update(STEP) }, ROUNDS);
report(`1,000 steered characters of ${names.length} bones, with feet held and skinned`, frame, 'ms', { atMost: 8 });

report('A game that plays clips and a graph, gzipped', await bundledKilobytes('game.ts'), 'KB', { atMost: 40 });
