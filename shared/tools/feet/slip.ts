import { clamp, range } from '../../base/math/scalar.ts';
import { add, length, scale, type Vec3, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { isSkim, PLANTED_HEIGHT, stanceSpans } from './contacts.ts';
import { legsOf } from './legs.ts';
import type { Span } from './runs.ts';
import { type Evaluator, type SolePath, solePaths } from './solePaths.ts';

/** What a good stance stays under, in mm. */
export const SLIP_TARGET = 10;
export const SINK_TARGET = 5;

/** One spell of a foot on or near the floor. Lengths are in mm and times in ms. */
export interface Stance {
  /** An index into the rig's limbs. */
  readonly limb: number;
  /** Frames, with their fractions. Across a loop's seam, `end` is past the frame count. */
  readonly start: number;
  readonly end: number;
  /** The length of the lowest sole point's path over the ground while it is planted. */
  readonly slip: number;
  /** The furthest that path gets from where it began. Unlike `slip`, trembling does not add to it. */
  readonly drift: number;
  /** The whole frame at which it slides fastest. */
  readonly slipFrame: number;
  /** How far it goes below the floor. */
  readonly sink: number;
  readonly sinkFrame: number;
  readonly duration: number;
  /** 0 for a foot that hovers. */
  readonly plantedTime: number;
}

/** `slip`, `drift` and `sink` are those of the worst stances. */
export interface SlipReport extends Pick<Stance, 'slip' | 'drift' | 'sink'> {
  readonly stances: readonly Stance[];
}

/** The share of a step between two heights that is spent planted. */
export function plantedShare(from: number, to: number): number {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  return high <= PLANTED_HEIGHT ? 1 : clamp((PLANTED_HEIGHT - low) / (high - low), 0, 1);
}

function measureStance(path: SolePath, limb: number, [first, last]: Span): Stance {
  const { samplesPerFrame, sequence, steps } = path;
  const frameOf = (sample: number): number => Math.round(sample / samplesPerFrame) % sequence.frameCount;
  let [slip, drift, plantedTime, longest, fastest, deepest] = [0, 0, 0, 0, first, first];
  let offset: Vec3 = ZERO;
  // A fast foot can come down from above a stance's height to planted within one sample.
  const margin = sequence.contacts || last - first >= steps ? 0 : 1;
  const [from, to] = [first - margin, last + margin].map((at) => (sequence.type === 'once' ? clamp(at, 0, steps) : at));
  for (let sample = from; sample < to; sample++) {
    if (path.height(sample + 1) < path.height(deepest)) deepest = sample + 1;
    const share = plantedShare(path.height(sample), path.height(sample + 1));
    if (share === 0) continue;
    const skid = scale(path.skid(sample), share);
    if (length(skid) > longest) [longest, fastest] = [length(skid), Math.max(sample, first)];
    offset = add(offset, skid);
    slip += length(skid);
    drift = Math.max(drift, length(offset));
    plantedTime += share * (path.time(sample + 1) - path.time(sample));
  }
  return {
    limb,
    start: first / samplesPerFrame,
    end: last / samplesPerFrame,
    slip: 1000 * slip,
    drift: 1000 * drift,
    slipFrame: frameOf(fastest),
    sink: Math.max(0, -1000 * path.height(deepest)),
    sinkFrame: frameOf(deepest),
    duration: path.time(last) - path.time(first),
    plantedTime,
  };
}

function measure(sequence: Sequence, evaluator: Evaluator): SlipReport {
  const { rig } = sequence;
  const stances = solePaths(sequence, evaluator).flatMap((path, index) => {
    const limb = rig.limbs.indexOf(legsOf(rig)[index]);
    return stanceSpans(path, limb)
      .filter((span) => !isSkim(path, span))
      .map((span) => measureStance(path, limb, span));
  });
  stances.sort((a, b) => a.start - b.start);
  const worst = (field: 'slip' | 'drift' | 'sink'): number =>
    stances.reduce((most, stance) => Math.max(most, stance[field]), 0);
  return { stances, slip: worst('slip'), drift: worst('drift'), sink: worst('sink') };
}

const smoothReport = memoize((sequence: Sequence): SlipReport => measure(sequence, 'smooth'));

/** Foot slip and sinking in each stance, with the figure travelling along its path. */
export function measureSlip(sequence: Sequence, evaluator: Evaluator = 'smooth'): SlipReport {
  return evaluator === 'smooth' ? smoothReport(sequence) : measure(sequence, evaluator);
}

/** The worse of slip and sinking, as a share of its target. */
export function faultOf(sequence: Sequence): number {
  const { slip, sink } = measureSlip(sequence);
  return Math.max(slip / SLIP_TARGET, sink / SINK_TARGET);
}

/** The share of the time, 0..1, for which some foot is no higher than this, in metres. */
export function supportedShare(sequence: Sequence, height: number): number {
  const paths = solePaths(sequence);
  const samples = range((paths[0]?.steps ?? 0) + 1);
  return samples.filter((sample) => paths.some((path) => path.height(sample) <= height)).length / samples.length;
}
