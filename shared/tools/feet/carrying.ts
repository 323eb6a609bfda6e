import { distanceBetween } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';
import { length } from '../../base/math/vector.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { HIGHEST_HOVER, STANCE_HEIGHT, stanceSpans } from './contacts.ts';
import { legsOf, sizeOf } from './legs.ts';
import { runsOf, type Span } from './runs.ts';
import type { SolePath } from './solePaths.ts';

// Lengths are in metres for a figure of a person's size, and times in ms.

/** In m/s. A low foot this much faster than the figure is at a cut, such as that after a take's opening T-pose. */
const CUT_PACE = 3;
/** In m/s. A figure slower than this is standing, and a foot slower than this is never swinging. */
const STANDING_PACE = 0.3;
/** A foot that crosses the ground at more than this share of the figure's pace is swinging, however low it is. */
const SWINGING_SHARE = 0.75;
/** At either end of its stride a foot turns back, and so crosses the ground at about the figure's pace. */
const TURNING_SHARE = 1.2;
const SHORTEST_SPELL = 40;
/** Frames between two footholds: one to leave the floor, one to move, one to come down. */
const SHORTEST_GAP = 3;

export function isStanding(path: SolePath, pace: number): boolean {
  return pace < STANDING_PACE * Math.sqrt(sizeOf(path.sequence.rig));
}

/** From a frame to the next, in m/s. */
export function skidSpeed(path: SolePath, frame: number): number {
  return (1000 * length(path.skid(frame))) / (path.time(frame + 1) - path.time(frame));
}

function isCut(path: SolePath, frame: number): boolean {
  const travel = distanceBetween(path.placement(frame), path.placement(frame + 1));
  const pace = (1000 * travel) / (path.time(frame + 1) - path.time(frame));
  return skidSpeed(path, frame) > CUT_PACE * Math.sqrt(sizeOf(path.sequence.rig)) + pace;
}

/** 1 on the frames of a foot's stances, less those on which it is really swinging through. */
function restingFrames(path: SolePath, limb: number, pace: number): Uint8Array {
  const { sequence } = path;
  const fastest = Math.max(SWINGING_SHARE * pace, 2 * STANDING_PACE * Math.sqrt(sizeOf(sequence.rig)));
  const resting = new Uint8Array(sequence.frameCount);
  for (const [first, last] of stanceSpans(path, limb)) {
    for (let frame = first; frame <= last; frame++) {
      const isEnd = !loops(sequence) && (frame === 0 || frame === path.steps);
      if (isEnd && path.steps > 0 && isCut(path, Math.min(frame, path.steps - 1))) continue;
      resting[frame % sequence.frameCount] = Number(
        sequence.contacts !== null || isEnd || skidSpeed(path, frame) <= fastest,
      );
    }
  }
  return resting;
}

/**
 * For each leg, 1 on the frames when it carries the figure. A roughly posed walk touches the floor with its swinging toe
 * while the other foot hangs in the air, so where no foot rests but one touches, the one that keeps pace best is chosen.
 */
export function carryingFrames(paths: readonly SolePath[], pace: number): Uint8Array[] {
  const [{ sequence, steps }] = paths;
  const { rig } = sequence;
  const resting = legsOf(rig).map((leg, index) => restingFrames(paths[index], rig.limbs.indexOf(leg), pace));
  if (sequence.contacts || isStanding(paths[0], pace)) return resting;
  for (const frame of range(steps)) {
    if (resting.some((frames) => frames[frame]) || paths.every((path) => path.height(frame) > STANCE_HEIGHT)) continue;
    const speeds = paths.map((path) =>
      path.height(frame) < HIGHEST_HOVER * sizeOf(rig) ? skidSpeed(path, frame) : Infinity,
    );
    const slowest = Math.min(...speeds);
    if (slowest < TURNING_SHARE * pace) resting[speeds.indexOf(slowest)][frame] = 1;
  }
  return resting;
}

/** The runs of carrying frames, with gaps and runs that are too brief to matter taken out. */
export function restingSpans(path: SolePath, carrying: Uint8Array): Span[] {
  const { sequence } = path;
  const { frameCount } = sequence;
  const isLoop = loops(sequence);
  const resting = carrying.slice();
  const isInner = ([first, last]: Span): boolean => isLoop || (first > 0 && last < path.steps);
  const isBrief = ([first, last]: Span): boolean => path.time(last + 1) - path.time(first) < SHORTEST_SPELL;
  const spans = (value: number): Span[] => runsOf(frameCount, (frame) => resting[frame] === value, isLoop);
  for (const gap of spans(0).filter(isInner)) {
    const [first, last] = gap;
    if (!isBrief(gap) && last - first + 1 >= SHORTEST_GAP) continue;
    for (let frame = first; frame <= last; frame++) resting[frame % frameCount] = 1;
  }
  return spans(1).filter((span) => sequence.contacts !== null || !isInner(span) || !isBrief(span));
}
