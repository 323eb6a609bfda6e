import { range } from '../../base/math/scalar.ts';
import { formatCount } from '../../base/text.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { boneLabel, jointOf } from '../../model/rig/structure.ts';
import { describeTravel } from '../../model/sequence/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { STANCE_HEIGHT } from '../feet/contacts.ts';
import { betterTravel } from '../feet/fitSpeed.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import { runsOf, type Span } from '../feet/runs.ts';
import { measureSlip, SINK_TARGET, SLIP_TARGET } from '../feet/slip.ts';
import { solePaths } from '../feet/solePaths.ts';
import type { Problem } from './problem.ts';

/** A loop's speed may be this share off its stride's before it is the speed that gets the blame. */
const SPEED_TOLERANCE = 0.15;
/** How far below the floor a person's knee, elbow or wrist may be, in metres. */
const JOINT_DEPTH = 0.02;
/** Joints other than the feet are looked at on at most this many frames. */
const MOST_POSES = 250;

function millimetres(value: number): string {
  return `${formatCount(Math.round(value))} mm`;
}

function lowestOf([first, last]: Span, height: (index: number) => number): number {
  let lowest = first;
  for (let index = first; index <= last; index++) if (height(index) < height(lowest)) lowest = index;
  return lowest;
}

function slipProblems(sequence: Sequence): Problem[] {
  const { rig } = sequence;
  const slipping = measureSlip(sequence).stances.filter(({ slip }) => slip >= SLIP_TARGET);
  const stride = slipping.length > 0 ? betterTravel(sequence, SPEED_TOLERANCE) : null;
  if (stride !== null) {
    const [{ limb, slipFrame }] = slipping;
    const message = `The feet slide: they stride at ${describeTravel(stride)}, but the speed is ${describeTravel(sequence)}.`;
    return [{ kind: 'speed', message, frame: slipFrame, bone: rig.limbs[limb].end, remedy: 'fitSpeed' }];
  }
  return slipping.map(({ limb, slip, slipFrame }) => {
    const bone = rig.limbs[limb].end;
    const message = `${boneLabel(rig, bone)} slides ${millimetres(slip)} while planted.`;
    return { kind: 'slip', message, frame: slipFrame, bone, remedy: 'lockFeet' };
  });
}

function sinkingSoles(sequence: Sequence): Problem[] {
  const { rig, frameCount } = sequence;
  return solePaths(sequence).flatMap((path, index) => {
    const bone = legsOf(rig)[index].end;
    const height = (sample: number): number => 1000 * path.height(sample);
    // One problem a stance, however often the foot bobs up in it.
    return runsOf(
      path.steps + Number(!loops(sequence)),
      (sample) => path.height(sample) < STANCE_HEIGHT,
      loops(sequence),
    )
      .map((span) => lowestOf(span, height))
      .filter((sample) => -height(sample) >= SINK_TARGET)
      .map((sample): Problem => {
        const message = `${boneLabel(rig, bone)} goes ${millimetres(-height(sample))} through the floor.`;
        const frame = Math.round(sample / path.samplesPerFrame) % frameCount;
        return { kind: 'floor', message, frame, bone, remedy: 'lockFeet' };
      });
  });
}

/** The deepest that each limb's knee, elbow or wrist goes. */
function sinkingJoints(sequence: Sequence): Problem[] {
  const { rig, frameCount } = sequence;
  const every = Math.ceil(frameCount / MOST_POSES);
  const poser = new Poser(rig);
  const deepest = rig.limbs.map(() => ({ height: -JOINT_DEPTH * sizeOf(rig), frame: -1, bone: -1 }));
  for (const frame of range(Math.ceil(frameCount / every)).map((index) => index * every)) {
    poser.load(sampleFrame(sequence, frame));
    for (const [index, { kind, bones, end }] of rig.limbs.entries()) {
      for (const bone of kind === 'arm' ? [...bones.slice(1), end] : kind === 'leg' ? bones.slice(1, 2) : []) {
        const height = poser.origin(bone)[1];
        if (height < deepest[index].height) deepest[index] = { height, frame, bone };
      }
    }
  }
  return deepest
    .filter(({ frame }) => frame >= 0)
    .map(({ height, frame, bone }) => {
      const message = `${boneLabel(rig, bone)} goes ${millimetres(-1000 * height)} through the floor.`;
      return { kind: 'floor', message, frame, bone: jointOf(rig, bone) };
    });
}

/** A rig without legs has no floor to speak of. */
export function footProblems(sequence: Sequence): Problem[] {
  if (legsOf(sequence.rig).length === 0) return [];
  return [...slipProblems(sequence), ...sinkingSoles(sequence), ...sinkingJoints(sequence)];
}
