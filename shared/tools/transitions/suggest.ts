import { moved, ORIGIN, type Placement, straightAhead } from '../../base/math/placement.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import { add, distance, mix, scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import type { Project } from '../../model/project/project.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { sizeOf } from '../feet/legs.ts';
import { movementOf } from './driverGraph.ts';
import type { NewTransition } from './edit.ts';
import { type Figure, figureOf, movedFigure, undone } from './figure.ts';
import { blendOf, type Ends, measureTransition, slipOf, soleSlip, type TransitionQuality } from './measure.ts';

export interface Suggestion extends TransitionQuality {
  readonly transition: NewTransition;
}

/** Of a longer loop, so many frames are tried, evenly spread. */
const MOST_FRAMES = 48;
/** Steps in which a blend is estimated. */
const STEPS = 8;
/** In ms. A blend is lengthened from the shortest until joints need no more than CLOSING_SPEED to meet. */
const BLEND = { shortest: 250, longest: 800, step: 50 };
/** In m/s, for a person's joints on average. */
const CLOSING_SPEED = 0.7;
/** A cost is in metres of joints' mean distance. These weigh a difference of 1 m/s, and 1 m of slip, beside that. */
const WEIGHT = { velocity: 0.05, slip: 0.4 };
/** An exit is used if it costs only this much more than the best, or so little that nobody would notice. */
const TOLERANCE = { extra: 0.015, unnoticed: 0.045 };

/** A sequence over the length of a blend that begins or ends on one of its frames, as seen from its own footing. */
interface Passage {
  readonly frame: number;
  readonly footing: Placement;
  /** Halfway through, in metres and m/s. */
  readonly joints: readonly Vec3[];
  readonly velocities: readonly Vec3[];
  /** At each step. */
  readonly soles: readonly Figure['soles'][];
}

interface Pairing {
  readonly exit: Passage;
  readonly entry: Passage;
  /** The cost of the difference in pose and velocity. */
  readonly mismatch: number;
  /** That and the slip's. */
  readonly cost: number;
}

/** One that plays once is entered at its start and left at its end, or part of it would never be seen. */
function passages(sequence: Sequence, role: 'exit' | 'entry', blend: number): Passage[] {
  const count = Math.min(sequence.frameCount, MOST_FRAMES);
  const frames = loops(sequence)
    ? range(count).map((index) => Math.floor((index * sequence.frameCount) / count))
    : [role === 'exit' ? sequence.frameCount - 1 : 0];
  return frames.map((frame) => {
    const start = frameToTime(sequence, frame) - (role === 'entry' ? blend : 0);
    const posed = range(STEPS + 1).map((step) =>
      figureOf(sequence.rig, sampleTime(sequence, start + (step * blend) / STEPS)),
    );
    const { footing } = posed[STEPS / 2];
    const figures = posed.map((figure) => movedFigure(figure, undone(footing)));
    const [before, { joints }, after] = figures.slice(STEPS / 2 - 1);
    const velocities = joints.map((_, bone) =>
      scale(subtract(after.joints[bone], before.joints[bone]), (500 * STEPS) / blend),
    );
    return { frame, footing, joints, velocities, soles: figures.map(({ soles }) => soles) };
  });
}

function meanDistance(a: readonly Vec3[], b: readonly Vec3[]): number {
  return a.reduce((sum, point, index) => sum + distance(point, b[index]), 0) / a.length;
}

/** Every exit with every entry, the best first. Slip is estimated by mixing the soles' places instead of the joints. */
function pairings(ends: Ends, blend: number): Pairing[] {
  const span = blendOf(ends, { from: '', to: '', exits: [0], entry: 0, blend, movement: null }, 0);
  const steps = range(STEPS + 1).map((step) => {
    const travel: Vec3 = [0, 0, span.travelAt(step / STEPS).z];
    return { travel, weight: span.samplesAt(step / STEPS)[1].weight };
  });
  const pair = (exit: Passage, entry: Passage): Pairing => {
    const slips = exit.soles[0].map((_, leg) =>
      soleSlip(
        steps.map(({ travel, weight }, step) =>
          exit.soles[step][leg].map((point, index) => add(mix(point, entry.soles[step][leg][index], weight), travel)),
        ),
      ),
    );
    const mismatch =
      meanDistance(exit.joints, entry.joints) + WEIGHT.velocity * meanDistance(exit.velocities, entry.velocities);
    return { exit, entry, mismatch, cost: mismatch + WEIGHT.slip * Math.max(0, ...slips) };
  };
  const entries = passages(ends[1], 'entry', blend);
  return passages(ends[0], 'exit', blend)
    .flatMap((exit) => entries.map((entry) => pair(exit, entry)))
    .sort((a, b) => a.cost - b.cost);
}

