import { fromAxisAngle, headingOf, rotate } from '../../base/math/quaternion.ts';
import { range, spreadFrames, wrap } from '../../base/math/scalar.ts';
import { subtract, UP } from '../../base/math/vector.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { bonesToEnd } from '../../model/rig/limb.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import type { FrameSpan } from './trim.ts';

/** In ms. */
const CYCLE = { shortest: 250, longest: 5000 };
/** In ms: poses this far before and after a frame count too, so that the two ends also move alike. */
const LOOK_AROUND = 70;
/** Frames are skipped so that no cycle is tried at more lengths than this. */
const MAX_LENGTHS = 300;

/** The main joints' places, whichever way the figure faces and wherever it stands. Without limbs, the channels. */
function poseFeatures(poser: Poser): Float32Array {
  const { rig } = poser;
  if (rig.limbs.length === 0) return Float32Array.from(poser.values);
  const { pelvis } = rolesOf(rig);
  const [x, , z] = poser.origin(pelvis);
  const faceForward = fromAxisAngle(UP, -headingOf(turnFromRest(poser, pelvis)));
  const bones = rig.limbs.flatMap(bonesToEnd);
  return Float32Array.from(bones.flatMap((bone) => rotate(faceForward, subtract(poser.origin(bone), [x, 0, z]))));
}

function gapBetween(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] - b[index]) ** 2;
  return Math.sqrt(sum);
}

/** A seam that is this many times a loop's widest other step is a jump, and this share of its neighbour's a hold. */
const SEAM = { jump: 2, hold: 0.1 };

/** All of a sequence's frames. A loop's go on to the first again, unless its seam jumps or repeats a frame. */
export function wholeTake(sequence: Sequence): FrameSpan {
  const { rig, frameCount } = sequence;
  if (!loops(sequence)) return { start: 0, end: frameCount - 1 };
  const poser = new Poser(rig);
  const bones = rig.limbs.flatMap(bonesToEnd);
  const poses = range(frameCount).map((frame) => {
    poser.load(sampleFrame(sequence, frame));
    return Float32Array.from(bones.length > 0 ? bones.flatMap((bone) => poser.origin(bone)) : poser.values);
  });
  const [seam, ...steps] = poses.map((pose, frame) => gapBetween(pose, poses[wrap(frame - 1, frameCount)]));
  const widest = steps.reduce((most, step) => Math.max(most, step), 0);
  const closes = seam <= SEAM.jump * widest && seam >= SEAM.hold * (steps.at(-1) ?? 0);
  return { start: 0, end: closes ? frameCount : frameCount - 1 };
}

/**
 * The stretch of `within` that loops best: its ends are most alike, for how much happens between them. Of stretches that
 * loop equally well, the shortest, so that a walk gives one stride. `within` itself if nothing in it repeats,
 * or it is a whole loop.
 */
export function bestCycle(sequence: Sequence, within: FrameSpan = wholeTake(sequence)): FrameSpan {
  if (loops(sequence) && within.start === 0 && within.end === sequence.frameCount) return within;
  const frameTime = sequence.duration / sequence.frameCount;
  const span = within.end - within.start;
  const stride = Math.ceil(Math.min(CYCLE.longest / frameTime, span) / MAX_LENGTHS) || 1;
  const frames = spreadFrames(span, Math.floor(span / stride) + 1).map((frame) => within.start + frame);
  const poser = new Poser(sequence.rig);
  const poses = frames.map((frame) => poseFeatures(poser.load(sampleFrame(sequence, frame))));
  const times = frames.map((frame) => frameToTime(sequence, frame));
  const around = Math.max(Math.round(LOOK_AROUND / frameTime / stride), 1);

  let best = { span: within, score: Infinity };
  for (const first of range(frames.length)) {
    let farthest = 0;
    for (let last = first + 1; last < frames.length && times[last] - times[first] <= CYCLE.longest; last++) {
      const gap = gapBetween(poses[first], poses[last]);
      farthest = Math.max(farthest, gap);
      const duration = times[last] - times[first];
      if (duration < CYCLE.shortest || gap >= 0.6 * farthest) continue;
      const gaps = [-around, around]
        .filter((shift) => poses[first + shift] && poses[last + shift])
        .map((shift) => gapBetween(poses[first + shift], poses[last + shift]));
      const seam = gaps.reduce((sum, each) => sum + each, gap) / (gaps.length + 1);
      const score = (seam / farthest + 0.03) * Math.sqrt(duration);
      if (score < best.score) best = { span: { start: frames[first], end: frames[last] }, score };
    }
  }
  return best.span;
}
