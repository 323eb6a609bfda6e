import { distanceBetween } from '../../base/math/placement.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import { add, distance, length, mix, subtract, type Vec3, ZERO } from '../../base/math/vector.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { HIGHEST_HOVER, STANCE_HEIGHT, stanceSpans } from './contacts.ts';
import { legsOf, sizeOf } from './legs.ts';
import { runsOf, type Span } from './runs.ts';
import type { SolePath } from './solePaths.ts';

// Lengths are in metres for a figure of a person's size, and times in ms.

/** How far a foot may be held from where the animation had it. */
const MOST_SHIFT = 0.11;
/** In m/s. A low foot this much faster than the figure is at a cut, such as that after a take's opening T-pose. */
const CUT_PACE = 3;
/** In m/s. A figure slower than this is standing, and a foot slower than this is never swinging. */
const STANDING_PACE = 0.3;
/** A foot that crosses the ground at more than this share of the figure's pace is swinging, however low it is. */
const SWINGING_SHARE = 0.75;
/** At either end of its stride a foot turns back, and so crosses the ground at about the figure's pace. */
const TURNING_SHARE = 1.2;
const SHORTEST_SPELL = 40;
const LONGEST_SIDESTEP = 300;
/** Frames between two footholds: one to leave the floor, one to move, one to come down. */
const SHORTEST_GAP = 3;

/** Frames on which a foot is held to one place on the ground. */
export interface Foothold {
  readonly first: number;
  /** For each frame from `first`, the move along the floor's axes that undoes the sliding so far. */
  readonly shifts: readonly Vec3[];
}

/** Whether the leg could get to its foot on a frame, if that were moved so far. */
export type Reaches = (frame: number, shift: Vec3) => boolean;

export function lastFrameOf({ first, shifts }: Foothold): number {
  return first + shifts.length - 1;
}

export function isStanding(path: SolePath, pace: number): boolean {
  return pace < STANDING_PACE * Math.sqrt(sizeOf(path.sequence.rig));
}

/** From a frame to the next, in m/s. */
function skidSpeed(path: SolePath, frame: number): number {
  return (1000 * length(path.skid(frame))) / (path.time(frame + 1) - path.time(frame));
}

function isCut(path: SolePath, frame: number): boolean {
  const travel = distanceBetween(path.placement(frame), path.placement(frame + 1));
  const pace = (1000 * travel) / (path.time(frame + 1) - path.time(frame));
  return skidSpeed(path, frame) > CUT_PACE * Math.sqrt(sizeOf(path.sequence.rig)) + pace;
}

/** Holds the foot in the middle of its slide; or at an end of the sequence, where it was, for others that join there. */
function hold(path: SolePath, [first, last]: Span): Foothold {
  const shifts: Vec3[] = [ZERO];
  for (let frame = first; frame < last; frame++) shifts.push(subtract(shifts[frame - first], path.skid(frame)));
  const middle = (axis: 0 | 2): number => {
    const along = shifts.map((shift) => shift[axis]).sort((a, b) => a - b);
    return (along[0] + along[along.length - 1]) / 2;
  };
  let anchor: Vec3 = [middle(0), 0, middle(2)];
  if (!loops(path.sequence) && last === path.steps) anchor = shifts[last - first];
  if (!loops(path.sequence) && first === 0) anchor = ZERO;
  return { first, shifts: shifts.map((shift) => subtract(shift, anchor)) };
}

/** The frames of a span, `count` steps long, over which the foot gets furthest. */
function furthestStretch(path: SolePath, [first, last]: Span, count: number): Span {
  const { shifts } = hold(path, [first, last]);
  const gain = (start: number): number => distance(shifts[start], shifts[start + count]);
  const start = range(last - first - count + 1).reduce((best, next) => (gain(next) > gain(best) ? next : best));
  return [first + start, first + start + count];
}

/** Parts of a span that can each be held. A travelling foot is held for less time; a standing one takes a step. */
function holdable(path: SolePath, span: Span, standing: boolean, reaches: Reaches): Span[] {
  const [first, last] = span;
  const limit = MOST_SHIFT * sizeOf(path.sequence.rig);
  const fits = (part: Span): boolean =>
    part[0] === part[1] ||
    hold(path, part).shifts.every(
      (shift, index) => length(shift) <= limit && reaches(part[0] + index, path.inPose(part[0] + index, shift)),
    );
  if (fits(span)) return [span];
  const isEnd = (frame: number): boolean => !loops(path.sequence) && (frame === 0 || frame === path.steps);
  if (standing && last - first > SHORTEST_GAP + 1) {
    const share = Math.min(LONGEST_SIDESTEP / (path.time(last) - path.time(first)), 0.6);
    const [from, to] = furthestStretch(path, span, Math.max(Math.round(share * (last - first)), SHORTEST_GAP + 1));
    const parts: Span[] = [
      [first, from],
      [to, last],
    ];
    return parts.filter(([a, b]) => a < b || isEnd(a)).flatMap((part) => holdable(path, part, standing, reaches));
  }
  let [from, to] = span;
  while (!fits([from, to])) {
    const trim = Math.ceil((to - from) / 50);
    const startsFaster = length(path.skid(from)) > length(path.skid(to - 1));
    if (isEnd(to) || (startsFaster && !isEnd(from))) from += trim;
    else to -= trim;
  }
  return [[from, to]];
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
function restingSpans(path: SolePath, carrying: Uint8Array): Span[] {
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

/** A foot that is down for a whole loop stays down if it ends where it began, and otherwise steps back there. */
function wholeLoop(path: SolePath): Foothold | Span {
  const { steps } = path;
  const { shifts } = hold(path, [0, steps]);
  const left = subtract(shifts[0], shifts[steps]);
  const limit = MOST_SHIFT * sizeOf(path.sequence.rig);
  if (length(left) < 0.006 && shifts.every((shift) => length(shift) <= limit)) {
    return { first: 0, shifts: range(steps).map((frame) => add(shifts[frame], mix(ZERO, left, frame / steps))) };
  }
  const count = clamp(Math.round((steps * LONGEST_SIDESTEP) / path.sequence.duration), SHORTEST_GAP + 1, steps >> 1);
  const [from, to] = furthestStretch(path, [0, steps + count], count);
  return [to, from + steps];
}

/**
 * Where to hold one foot, from a path sampled once a frame. `pace` is the figure's speed over the ground in m/s. Each
 * foothold has a frame to spare at either end, so that the foot can leave the floor straight up and land straight down.
 */
export function findFootholds(path: SolePath, carrying: Uint8Array, pace: number, reaches: Reaches): Foothold[] {
  const isLoop = loops(path.sequence);
  let spans = restingSpans(path, carrying);
  if (isLoop && spans.length === 1 && spans[0][1] - spans[0][0] + 1 === path.steps) {
    const whole = wholeLoop(path);
    if ('shifts' in whole) return [whole];
    spans = [whole];
  }
  const spare = (interval: number): number =>
    Number((isLoop || (interval >= 0 && interval < path.steps)) && !isCut(path, interval));
  return spans
    .flatMap((span) => holdable(path, span, isStanding(path, pace), reaches))
    .map(([first, last]) => hold(path, [first - spare(first - 1), last + spare(last)]));
}
