import { createMatrices } from '../../base/math/matrix.ts';
import { moveBetween, ORIGIN, type Placement } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { matricesOfPose, restPose } from '../../evaluate/runtimePose.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { Mix } from '../../runtime/controller/mix.ts';
import { blendingSpan, type DriverSpan } from '../../runtime/controller/span.ts';
import { plantedShare } from '../feet/slip.ts';
import { graphSequence, graphTransition } from './driverGraph.ts';
import type { NewTransition } from './edit.ts';
import { figureAt } from './figure.ts';
import { keyBlender, valuesAt } from './pose.ts';

/** Steps in which a blend is followed. */
const STEPS = 24;
/** Maximum number of a transition's exits that are measured, evenly spread. */
const MAX_EXITS = 12;

/** In mm, at the transition's worst exit. */
export interface TransitionQuality {
  /** The furthest that any joint is from itself in the other sequence, halfway through the blend. */
  readonly pop: number;
  /** The longest path that a planted sole makes over the ground during the blend. */
  readonly slip: number;
}

export type Ends = readonly [from: Sequence, to: Sequence];

/** The blend that a driver would play from one exit frame. Its samples index `ends`. */
export function blendOf(ends: Ends, transition: NewTransition, exit: number): DriverSpan {
  const [low, high] = [exit, transition.entry].map((frame, sequence) => ({ sequence, frame }));
  return blendingSpan(ends.map(graphSequence), low, high, graphTransition(transition));
}

/** The travel over a blend that has no movement of its own, from its first exit. */
export function coastedMove(ends: Ends, transition: NewTransition): Placement {
  return blendOf(ends, { ...transition, movement: null }, transition.exits[0]).travelAt(1);
}

/** How far a sole's lowest point goes over the ground while it is planted, given the sole's points at each step. */
export function soleSlip(steps: readonly (readonly Vec3[])[]): number {
  let slip = 0;
  for (let step = 1; step < steps.length; step++) {
    const [before, after] = [steps[step - 1], steps[step]];
    const heightOf = (point: number): number => before[point][1] + after[point][1];
    const lowest = before.reduce((best, _, point) => (heightOf(point) < heightOf(best) ? point : best), 0);
    const [from, to] = [before[lowest], after[lowest]];
    slip += plantedShare(from[1], to[1]) * Math.hypot(to[0] - from[0], to[2] - from[2]);
  }
  return slip;
}

const wholeBody = memoize((sequence: Sequence): Sequence => ({ ...sequence, parts: null }));

function popOf(ends: Ends, span: DriverSpan, coasting: DriverSpan): number {
  // What an authored movement adds to coasting is there to close the gap between the two poses.
  const places = [ORIGIN, moveBetween(coasting.travelAt(1), span.travelAt(1))];
  const [leaving, arriving] = span.samplesAt(0.5).map(({ sequence, time }) => {
    const { rig } = ends[sequence];
    return figureAt(rig, poseMatrices(rig, valuesAt(ends[sequence], time)), places[sequence]).joints;
  });
  return leaving.reduce((most, joint, bone) => Math.max(most, distance(joint, arriving[bone])), 0);
}

/** In metres, of the foot that slides furthest. */
export function slipOf(ends: Ends, span: DriverSpan): number {
  const [{ rig }] = ends;
  // The legs are measured even where the sequences leave them to another controller.
  const blender = keyBlender(ends.map(wholeBody));
  const [pose, matrices] = [restPose(rig), createMatrices(rig.bones.length)];
  const figures = range(STEPS + 1).map((step) => {
    blender.sample([{ mix: Mix.of(span.samplesAt(step / STEPS)), presence: 1 }], pose);
    return figureAt(rig, matricesOfPose(rig, pose, matrices), span.travelAt(step / STEPS));
  });
  return Math.max(0, ...figures[0].soles.map((_, leg) => soleSlip(figures.map(({ soles }) => soles[leg]))));
}

/** Plays a transition's blend as a driver would. */
export function measureTransition(from: Sequence, to: Sequence, transition: NewTransition): TransitionQuality {
  const ends = [from, to] as const;
  const stride = Math.ceil(transition.exits.length / MAX_EXITS);
  let [pop, slip] = [0, 0];
  for (const exit of transition.exits.filter((_, index) => index % stride === 0)) {
    const span = blendOf(ends, transition, exit);
    pop = Math.max(pop, 1000 * popOf(ends, span, blendOf(ends, { ...transition, movement: null }, exit)));
    slip = Math.max(slip, 1000 * slipOf(ends, span));
  }
  return { pop, slip };
}
