import { median, range } from '../../base/math/scalar.ts';
import { distance, type Vec3 } from '../../base/math/vector.ts';
import { origins } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { intervalCount, timeToFrame } from '../../model/sequence/time.ts';
import { type Take, takeMatrices } from './take.ts';

// A blow also ends where it began. What tells a cycle is that it keeps an even pace, through its seam too.

const MAX_SAMPLES = 120;
/** The gap between a cycle's ends, as a share of the furthest that it gets from its first pose. */
const MAX_GAP = 0.1;
/** As shares of the figure's size: the widest gap, the least motion, and the motion of a gait or a blow. */
const SIZES = { gap: 0.02, still: 0.002, large: 0.1 };
/** As multiples of a cycle's usual pace: its fastest, and in a large motion the slowest at its ends. */
const PACE = { burst: 3, seam: 0.2 };
/** As a share of its mean speed: the slowest that a travelling cycle goes at its ends. */
const MIN_END_SPEED = 0.5;
/** A clip that sets off this many times as fast as it ends is a jolt that settles. */
const JOLT = 5;
/** The share of a clip's time over which the pace at an end is taken. */
const END_SHARE = { seam: 0.05, jolt: 0.2 };

type Figure = readonly Vec3[];

/** The root mean square of the joints' distances. */
function apart(a: Figure, b: Figure): number {
  return Math.sqrt(a.reduce((sum, point, bone) => sum + distance(point, b[bone]) ** 2, 0) / a.length);
}

function figureAt(rig: Rig, take: Take, frame: number): Figure {
  return origins(rig, takeMatrices(rig, take, frame));
}

function figuresOf(rig: Rig, take: Take): Figure[] {
  const { timing } = take;
  const count = Math.min(intervalCount(timing), MAX_SAMPLES);
  return range(count + 1).map((sample) => figureAt(rig, take, timeToFrame(timing, (timing.duration * sample) / count)));
}

function pacesOf(figures: readonly Figure[]): number[] {
  return figures.slice(1).map((figure, before) => apart(figures[before], figure));
}

/** The mean pace over the first and the last share of the time. */
function endPaces(paces: readonly number[], share: number): [number, number] {
  const count = Math.max(Math.round(share * paces.length), 1);
  const mean = (part: readonly number[]): number => part.reduce((sum, pace) => sum + pace, 0) / count;
  return [mean(paces.slice(0, count)), mean(paces.slice(-count))];
}

/** In metres: the furthest that a joint ends from where it started. */
export function seamGap(rig: Rig, take: Take): number {
  const [first, last] = [0, intervalCount(take.timing)].map((frame) => figureAt(rig, take, frame));
  return first.reduce((most, point, bone) => Math.max(most, distance(point, last[bone])), 0);
}

/** Whether a take starts with a jolt and comes to rest, as a shot or a flinch does. `size` is the figure's, in metres. */
export function settles(rig: Rig, take: Take, size: number): boolean {
  const paces = pacesOf(figuresOf(rig, take));
  const [start, end] = endPaces(paces, END_SHARE.jolt);
  return end > 0 && start > JOLT * end && start > SIZES.still * size;
}

/** Whether hips that get somewhere set off from a stand or come to one. */
function startsOrStops(hips: readonly Figure[], size: number): boolean {
  const paces = pacesOf(hips);
  const [mean] = endPaces(paces, 1);
  const travels = apart(hips[0], hips[hips.length - 1]) > SIZES.large * size;
  return travels && Math.min(...endPaces(paces, END_SHARE.seam)) < MIN_END_SPEED * mean;
}

/**
 * Whether a take's ends nearly meet, and it runs through them as a cycle does.
 * @param inPlace The take with its travel taken out.
 */
export function runsOn(rig: Rig, take: Take, inPlace: Take, size: number): boolean {
  const gap = apart(figureAt(rig, inPlace, 0), figureAt(rig, inPlace, intervalCount(take.timing)));
  if (!(gap < SIZES.gap * size)) return false;
  const figures = figuresOf(rig, inPlace);
  const reach = figures.reduce((most, figure) => Math.max(most, apart(figures[0], figure)), 0);
  if (reach < SIZES.still * size || gap > MAX_GAP * reach) return false;
  const inWorld = take === inPlace ? figures : figuresOf(rig, take);
  if (
    startsOrStops(
      inWorld.map((figure) => [figure[rig.body]]),
      size,
    )
  )
    return false;
  const paces = pacesOf(inWorld);
  const usual = median(paces);
  const mayPause = take === inPlace && reach < SIZES.large * size;
  const keepsGoing = mayPause || Math.min(...endPaces(paces, END_SHARE.seam)) > PACE.seam * usual;
  return keepsGoing && Math.max(...paces) < PACE.burst * usual;
}
