import { lerp, smoothStep, wrap } from '../../base/math/scalar.ts';
import { add, length, mix, scale, subtract, type Vec3, ZERO } from '../../base/math/vector.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { type Foothold, lastFrameOf } from './footholds.ts';
import { sizeOf } from './legs.ts';
import type { SolePath } from './solePaths.ts';

/** Where a planted sole is put, in metres: a little up, since MANEDIT's arithmetic rounds everything down. */
export const SOLE_HEIGHT = 0.001;
/** The least height of a foot that is not planted. */
const CLEAR_HEIGHT = 0.008;
/** How much higher it goes in mid-step: this share of the step's length, up to MOST_ARC. */
const ARC_SHARE = 0.12;
const MOST_ARC = 0.03;
/** The ms in which a foot that has left the floor gets up to the speed it had. */
const RELEASE_TIME = 80;

/** How to move one foot on each frame, in the pose's own space. */
export interface FootCorrections {
  readonly offsets: readonly Vec3[];
  /** 1 where the foot must be exactly there. */
  readonly held: Uint8Array;
}

/** Holds a foot on its footholds, and between them eases it back to its old path, clear of the floor. */
export function footCorrections(path: SolePath, footholds: readonly Foothold[]): FootCorrections {
  const { frameCount, rig } = path.sequence;
  const isLoop = loops(path.sequence);
  const offsets = new Array<Vec3>(frameCount).fill(ZERO);
  const held = new Uint8Array(frameCount);
  const offsetAt = (frame: number): Vec3 => offsets[wrap(frame, frameCount)];

  for (const { first, shifts } of footholds) {
    for (const [index, shift] of shifts.entries()) {
      const frame = first + index;
      const [x, , z] = path.inPose(frame, shift);
      const isOuter = index === 0 || index === shifts.length - 1;
      const isSpare = isOuter && (isLoop ? shifts.length < frameCount : frame > 0 && frame < path.steps);
      const height = isSpare ? Math.max(CLEAR_HEIGHT, path.height(frame) / 2) : SOLE_HEIGHT;
      offsets[wrap(frame, frameCount)] = [x, height - path.height(frame), z];
      held[wrap(frame, frameCount)] = 1;
    }
  }

  /** Fills the frames between two. One that is not held lies outside the sequence. */
  const swing = (from: number, to: number, leaves: boolean, lands: boolean): void => {
    const time = (frame: number): number => path.time(isLoop ? frame : Math.min(Math.max(frame, 0), path.steps));
    const total = time(to) - time(from) || 1;
    const [start, end] = [leaves ? offsetAt(from) : ZERO, lands ? offsetAt(to) : ZERO];
    const release = Math.min(RELEASE_TIME, total / 2);
    /** The correction goes on changing as it did on the floor, less and less, so that the foot does not jerk. */
    const momentum = (frame: number, inner: number, elapsed: number): Vec3 => {
      const [x, , z] = subtract(offsetAt(frame), offsetAt(inner));
      const fading = Math.max(0, 1 - elapsed / release) ** 2;
      return scale([x, 0, z], (elapsed * fading) / Math.abs(time(frame) - time(inner)));
    };
    let step = subtract(end, start);
    for (let frame = Math.max(from, isLoop ? from : 0); frame < (lands ? to : to - 1); frame++) {
      step = add(step, path.inPose(frame, path.skid(frame)));
    }
    const arc = leaves && lands ? Math.min(ARC_SHARE * length(step), MOST_ARC * sizeOf(rig)) : 0;
    for (let frame = from + 1; frame < to; frame++) {
      const elapsed = time(frame) - time(from);
      let offset = mix(start, end, smoothStep(elapsed / total));
      if (leaves) offset = add(offset, momentum(from, from - 1, elapsed));
      if (lands) offset = add(offset, momentum(to, to + 1, total - elapsed));
      const least = lerp(CLEAR_HEIGHT, CLEAR_HEIGHT + arc, Math.sin((Math.PI * elapsed) / total));
      offsets[wrap(frame, frameCount)] = [offset[0], Math.max(offset[1], least - path.height(frame)), offset[2]];
    }
  };

  if (footholds.length === 0) swing(-1, frameCount, false, false);
  else if (!isLoop) swing(-1, footholds[0].first, false, true);
  for (const [index, foothold] of footholds.entries()) {
    const next = footholds[index + 1]?.first ?? (isLoop ? footholds[0].first + frameCount : null);
    swing(lastFrameOf(foothold), next ?? frameCount, true, next !== null);
  }
  return { offsets, held };
}
