import { InputError } from '../../base/errors.ts';
import { lastAtMost } from '../../base/math/scalar.ts';
import { described } from '../../base/shape.ts';
import type { Block } from '../kernels/memory.ts';
import { type Sampler, TRANSFORM_SIZE } from './channel.ts';
import { type ClipEvent, type ClipMarker, visitEvents } from './events.ts';
import type { AdditiveBasis } from './format.ts';
import type { Grid } from './grid.ts';
import { createMotion, type Motion, resetMotion } from './motion.ts';
import type { RootMotionInfo, RootMotionTrack } from './motionTrack.ts';
import type { NamedTracks } from './namedTracks.ts';
import { type Pose, type PoseKind, requireMatch } from './pose.ts';
import type { Skeleton } from './skeleton.ts';

const { fround } = Math;

/** What `openClip` has read and checked. */
export interface ClipContents {
  readonly identity: bigint;
  readonly skeletonIdentity: bigint;
  readonly boneCount: number;
  readonly grid: Grid;
  readonly loop: boolean;
  readonly compressed: boolean;
  readonly additive: AdditiveBasis;
  readonly sampler: Sampler;
  /** The bone after the last whose translation or scale is stored. */
  readonly turnsOnlyFrom: number;
  readonly named: NamedTracks;
  readonly motion: RootMotionTrack | null;
}

/** One character's place in a clip. It gives the bits of `Clip.sample`, and decodes only the keys that it passes. */
export interface Cursor {
  /** The memory that it keeps. It is 0 for an uncompressed clip, which lays out its samples once for all. */
  readonly byteLength: number;
  sample(time: number, pose: Pose): Pose;
}

function missingTime(time: unknown): InputError {
  return new InputError(`The time must be a number of seconds, not ${described(time)}.`);
}

function checkStep(time: number, step: number): void {
  if (Number.isFinite(time) && Number.isFinite(step) && Number.isFinite(time + step)) return;
  throw new InputError(`A time and a step must be finite, not ${described(time)} and ${described(step)}.`);
}

/** An opened clip, which any number of characters can share. Times are in seconds. */
export class Clip {
  /** A hash of the contents. */
  readonly identity: bigint;
  readonly skeletonIdentity: bigint;
  readonly boneCount: number;
  readonly duration: number;
  /** Samples a second. */
  readonly rate: number;
  readonly sampleCount: number;
  readonly loop: boolean;
  readonly compressed: boolean;
  /** Unless this is 'none', the clip samples into differences. */
  readonly additive: AdditiveBasis;
  /** In stored order, which is the order of `sampleFloats`. */
  readonly floatNames: readonly string[];
  /** In stored order, which is the order of `sampleDiscretes`. */
  readonly discreteNames: readonly string[];
  /** In time order. */
  readonly events: readonly ClipEvent[];
  /** In time order. */
  readonly markers: readonly ClipMarker[];
  readonly rootMotion: RootMotionInfo | null;
  private readonly contents: ClipContents;
  private readonly kind: PoseKind;
  /** The skeleton last found to match, so that playing compares no identities. */
  private matched: Skeleton | null = null;
  /** Whether the sampler has the rest pose, which a clip's file lacks. */
  private hasRest = false;

  constructor(contents: ClipContents) {
    this.contents = contents;
    this.kind = contents.additive === 'none' ? 'pose' : 'difference';
    this.identity = contents.identity;
    this.skeletonIdentity = contents.skeletonIdentity;
    this.boneCount = contents.boneCount;
    this.duration = contents.grid.duration;
    this.rate = contents.grid.rate;
    this.sampleCount = contents.grid.count;
    this.loop = contents.loop;
    this.compressed = contents.compressed;
    this.additive = contents.additive;
    this.floatNames = contents.named.floats.map(({ name }) => name);
    this.discreteNames = contents.named.discretes.map(({ name }) => name);
    this.events = contents.named.events;
    this.markers = contents.named.markers;
    this.rootMotion = contents.motion?.info ?? null;
  }

