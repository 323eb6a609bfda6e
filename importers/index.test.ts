import { buildClip, InputError, openClip, openSkeleton, Pose } from '@manikin/shared/index';
import { expect, test } from 'vitest';
import { jsonBytes } from '../testing/madeUpCharacter.ts';
import { walkerOnHips } from '../testing/madeUpWalker.ts';
import { importClips } from './index.ts';

/** How far the pose itself goes over the clip, and how far its root motion does, which is in the armature's centimetres. */
async function travels(rootMotion) {
  const { skeletonBytes, clips } = await importClips(jsonBytes(walkerOnHips()), 'walker.gltf', { rootMotion });
  const [clip, pose] = [openClip(buildClip(clips[0].source)), new Pose(openSkeleton(skeletonBytes))];
  const [start, end] = [0, clip.duration - 0.001].map((time) => clip.sample(time, pose).computeModel().at(-2));
  return [end - start, Math.hypot(...clip.getRootMotion(0, clip.duration - 0.001).subarray(0, 3)) / 100];
}

test('travel is kept, extracted or removed, as chosen for the clip', async () => {
  const [kept, none] = await travels(undefined);
  expect(kept).toBeGreaterThan(0.5);
  expect(none).toBe(0);
  const [left, extracted] = await travels((name) => (name ? 'extract' : 'keep'));
  expect(left).toBeCloseTo(0, 1);
  expect(extracted).toBeCloseTo(kept, 1);
  expect(Math.hypot(...(await travels('remove')))).toBeCloseTo(0, 1);
});

test('a bad file or choice is an InputError', async () => {
  await expect(importClips(new Uint8Array(40), 'a.fbx')).rejects.toThrow(InputError);
  await expect(travels('yes')).rejects.toThrow('rootMotion must be');
});
