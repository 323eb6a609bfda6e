import { InputError } from '../../base/errors.ts';
import { COUNTS_PER_DEGREE, range, smoothStep, spreadFrames } from '../../base/math/scalar.ts';
import { finish } from '../../base/steps.ts';
import { correctionBy, withCorrection } from '../../edit/correction.ts';
import { timeOfFrame } from '../../evaluate/holdTimes.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { reachFor } from '../../evaluate/kinematics/inverse.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { endPoint } from '../../model/rig/limb.ts';
import type { Skin } from '../../model/rig/skin.ts';
import { boneLabel, channelsOfKind, limbOf } from '../../model/rig/structure.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import type { Span } from '../feet/runs.ts';
import { kneeProblems, MAX_HAND_DEPTH } from './bodyProblems.ts';
import { handDepth, type Posture, Postures, postureOf } from './postures.ts';
import type { Problem } from './problem.ts';
import { SampledMotion } from './sampledMotion.ts';

// Each of these puts its change on a layer.

/** In ms: how long a change takes to come and to go. */
const EASE_TIME = 300;
/** In ms. A loop no longer than this is changed all through, which shows less than a change that comes and goes. */
const MAX_EVEN_LOOP = 2500;
/** In metres: where a figure that is set on the floor has its lowest point. */
const RESTING_HEIGHT = 0.001;
/** The swings of an arm that are tried, in degrees, and the drops of the hips, in metres for a person. */
const ARM_SWINGS = [2, 4, 6, 8, 11, 14, 18, 23, 30];
const HIP_DROPS = [0.012, 0.025, 0.04, 0.06];
const MAX_TRIED_POSES = 48;

/** The ms from a frame to the nearest of a span's. */
function timeFrom(sequence: Sequence, [first, last]: Span, frame: number): number {
  const [start, end, time] = [first, last, frame].map((each) => timeOfFrame(sequence, each));
  const laps = loops(sequence) ? [-1, 0, 1] : [0];
  return Math.min(
    ...laps.map((lap) => Math.max(start - time - lap * sequence.duration, time + lap * sequence.duration - end, 0)),
  );
}

function isEven(sequence: Sequence): boolean {
  return loops(sequence) && sequence.duration <= MAX_EVEN_LOOP;
}

/** Changes the poses of a span, by a share that eases in before it and out after it. */
function changedAround(
  sequence: Sequence,
  name: string,
  span: Span,
  change: (poser: Poser, share: number) => void,
): Sequence {
  const poser = new Poser(sequence.rig);
  const correction = correctionBy(sequence, (frame) => {
    const share = isEven(sequence) ? 1 : 1 - smoothStep(timeFrom(sequence, span, frame) / EASE_TIME);
    if (share === 0) return null;
    const before = sampleLayers(sequence, frame);
    change(poser.load(before), share);
    return [before, poser.values];
  });
  return withCorrection(sequence, name, correction);
}

/** Moves the body straight up by what `rise` gives for each posture of a span. */
function lifted(sequence: Sequence, skin: Skin, span: Span, rise: (posture: Posture) => number): Sequence {
  const { rig } = sequence;
  const poser = new Poser(rig);
  const correction = correctionBy(sequence, (frame) => {
    if (timeFrom(sequence, span, frame) > 0) return null;
    const before = sampleLayers(sequence, frame);
    poser
      .load(before)
      .move(rig.body, [0, rise(postureOf(rig, skin, poseMatrices(rig, sampleFrame(sequence, frame)))), 0]);
    return [before, poser.values];
  });
  const result = withCorrection(sequence, 'Floor', correction);
  if (result === sequence) throw new InputError(`"${rig.name}" has no body that can move up and down.`);
  return result;
}

function posturesOf(sequence: Sequence, skin: Skin): Postures {
  return finish(Postures.of(finish(SampledMotion.of(sequence)), skin));
}