  /** Whether the clip was built for this skeleton. */
  fits(skeleton: Skeleton): boolean {
    return skeleton.identity === this.skeletonIdentity && skeleton.boneCount === this.boneCount;
  }

  private requireFit(skeleton: Skeleton): void {
    if (skeleton === this.matched) return;
    if (!this.fits(skeleton)) {
      throw new InputError('This clip was built for another skeleton. Build the clip and its skeleton together.');
    }
    this.matched = skeleton;
  }

  private prepare(pose: Pose): void {
    this.requireFit(pose.skeleton);
    if (!this.hasRest) this.contents.sampler.layOver(pose.reset(this.kind).locals.slice());
    this.hasRest = true;
  }

  private play(state: Block | null, time: number, pose: Pose): Pose {
    if (typeof time !== 'number') throw missingTime(time);
    if (pose.skeleton !== this.matched || !this.hasRest) this.prepare(pose);
    const { grid, sampler, turnsOnlyFrom } = this.contents;
    grid.locate(time);
    return pose.take(sampler.play(grid, state), this.kind, turnsOnlyFrom);
  }

  /** Writes every bone of `pose`. The time is clamped, never wrapped, even in a loop. */
  sample(time: number, pose: Pose): Pose {
    return this.play(null, time, pose);
  }

  /** A compact cursor keeps the keys that it decodes, but does not lay them out for eight lanes. */
  createCursor(options: { readonly compact?: boolean } = {}): Cursor {
    const state = this.contents.sampler.createState(options.compact === true);
    return { byteLength: state?.byteLength ?? 0, sample: (time, pose) => this.play(state, time, pose) };
  }

  /** The value of each of `floatNames` at a clamped time. */
  sampleFloats(time: number, out: Float32Array = new Float32Array(this.floatNames.length)): Float32Array {
    if (typeof time !== 'number') throw missingTime(time);
    const { grid, named } = this.contents;
    const { floats, floatRows } = named;
    grid.locate(time);
    const stride = grid.count > 1 ? floats.length : 0;
    for (let track = 0; track < floats.length; track++) {
      const from = floatRows[grid.index * stride + track];
      const to = floatRows[(grid.index + 1) * stride + track];
      if (floats[track].stepped) out[track] = grid.factor < 1 ? from : to;
      else out[track] = from + fround(fround(to - from) * grid.factor);
    }
    return out;
  }

  /** For each of `discreteNames`, its last key at or before a time, or else its first. */
  sampleDiscretes(time: number, out: Int32Array = new Int32Array(this.discreteNames.length)): Int32Array {
    if (typeof time !== 'number') throw missingTime(time);
    const { discretes } = this.contents.named;
    for (let track = 0; track < discretes.length; track++) {
      const { times, values } = discretes[track];
      out[track] = values[Math.max(lastAtMost(times, fround(time)), 0)];
    }
    return out;
  }

  /** Visits the events that a signed step from `time` covers, in playing order, and in a loop on every lap. */
  forEachEvent(time: number, step: number, visit: (event: ClipEvent) => void): void {
    checkStep(time, step);
    visitEvents(this, time, step, visit);
  }

  /** How the character moves over a signed step from `time`, across any number of laps, in its own space at `time`. */
  getRootMotion(time: number, step: number, out: Motion = createMotion()): Motion {
    checkStep(time, step);
    return this.contents.motion?.move(time, step, this.loop, out) ?? resetMotion(out);
  }

  /** Puts the root motion at a clamped time back into a pose that was sampled at that time. */
  restoreRootMotion(time: number, pose: Pose): Pose {
    if (typeof time !== 'number') throw missingTime(time);
    this.requireFit(pose.skeleton);
    requireMatch(pose, pose.skeleton, 'pose');
    const { motion } = this.contents;
    motion?.restore(time, pose.edit(), motion.info.bone * TRANSFORM_SIZE);
    return pose;
  }
}
