import { range } from '../../base/math/scalar.ts';
import { length, mean, scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { humanoidOf } from './humanoid.ts';
import { transferTrunk } from './transfer.ts';

// The classic figure's body only rises and falls. Its travel goes into the path, and its legs take up the rest.

/** In ms: about one stride. Movement that is quicker than this is sway, and slower movement is travel. */
const SWAY_TIME = 1200;
/** As a share of the leg. More would pull a dancer's legs out of their pose. */
const MOST_SWAY = 0.1;

export function travels(rig: Rig): boolean {
  return channelsOfKind(rig, rig.body, 'move').length === 3;
}

/** For each frame, how far the hips of a rig that cannot travel fall short of the source's sway. */
export function swaysOf(sequence: Sequence, rig: Rig): Vec3[] {
  const [source, target] = [new Poser(sequence.rig), new Poser(rig)];
  const last = sequence.frameCount - 1;
  const gaps = range(last + 1).map((frame) => transferTrunk(source.load(sampleFrame(sequence, frame)), target));
  const overall = mean(gaps);
  const reach = Math.round((SWAY_TIME / 2) * (sequence.frameCount / (sequence.duration || 1)));
  const most = MOST_SWAY * humanoidOf(rig).legLength;
  return gaps.map((gap, frame) => {
    const around = Math.min(reach, frame, last - frame);
    const sway = subtract(gap, loops(sequence) ? overall : mean(gaps.slice(frame - around, frame + around + 1)));
    return scale(sway, Math.min(most / length(sway), 1));
  });
}
