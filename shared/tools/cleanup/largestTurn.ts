import { angleBetween } from '../../base/math/quaternion.ts';
import { spreadFrames } from '../../base/math/scalar.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { channelsByBone } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';

const MAX_FRAMES = 600;

/** The most that an edit turns any joint, and which. The bone is −1 if none turns. A long sequence is only sampled. */
export function largestTurn(before: Sequence, after: Sequence): { degrees: number; bone: number } {
  const { rig, frameCount } = before;
  let largest = { degrees: 0, bone: -1 };
  for (const frame of spreadFrames(frameCount - 1, MAX_FRAMES)) {
    const [from, to] = [before, after].map((each) => sampleLayers(each, frame));
    for (const [bone, channels] of channelsByBone(rig).entries()) {
      if (channels.every((channel) => from[channel] === to[channel])) continue;
      const radians = angleBetween(localTransform(rig, bone, from).rotation, localTransform(rig, bone, to).rotation);
      if ((radians * 180) / Math.PI > largest.degrees) largest = { degrees: (radians * 180) / Math.PI, bone };
    }
  }
  return largest;
}
