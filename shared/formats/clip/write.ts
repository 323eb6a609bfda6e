import { premultiply } from '../../base/math/matrix.ts';
import { rounded } from '../../base/math/scalar.ts';
import { buildClip } from '../../builder/buildClip.ts';
import { stageMatrix } from '../../evaluate/kinematics/forward.ts';
import type { ExportSettings } from '../../model/project/exportSettings.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { addLayers } from '../../runtime/clip/additive.ts';
import { openClip } from '../../runtime/clip/openClip.ts';
import { Pose } from '../../runtime/clip/pose.ts';
import { ALLOWED_ERROR, errorMeter, PART_RADIUS, type Player, worstError } from '../export/accuracy.ts';
import type { SequenceFile } from '../export/report.ts';
import {
  automaticGrid,
  checkGrid,
  gridAtRate,
  intervalsOnFrames,
  measuredRanges,
  rampIntervals,
  type SampleGrid,
} from '../export/sampleGrid.ts';
import { type SourceMotion, sourceMotion } from '../export/sourceMotion.ts';
import { exportSpace } from '../export/space.ts';
import { clipSource, rigSkeleton, rootMotionSource, writeModelMatrices } from './source.ts';

/** In metres: how far compression may move a point within a part's radius of a joint. */
const COMPRESSION_TOLERANCE = 0.001;

export type ClipSettings = Pick<ExportSettings, 'rate' | 'compress' | 'rootMotion' | 'inPlace' | 'additive'>;

/** Plays built bytes through the runtime, with their root motion or their additive basis put back, in export space. */
export function clipPlayer(motion: SourceMotion, bytes: Uint8Array): Player {
  const { rig, name } = motion.sequence;
  const { skeleton, order } = rigSkeleton(rig);
  const clip = openClip(bytes, name);
  const [sampled, basis, sum] = [new Pose(skeleton), new Pose(skeleton), new Pose(skeleton)];
  if (clip.additive === 'first')
    for (const [bone, built] of order.entries()) basis.setLocal(built, motion.local(bone, 0));
  return (time, out) => {
    clip.sample(time / 1000, sampled);
    const pose =
      clip.additive === 'none'
        ? clip.restoreRootMotion(time / 1000, sampled)
        : addLayers([{ pose: sampled, weight: 1 }], sum.copyFrom(basis));
    writeModelMatrices(rig, pose, out);
  };
}

function gridNotes(sequence: Sequence, grid: SampleGrid, isAutomatic: boolean, misses: boolean): string[] {
  const notes: string[] = [];
  if (rampIntervals(sequence, grid).size > 0) {
    const ramp = rounded(1000 / grid.rate, 1);
    notes.push(`A clip ramps into each step key over one sample (${ramp} ms), which the error leaves out.`);
  }
  if (isAutomatic && intervalsOnFrames(sequence) === null) notes.push('No rate lands on all of its uneven frames.');
  if (misses) {
    const remedy = isAutomatic ? 'It moves too fast for any rate.' : 'A higher or automatic rate follows more closely.';
    notes.push(`It strays by more than ${ALLOWED_ERROR} mm. ${remedy}`);
  }
  return notes;
}

/** A sequence as a `.clip` for `rigSkeleton(sequence.rig)`. Compression does not change the rate that is chosen. */
export function writeClip(
  sequence: Sequence,
  { rate, compress, rootMotion, inPlace, additive }: ClipSettings,
  onProgress: (fraction: number) => void,
): SequenceFile {
  const motion = sourceMotion(sequence, { format: 'clip', rootMotion, inPlace });
  const grid = rate === null ? automaticGrid(motion) : gridAtRate(sequence, rate);
  checkGrid(sequence, grid);
  const { metresPerUnit } = exportSpace(sequence.rig);
  const bytes = buildClip(
    {
      ...clipSource(motion, grid, (fraction) => onProgress(0.3 + 0.4 * fraction)),
      rootMotion: rootMotion ? rootMotionSource(motion, grid) : undefined,
      additive,
    },
    {
      compress: compress && { tolerance: COMPRESSION_TOLERANCE / metresPerUnit, distance: PART_RADIUS / metresPerUnit },
    },
  );
  const play = clipPlayer(motion, bytes);
  const onStage: Player = (time, out) => {
    play(time, out);
    for (const bone of sequence.rig.bones.keys()) premultiply(out, bone, stageMatrix(motion.skeleton.rig), 0);
  };
  const error = worstError(errorMeter(motion, onStage), measuredRanges(sequence, grid));
  const misses = error > ALLOWED_ERROR + (compress ? 1000 * COMPRESSION_TOLERANCE : 0);
  return {
    bytes,
    size: bytes.length,
    rate: grid.rate,
    worstError: error,
    notes: gridNotes(sequence, grid, rate === null, misses),
  };
}
