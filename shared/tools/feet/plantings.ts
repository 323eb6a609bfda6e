import { placedPoint } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, subtract, type Vec3, ZERO } from '../../base/math/vector.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { carryingFrames, isStanding, restingSpans, skidSpeed } from './carrying.ts';
import { PLANTED_HEIGHT, STANCE_HEIGHT } from './contacts.ts';
import { hoverSpans, lowestHeight } from './hovering.ts';
import { sizeOf } from './legs.ts';
import type { LegTrack, Planting } from './legTrack.ts';
import { runsOf, type Span } from './runs.ts';
import type { SolePath } from './solePaths.ts';
import { plantStanding } from './standingSteps.ts';

// Lengths are in metres for a figure of a person's size.

/** The most that is asked of a travelling figure's leg. Past that, the foot is held for less of its stance. */
const MAX_STRAIN = { shift: 0.11, turn: 0.7, drop: 0.03 };

const MAX_STANDING_DROP = 0.09;

const MAX_BOB = 0.045;

/** Feet that keep within this of their first pose are only carried along by the path. */
const MAX_STILL_REACH = 0.15;

/** In ms: the pace is measured over about a step, which leaves out the sway. */
const PACE_TIME = 500;

/** The figure's mean speed over the ground in m/s, whether that is in its path or in its body's channels. */
function paceOf(track: LegTrack): number {
  const { sequence, steps } = track.path;
  const stride = Math.max(1, Math.round((PACE_TIME * steps) / (sequence.duration || 1)));
  // A loop's body only sways.
  const placeAt = (frame: number): Vec3 =>
    placedPoint(track.path.placement(frame), loops(sequence) ? ZERO : track.pose(frame).hip);
  let travel = 0;
  for (let frame = 0; frame < steps; frame += stride) {
    const [x, , z] = subtract(placeAt(Math.min(frame + stride, steps)), placeAt(frame));
    travel += Math.hypot(x, z);
  }
  return (1000 * travel) / (sequence.duration || 1);
}

function keepsStill(track: LegTrack): boolean {
  const reach = MAX_STILL_REACH * sizeOf(track.path.sequence.rig);
  const { ankle } = track.pose(0).foot;
  return range(track.path.steps).every((frame) => distance(track.pose(frame).foot.ankle, ankle) < reach);
}

/** Shortens a stance, from whichever end asks more of the leg, until the leg can hold it. */
function holdable(track: LegTrack, [from, to]: Span): Span {
  const { sequence, steps } = track.path;
  const size = sizeOf(sequence.rig);
  const isEnd = (frame: number): boolean => !loops(sequence) && (frame === 0 || frame === steps);
  while (from < to) {
    const print = track.bestPrint([from, to]);
    const excess = (span: Span): number => {
      const { shift, turn, drop } = track.strain(span, print);
      return Math.max(shift / size / MAX_STRAIN.shift, turn / MAX_STRAIN.turn, drop / size / MAX_STRAIN.drop);
    };
    const middle = (from + to) >> 1;
    const [early, late] = [excess([from, middle]), excess([middle + 1, to])];
    if (Math.max(early, late) <= 1) break;
    const trim = Math.ceil((to - from) / 50);
    if (isEnd(to) || (early > late && !isEnd(from))) from += trim;
    else to -= trim;
  }
  return [from, to];
}

/** Fills the gaps in which a foot rises a little and goes nowhere, as a captured one does when its sole is misjudged. */
function withoutBobs(track: LegTrack, carrying: Uint8Array): Uint8Array {
  const { sequence, steps } = track.path;
  const size = sizeOf(sequence.rig);
  const filled = carrying.slice();
  for (const [first, last] of runsOf(sequence.frameCount, (frame) => carrying[frame] === 0, loops(sequence))) {
    const frames = range(last - first + 1).map((step) => first + step);
    const isInner = loops(sequence) ? frames.length < steps : first > 0 && last < steps;
    const stays = (frame: number): boolean =>
      track.path.height(frame) < MAX_BOB * size && track.slide(first - 1, frame + 1).length < MAX_BOB * size;
    if (isInner && !sequence.contacts && frames.every(stays))
      for (const frame of frames) filled[frame % filled.length] = 1;
  }
  return filled;
}

/** For each frame, the height that feet stand at: that of the lowest while the figure hovers, and otherwise 0. */
function floorHeights(paths: readonly SolePath[]): Float64Array {
  const floors = new Float64Array(paths[0].sequence.frameCount);
  for (const [first, last] of hoverSpans(paths, PLANTED_HEIGHT)) {
    for (let frame = first; frame <= last; frame++) floors[frame % floors.length] = lowestHeight(paths, frame);
  }
  return floors;
}