/** A figure that never touches comes down as a whole, which keeps a run's flight. Otherwise each pose is set down. */
export function lowerToFloor(sequence: Sequence, { frames = [0, 0] }: Problem, skin: Skin): Sequence {
  const postures = posturesOf(sequence, skin);
  const least = postures.at(postures.worst([0, postures.count - 1], ({ lowest }) => -lowest)).lowest;
  if (least > 4 * RESTING_HEIGHT) return lifted(sequence, skin, [0, sequence.frameCount], () => RESTING_HEIGHT - least);
  return lifted(sequence, skin, frames, ({ lowest }) => Math.min(0, RESTING_HEIGHT - lowest));
}

export function raiseFromFloor(sequence: Sequence, { frames = [0, 0] }: Problem, skin: Skin): Sequence {
  return lifted(sequence, skin, frames, (posture) => Math.max(0, -posture.skin.amount));
}

/** Swings the arm at the shoulder, by as little as takes the hand out of the body. */
export function clearArm(sequence: Sequence, { bone, frames = [0, 0] }: Problem, skin: Skin): Sequence {
  const { rig, frameCount } = sequence;
  const arm = limbOf(rig, bone);
  if (!arm) return sequence;
  const [first, last] = isEven(sequence) ? [0, frameCount] : frames;
  const poses = spreadFrames(2 * (last - first), MAX_TRIED_POSES).map((half) =>
    sampleFrame(sequence, first + half / 2),
  );
  const allowed = (MAX_HAND_DEPTH * sizeOf(rig)) / 4;
  const depthOf = (pose: Float64Array): number => handDepth(rig, skin, arm, poseMatrices(rig, pose)).amount;
  const worstFirst = poses.map((pose) => ({ pose, depth: depthOf(pose) })).sort((a, b) => b.depth - a.depth);
  const swings = ARM_SWINGS.flatMap((degrees) =>
    channelsOfKind(rig, arm.bones[0], 'rotate').flatMap((channel) =>
      [1, -1].map((sign) => ({ channel, counts: sign * degrees * COUNTS_PER_DEGREE })),
    ),
  );
  const swing = swings.find(({ channel, counts }) =>
    worstFirst.every(({ pose }) => depthOf(pose.with(channel, pose[channel] + counts)) < allowed),
  );
  const cleared =
    swing &&
    changedAround(sequence, 'Arm clearance', frames, (poser, share) =>
      poser.set(swing.channel, poser.values[swing.channel] + share * swing.counts),
    );
  const worst = first + (last - first) / 2;
  const isHeld = cleared && depthOf(sampleFrame(cleared, worst)) >= MAX_HAND_DEPTH * sizeOf(rig);
  if (cleared && !isHeld) return cleared;
  throw new InputError(
    `No swing at the shoulder takes ${boneLabel(rig, bone)} out of the body. Pose the arm, or move the hold that it is on.`,
  );
}

/** Lowers the hips over feet that stay where they are, so that the knees keep away from straight. */
export function softenKnees(sequence: Sequence, { bone, frame, frames = [0, 0] }: Problem, skin: Skin): Sequence {
  const { rig } = sequence;
  const legs = legsOf(rig);
  for (const drop of HIP_DROPS) {
    const lowered = changedAround(sequence, 'Soft knees', frames, (poser, share) => {
      const goals = legs.map((leg) => ({ position: poser.point(endPoint(leg)), rotation: poser.rotation(leg.end) }));
      poser.move(rig.body, [0, -share * drop * sizeOf(rig), 0]);
      for (const index of range(legs.length)) reachFor(poser, legs[index], { ...goals[index], keepsBend: true });
    });
    const remains = kneeProblems(posturesOf(lowered, skin)).some(
      (left) => left.bone === bone && timeFrom(sequence, [frame, frame], left.frame) < EASE_TIME,
    );
    if (!remains) return lowered;
  }
  throw new InputError(
    `Lowering the hips does not calm ${boneLabel(rig, bone)}. Lift the heel earlier, or shorten the stride.`,
  );
}
