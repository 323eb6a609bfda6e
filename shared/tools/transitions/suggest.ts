import { distanceBetween, invertMove, moved, ORIGIN, type Placement, placedPoint } from '../../base/math/placement.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import { distance, mix, scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { steeringIn } from '../../edit/steering.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { travels } from '../../evaluate/path.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import type { Project } from '../../model/project/project.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, playbackTime, timeToFrame } from '../../model/sequence/time.ts';
import { sizeOf } from '../feet/legs.ts';
import { bodyTravel } from '../path/bodyTravel.ts';
import { movementOf } from './driverGraph.ts';
import type { NewTransition } from './edit.ts';
import { type Figure, figureAt } from './figure.ts';
import {
  blendOf,
  coastedMove,
  type Ends,
  measureTransition,
  slipOf,
  soleSlip,
  type TransitionQuality,
} from './measure.ts';

export interface Suggestion extends TransitionQuality {
  readonly transition: NewTransition;
}

/** Maximum number of candidate frames per loop. */
const MAX_FRAMES = 48;
/** Steps in which a blend is estimated. */
const STEPS = 8;
/** In ms. A blend is lengthened from the shortest until joints need no more than CLOSING_SPEED to meet. */
const BLEND = { shortest: 250, inStride: 400, longest: 800, step: 50 };
/** In m/s, for a person's joints on average. */
const CLOSING_SPEED = 0.7;
/** A cost is in metres of joints' mean distance. These weigh a difference of 1 m/s, and 1 m of slip, beside that. */
const WEIGHT = { velocity: 0.05, slip: 0.4 };
/** An exit is used if it costs only this much more than the best, or so little that nobody would notice. */
const TOLERANCE = { extra: 0.015, unnoticed: 0.045 };

/** A body that has turned or moved less than this is only swaying: radians, and metres for a person. */
const SWAY = { heading: Math.PI / 12, distance: 0.2 };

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

/** Where a sequence's own keys have carried the body at a time in ms, as a turn or a take with travel in its hips does. */
function footingAt(sequence: Sequence, time: number): Placement {
  const sways = (place: Placement): boolean =>
    Math.abs(place.heading) < SWAY.heading && distanceBetween(place, ORIGIN) < SWAY.distance * sizeOf(sequence.rig);
  const [first, place] = [0, timeToFrame(sequence, playbackTime(sequence, time))].map(bodyTravel(sequence));
  if (sways(place)) return ORIGIN;
  // Hips that stand a little turned do so at both ends of a turn, and that is no part of it.
  return sways(first) ? moved(place, invertMove(first)) : place;
}