/** Where a pose has itself turned or carried the body, the blend's movement takes that over. */
function transitionFor([from, to]: Ends, { exit, entry }: Pairing, blend: number): NewTransition {
  const coasted = straightAhead((((from.speed + to.speed) / 2) * blend) / 1e6);
  const isInPlace = exit.footing === ORIGIN && entry.footing === ORIGIN;
  const movement = isInPlace ? null : movementOf(moved(coasted, moved(exit.footing, undone(entry.footing))));
  return { from: from.id, to: to.id, exits: [exit.frame], entry: entry.frame, blend, movement };
}

/**
 * The best way from one sequence to another of the same rig, by pose, velocity and the slip of the planted foot, with
 * every exit that is nearly as good. A gait gets a second one for its other step, so that a request waits half as long.
 */
export function suggestTransitions(from: Sequence, to: Sequence): Suggestion[] {
  const ends = [from, to] as const;
  const size = sizeOf(from.rig);
  const quick = pairings(ends, BLEND.shortest);
  const needed = (1000 * meanDistance(quick[0].exit.joints, quick[0].entry.joints)) / size / CLOSING_SPEED;
  const blend = clamp(Math.round(needed / BLEND.step) * BLEND.step, BLEND.shortest, BLEND.longest);
  const ranked = blend === BLEND.shortest ? quick : pairings(ends, blend);

  const measuredCost = memoize((pairing: Pairing): number => {
    const span = blendOf(ends, transitionFor(ends, pairing, blend), pairing.exit.frame);
    return pairing.mismatch + WEIGHT.slip * slipOf(ends, span);
  });
  // The estimate can miss a foot that scuffs the floor, so its best is improved by measuring, one end at a time.
  const bestOf = (candidates: readonly Pairing[]): Pairing =>
    (['entry', 'exit'] as const).reduce(
      (kept, end) =>
        candidates
          .filter((other) => other[end] === kept[end])
          .reduce(
            (best, other) =>
              other.mismatch < measuredCost(best) && measuredCost(other) < measuredCost(best) ? other : best,
            kept,
          ),
      candidates[0],
    );
  const best = bestOf(ranked);
  const allowed = Math.max(measuredCost(best) + TOLERANCE.extra * size, TOLERANCE.unnoticed * size);
  const isGood = (pairing: Pairing): boolean => pairing.mismatch <= allowed && measuredCost(pairing) <= allowed;
  const suggestion = (chosen: Pairing): Suggestion => {
    const single = transitionFor(ends, chosen, blend);
    // One movement suits only the exit that it was worked out for.
    const sharing = single.movement ? [] : ranked.filter((other) => other.entry === chosen.entry && isGood(other));
    const frames = new Set([chosen, ...sharing].map(({ exit }) => exit.frame));
    const exits = range(from.frameCount).filter((at) => frames.has(at) || (frames.has(at - 1) && frames.has(at + 1)));
    const transition = { ...single, exits };
    return { transition, ...measureTransition(from, to, transition) };
  };

  const first = suggestion(best);
  const otherStep = ranked.filter(({ exit }) =>
    first.transition.exits.every((frame) => Math.abs(Math.abs(frame - exit.frame) / from.frameCount - 0.5) < 0.3),
  );
  const second = otherStep.length > 0 ? bestOf(otherStep) : null;
  return second && measuredCost(second) <= allowed + 2 * TOLERANCE.extra * size ? [first, suggestion(second)] : [first];
}

/** The ordered pairs among some sequences that have no transition yet, and drive the same parts. */
export function unconnectedPairs(
  project: Project,
  sequences: readonly Sequence[],
  only?: Sequence,
): [Sequence, Sequence][] {
  const connected = new Set(project.graph.transitions.map(({ from, to }) => `${from} ${to}`));
  return sequences.flatMap((from) =>
    (only && from !== only ? [only] : sequences)
      .filter((to) => to !== from && !connected.has(`${from.id} ${to.id}`) && String(to.parts) === String(from.parts))
      .map((to): [Sequence, Sequence] => [from, to]),
  );
}