/** Lengthens stances to meet wherever no foot is held although one is near the floor, so that a walk does not hover. */
function withoutHovering(tracks: readonly LegTrack[], spans: readonly (readonly Span[])[]): Span[][] {
  const { sequence, steps } = tracks[0].path;
  const isHeld = new Uint8Array(steps);
  for (const [first, last] of spans.flat()) for (let frame = first; frame < last; frame++) isHeld[frame % steps] = 1;
  const paths = tracks.map(({ path }) => path);
  const floors = floorHeights(paths);
  const isLow = (frame: number): boolean =>
    paths.some((path) => path.height(frame) - floors[frame % sequence.frameCount] <= STANCE_HEIGHT);
  const gaps = runsOf(steps, (interval) => isHeld[interval] === 0, loops(sequence)).filter(([first, last]) =>
    range(last - first + 2).every((step) => isLow(first + step)),
  );
  const isAt = (frame: number, other: number): boolean =>
    loops(sequence) ? (frame - other) % steps === 0 : frame === other;
  const legsAt = (edge: 0 | 1, frame: number): number[] =>
    [...spans.keys()].filter((leg) => spans[leg].some((span) => isAt(span[edge], frame)));
  // The weight passes from one foot to another. A foot cannot pass it to itself, since it has a step to take.
  const share = (gap: Span | undefined, round: (frames: number) => number): number => {
    const [leaving, landing] = gap ? [legsAt(1, gap[0]), legsAt(0, gap[1] + 1)] : [[], []];
    const passes = leaving.length > 0 && landing.length > 0 && !leaving.some((leg) => landing.includes(leg));
    return gap && passes ? round((gap[1] + 1 - gap[0]) / 2) : 0;
  };
  return spans.map((own) =>
    own.map(([first, last]): Span => {
      const before = gaps.find((gap) => isAt(gap[1] + 1, first));
      const after = gaps.find((gap) => isAt(gap[0], last));
      return [first - share(before, Math.floor), last + share(after, Math.ceil)];
    }),
  );
}

function planted(track: LegTrack, span: Span): Planting {
  return { first: span[0], last: span[1], print: track.bestPrint(span) };
}

/** When and where to hold each foot, in frame order. */
export function planPlantings(tracks: readonly LegTrack[]): Planting[][] {
  const { sequence, steps } = tracks[0].path;
  const isCarried = tracks.every(keepsStill);
  const pace = isCarried ? 0 : paceOf(tracks[0]);
  const paths = tracks.map(({ path }) => path);
  const floors = floorHeights(paths);
  const carrying = carryingFrames(paths, pace).map((frames, leg, all) =>
    frames.map((carries, frame) => {
      const isDown = paths[leg].height(frame) - floors[frame] <= STANCE_HEIGHT;
      const stands = isCarried || (isStanding(paths[0], pace) && all.every((each) => each[frame] === 0));
      const keepsPace = floors[frame] > 0 && frame < steps && skidSpeed(paths[leg], frame) < pace / 2;
      return Number(carries === 1 || (isDown && (stands || keepsPace) && !sequence.contacts));
    }),
  );
  const stances = paths.map((path, leg) =>
    restingSpans(path, withoutBobs(tracks[leg], carrying[leg])).map(
      ([first, last]): Span => (loops(sequence) && last - first + 1 === steps ? [0, steps] : [first, last]),
    ),
  );
  if (isStanding(paths[0], pace)) {
    const feet = stances.map((spans, leg) => spans.map((span) => ({ track: tracks[leg], span })));
    const plantings = plantStanding(feet.flat().filter(({ track, span }) => track.isUpright(span)));
    const withinReach = (track: LegTrack, planting: Planting): Planting => {
      const span: Span = [planting.first, planting.last];
      const isReached = track.strain(span, planting.print).drop < MAX_STANDING_DROP * sizeOf(sequence.rig);
      return isReached ? planting : planted(track, holdable(track, span));
    };
    return feet.map((own, leg) =>
      own
        .flatMap((foot) => plantings.get(foot) ?? [planted(foot.track, holdable(foot.track, foot.span))])
        .map((planting) => withinReach(tracks[leg], planting)),
    );
  }
  const held = stances.map((spans, leg) => spans.map((span) => holdable(tracks[leg], span)));
  return (sequence.contacts ? held : withoutHovering(tracks, held)).map((spans, leg) =>
    spans.map((span) => planted(tracks[leg], span)),
  );
}