/** One that plays once is entered at its start and left at its end, or part of it would never be seen. */
function passages(sequence: Sequence, role: 'exit' | 'entry', blend: number): Passage[] {
  const count = Math.min(sequence.frameCount, MAX_FRAMES);
  const frames = loops(sequence)
    ? range(count).map((index) => Math.floor((index * sequence.frameCount) / count))
    : [role === 'exit' ? sequence.frameCount - 1 : 0];
  return frames.map((frame) => {
    const start = frameToTime(sequence, frame) - (role === 'entry' ? blend : 0);
    const { rig } = sequence;
    const footing = footingAt(sequence, start + blend / 2);
    const figures = range(STEPS + 1).map((step) =>
      figureAt(rig, poseMatrices(rig, sampleTime(sequence, start + (step * blend) / STEPS)), invertMove(footing)),
    );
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
  const stepsBetween = (exit: number, entry: number): { travel: Placement; weight: number }[] => {
    const span = blendOf(ends, { from: '', to: '', exits: [exit], entry, blend, movement: null }, exit);
    return range(STEPS + 1).map((step) => ({
      travel: span.travelAt(step / STEPS),
      weight: span.samplesAt(step / STEPS)[1].weight,
    }));
  };
  const [exits, entries] = [passages(ends[0], 'exit', blend), passages(ends[1], 'entry', blend)];
  // Without keys on either path, the travel is the same for every pair.
  const steady = ends.some(hasPathKeys) ? null : stepsBetween(exits[0].frame, entries[0].frame);
  const pair = (exit: Passage, entry: Passage): Pairing => {
    const steps = steady ?? stepsBetween(exit.frame, entry.frame);
    const slips = exit.soles[0].map((_, leg) =>
      soleSlip(
        steps.map(({ travel, weight }, step) =>
          exit.soles[step][leg].map((point, index) =>
            placedPoint(travel, mix(point, entry.soles[step][leg][index], weight)),
          ),
        ),
      ),
    );
    const mismatch =
      meanDistance(exit.joints, entry.joints) + WEIGHT.velocity * meanDistance(exit.velocities, entry.velocities);
    return { exit, entry, mismatch, cost: mismatch + WEIGHT.slip * Math.max(0, ...slips) };
  };
  return exits.flatMap((exit) => entries.map((entry) => pair(exit, entry))).sort((a, b) => a.cost - b.cost);
}

/** Where a pose has itself turned or carried the body, the blend's movement takes that over. */
function transitionFor(ends: Ends, { exit, entry }: Pairing, blend: number): NewTransition {
  const plain = { from: ends[0].id, to: ends[1].id, exits: [exit.frame], entry: entry.frame, blend, movement: null };
  if (exit.footing === ORIGIN && entry.footing === ORIGIN) return plain;
  const takenOver = moved(exit.footing, invertMove(entry.footing));
  return { ...plain, movement: movementOf(moved(coastedMove(ends, plain), takenOver)) };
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
  // One that plays once stands still until the blend ends, and a gait cannot be blended for more than a step.
  const longest = !loops(to) ? BLEND.shortest : loops(from) && travels(from) ? BLEND.inStride : BLEND.longest;
  const blend = clamp(Math.round(needed / BLEND.step) * BLEND.step, BLEND.shortest, longest);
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
  const suggestion = (chosen: Pairing, taken: readonly number[] = []): Suggestion => {
    const single = transitionFor(ends, chosen, blend);
    // One movement suits only the exit that it was worked out for.
    const sharing = single.movement ? [] : ranked.filter((other) => other.entry === chosen.entry && isGood(other));
    const frames = new Set([chosen, ...sharing].map(({ exit }) => exit.frame));
    const exits = range(from.frameCount).filter((at) => frames.has(at) || (frames.has(at - 1) && frames.has(at + 1)));
    const transition = { ...single, exits: exits.filter((at) => !taken.includes(at)) };
    return { transition, ...measureTransition(from, to, transition) };
  };

  const first = suggestion(best);
  const otherStep = ranked.filter(({ exit }) =>
    first.transition.exits.every((frame) => Math.abs(Math.abs(frame - exit.frame) / from.frameCount - 0.5) < 0.3),
  );
  const second = otherStep.length > 0 ? bestOf(otherStep) : null;
  return second && measuredCost(second) <= allowed + 2 * TOLERANCE.extra * size
    ? [first, suggestion(second, first.transition.exits)]
    : [first];
}

/** The ordered pairs among some sequences that have no transition yet, and drive the same parts. */
export function unconnectedPairs(
  project: Project,
  sequences: readonly Sequence[],
  only?: Sequence,
): [Sequence, Sequence][] {
  const { conditionals, spaces } = steeringIn(project);
  const connected = new Set([...project.graph.transitions, ...conditionals].map(({ from, to }) => `${from} ${to}`));
  const shareSpace = (a: Sequence, b: Sequence): boolean =>
    spaces.some(({ clips }) => [a, b].every(({ id }) => clips.some(({ sequence }) => sequence === id)));
  return sequences.flatMap((from) =>
    (only && from !== only ? [only] : sequences)
      .filter((to) => to !== from && !connected.has(`${from.id} ${to.id}`) && String(to.parts) === String(from.parts))
      .filter((to) => !shareSpace(from, to))
      .map((to): [Sequence, Sequence] => [from, to]),
  );
}
