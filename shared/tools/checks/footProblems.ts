import { boneLabel } from '../../model/rig/structure.ts';
import { describeTravel } from '../../model/sequence/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { STANCE_HEIGHT } from '../feet/contacts.ts';
import { betterTravel } from '../feet/fitSpeed.ts';
import { legsOf } from '../feet/legs.ts';
import { runsOf, type Span } from '../feet/runs.ts';
import { measureSlip, SINK_TARGET, SLIP_TARGET } from '../feet/slip.ts';
import { solePaths } from '../feet/solePaths.ts';
import { inMillimetres, type Problem } from './problem.ts';

/** A loop's speed may be this share off its stride's before it is the speed that gets the blame. */
const SPEED_TOLERANCE = 0.15;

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
    const message = `${boneLabel(rig, bone)} slides ${inMillimetres(slip / 1000)} while planted.`;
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
        const message = `${boneLabel(rig, bone)} goes ${inMillimetres(-path.height(sample))} through the floor.`;
        const frame = Math.round(sample / path.samplesPerFrame) % frameCount;
        return { kind: 'floor', message, frame, bone, remedy: 'lockFeet' };
      });
  });
}

export function footProblems(sequence: Sequence): Problem[] {
  return [...slipProblems(sequence), ...sinkingSoles(sequence)];
}
