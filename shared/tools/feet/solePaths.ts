import { createMatrices, transformPoint } from '../../base/math/matrix.ts';
import { ORIGIN, type Placement, placedPoint } from '../../base/math/placement.ts';
import { clamp, wrap } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { maneditMatrices } from '../../evaluate/manedit/preview.ts';
import { placementAt } from '../../evaluate/path.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { ContactPoint, Rig } from '../../model/rig/rig.ts';
import { isPlain, loops, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import { changedFrames } from './changedFrames.ts';
import { legsOf, soleChannels } from './legs.ts';

export type Evaluator = 'smooth' | 'manedit';

/** Samples are this many ms apart, unless that would make more than MAX_SAMPLES. */
const SAMPLE_STEP = 4;
const MAX_SAMPLES = 1000;

/** One foot's sole points at even fractions of a frame, in stage space and without the figure's travel. */
export class SolePath {
  readonly sequence: Sequence;
  readonly samplesPerFrame: number;
  /** The steps from sample to sample. A loop's sample of this number is its first again. */
  readonly steps: number;
  readonly contacts: readonly ContactPoint[];
  readonly points: Float64Array;
  /** Which contact point is lowest at each sample. */
  readonly lowest: Uint8Array;

  constructor(sequence: Sequence, contacts: readonly ContactPoint[], samplesPerFrame: number, copied?: SolePath) {
    this.sequence = sequence;
    this.samplesPerFrame = samplesPerFrame;
    this.steps = intervalCount(sequence) * samplesPerFrame;
    this.contacts = contacts;
    this.points = copied?.points.slice() ?? new Float64Array((this.steps + 1) * contacts.length * 3);
    this.lowest = copied?.lowest.slice() ?? new Uint8Array(this.steps + 1);
  }

  /** In a loop, samples may be numbered on into other laps. */
  private index(sample: number): number {
    return sample >= 0 && sample <= this.steps ? sample : wrap(sample, this.steps);
  }

  record(sample: number, locate: (contact: ContactPoint) => Vec3): void {
    const points = this.contacts.map(locate);
    for (const [index, point] of points.entries()) this.points.set(point, (sample * points.length + index) * 3);
    this.lowest[sample] = points.reduce((best, point, index) => (point[1] < points[best][1] ? index : best), 0);
  }

  /** In ms, counting laps. */
  time(sample: number): number {
    const index = this.index(sample);
    const laps = index === sample ? 0 : (sample - index) / this.steps;
    return frameToTime(this.sequence, index / this.samplesPerFrame) + laps * this.sequence.duration;
  }

  lowestAt(sample: number): number {
    return this.lowest[this.index(sample)];
  }

  /** Of the lowest point, in metres. */
  height(sample: number): number {
    const index = this.index(sample);
    return this.points[(index * this.contacts.length + this.lowest[index]) * 3 + 1];
  }

  point(sample: number, contact: number): Vec3 {
    const at = (this.index(sample) * this.contacts.length + contact) * 3;
    return [this.points[at], this.points[at + 1], this.points[at + 2]];
  }

  /** Where the figure is on its path. */
  placement(sample: number): Placement {
    return placementAt(this.sequence, this.time(sample));
  }

  /** The lowest point of a step from one sample to the next, before and after, in the pose's own space. */
  stroke(sample: number): [from: Vec3, to: Vec3] {
    const contact = this.lowestAt(this.height(sample) <= this.height(sample + 1) ? sample : sample + 1);
    return [this.point(sample, contact), this.point(sample + 1, contact)];
  }

  /** How far the lowest point moves over the ground by the next sample, in metres along the floor's own axes. */
  skid(sample: number): Vec3 {
    const [from, to] = this.stroke(sample).map((point, step) => placedPoint(this.placement(sample + step), point));
    return [to[0] - from[0], 0, to[2] - from[2]];
  }

  /** A move along the floor's axes, as a move in the pose at a sample. */
  inPose(sample: number, move: Vec3): Vec3 {
    return placedPoint({ ...ORIGIN, heading: -this.placement(sample).heading }, move);
  }
}

function samplesPerFrameOf(sequence: Sequence): number {
  const samples = Math.min(sequence.duration / SAMPLE_STEP, MAX_SAMPLES);
  // Even, since a straight line between two frames strays furthest at its middle.
  return 2 * clamp(Math.round(samples / intervalCount(sequence) / 2), 1, MAX_SAMPLES);
}

function recordSmooth(paths: readonly SolePath[], first: number, last: number): void {
  const [{ sequence, samplesPerFrame }] = paths;
  const poser = new Poser(sequence.rig);
  const values = new Float64Array(poser.values.length);
  for (let sample = first; sample <= last; sample++) {
    if (sequence.holds.length > 0) sampleFrame(sequence, sample / samplesPerFrame, values);
    else sampleLayers(sequence, sample / samplesPerFrame, values, soleChannels(sequence.rig));
    poser.load(values);
    for (const path of paths) path.record(sample, (contact) => poser.point(contact));
  }
}

function sampleSoles(sequence: Sequence, samplesPerFrame: number): SolePath[] {
  const paths = legsOf(sequence.rig).map(({ contacts }) => new SolePath(sequence, contacts, samplesPerFrame));
  if (paths.length > 0) recordSmooth(paths, 0, paths[0].steps);
  return paths;
}

/** The paths last asked for on each rig. Posing changes a few frames at a time, so most of the next ones are in them. */
const latest = new WeakMap<Rig, readonly SolePath[]>();

function resampleSoles(sequence: Sequence): SolePath[] {
  const samplesPerFrame = samplesPerFrameOf(sequence);
  const known = latest.get(sequence.rig);
  const before = known?.[0]?.sequence;
  const sameGrid =
    before?.frameCount === sequence.frameCount &&
    loops(before) === loops(sequence) &&
    known?.[0].samplesPerFrame === samplesPerFrame;
  if (!sameGrid || !isPlain(before) || !isPlain(sequence)) return sampleSoles(sequence, samplesPerFrame);
  const paths = known.map((path) => new SolePath(sequence, path.contacts, samplesPerFrame, path));
  for (const [first, last] of changedFrames(before, sequence, soleChannels(sequence.rig))) {
    recordSmooth(paths, first * samplesPerFrame, last * samplesPerFrame);
  }
  return paths;
}

/** MANEDIT's clock counts whole ms. */
class ManeditPath extends SolePath {
  override time(sample: number): number {
    return Math.round(super.time(sample));
  }
}

function maneditSoles(sequence: Sequence): SolePath[] {
  const { rig } = sequence;
  const paths = legsOf(rig).map(({ contacts }) => new ManeditPath(sequence, contacts, samplesPerFrameOf(sequence)));
  const matrices = createMatrices(rig.bones.length);
  for (let sample = 0; sample <= paths[0].steps; sample++) {
    maneditMatrices(sequence, paths[0].time(sample), matrices);
    for (const path of paths) path.record(sample, ({ bone, point }) => transformPoint(matrices, bone, point));
  }
  return paths;
}

/** A finely sampled path for each of the rig's legs. MANEDIT's evaluator plays only the classic figure. */
export function solePaths(sequence: Sequence, evaluator: Evaluator = 'smooth'): readonly SolePath[] {
  if (evaluator === 'manedit') return maneditSoles(sequence);
  const known = latest.get(sequence.rig);
  if (known?.[0]?.sequence === sequence) return known;
  const paths = resampleSoles(sequence);
  latest.set(sequence.rig, paths);
  return paths;
}
