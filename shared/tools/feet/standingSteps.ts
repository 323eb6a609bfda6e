import { moveBetween } from '../../base/math/placement.ts';
import { clamp, lastAtMost, nearestTurn, range } from '../../base/math/scalar.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { sizeOf } from './legs.ts';
import type { LegTrack, Planting } from './legTrack.ts';
import type { Span } from './runs.ts';

// A standing figure whose feet slide along the floor has to take steps that its keys do not have.
// Lengths are in metres for a figure of a person's size.

/** A foot that ends no further from where it began, and needs no more on the way, stays where it is. */
const STAYS = { length: 0.06, turn: 0.35, shift: 0.25, drop: 0.06 };

/** The most that one step covers, in metres and radians. */
const MAX_STEP = { length: 0.55, turn: 1.1 };

/** In ms. */
const STEP_TIME = { min: 220, max: 450 };

/** The share of a step's time in which both feet are down. */
const SETTLE_SHARE = 0.12;

/** A turn of one radian counts as a slide of so many metres. */
const TURN_RADIUS = 0.15;

/** The share of a slide, at either end, that is only easing and gets no step of its own. */
const EASING_SHARE = 0.03;

const LIFT = { min: 0.02, share: 0.12, max: 0.06 };

/** A foot that is down over some frames. */
export interface Standing {
  readonly track: LegTrack;
  readonly span: Span;
}

function mustStep({ track, span }: Standing): boolean {
  const size = sizeOf(track.path.sequence.rig);
  const net = track.slide(...span);
  const { shift, turn, drop } = track.strain(span, track.bestPrint(span));
  const strays = shift > STAYS.shift * size || drop > STAYS.drop * size || turn > MAX_STEP.turn;
  return span[1] - span[0] > 3 && (net.length > STAYS.length * size || net.turn > STAYS.turn || strays);
}

/** Legs step in two teams: left and right, or with more legs the diagonals. */
function teamOf({ track: { leg, path } }: Standing): number {
  const row = rolesOf(path.sequence.rig).legRows.findIndex((legs) => legs.includes(leg));
  return (row + Number(leg.side === 'left')) % 2;
}

/** The team on the side that the figure goes or turns to. It steps first, so that the legs do not cross. */
function leadingTeam(feet: readonly Standing[], [first, last]: Span): number {
  const { track } = feet[0];
  const moves = feet.flatMap((foot) =>
    range(last - first).map((step) =>
      moveBetween(foot.track.printAt(first + step), foot.track.printAt(first + step + 1)),
    ),
  );
  const leftward = moves.reduce((sum, { x, heading }) => sum + x + TURN_RADIUS * nearestTurn(heading, 0), 0);
  return (teamOf(feet[0]) + Number(leftward > 0 !== (track.leg.side === 'left'))) % 2;
}

/** When each step of some feet that slide together is taken, in turn. */
function stepTimes(feet: readonly Standing[], [first, last]: Span, teams: number): Span[] {
  const { path } = feet[0].track;
  const slides = feet.map(({ track }) =>
    range(last - first).map((step) => track.slide(first + step, first + step + 1)),
  );
  const progress = [0];
  for (const step of range(last - first)) {
    progress.push(
      slides.reduce((sum, each) => sum + each[step].length + TURN_RADIUS * each[step].turn, progress[step]),
    );
  }
  const easing = loops(path.sequence) ? 0 : EASING_SHARE;
  const frameAt = (share: number): number =>
    first + lastAtMost(progress, (easing + share * (1 - 2 * easing)) * progress[last - first] * (1 + 1e-9));

  const total = (part: 'length' | 'turn'): number =>
    Math.max(...slides.map((each) => each.reduce((sum, slide) => sum + slide[part], 0)));
  const wanted = Math.max(
    total('length') / (MAX_STEP.length * sizeOf(path.sequence.rig)),
    total('turn') / MAX_STEP.turn,
  );
  const frameTime = (path.time(last) - path.time(first)) / (last - first);
  const minFrames = Math.max(Math.ceil(STEP_TIME.min / frameTime), 3);
  const rounds = clamp(Math.ceil(wanted), 1, Math.max(Math.floor((last - first) / minFrames / teams), 1));
  const count = rounds * teams;

  // Equal shares of the slide, pushed apart where that would hurry a step.
  const room = Math.min(minFrames, Math.floor((last - first) / count));
  const edges = range(count + 1).map((edge) => frameAt(edge / count));
  for (let edge = 1; edge <= count; edge++) edges[edge] = Math.max(edges[edge], edges[edge - 1] + room);
  for (let edge = count; edge >= 0; edge--)
    edges[edge] = Math.min(edges[edge], (edges[edge + 1] ?? last + room) - room);
  return range(count).map((step): Span => {
    const frames = Math.min(edges[step + 1] - edges[step], Math.ceil(STEP_TIME.max / frameTime));
    const start = clamp(frameAt((step + 0.5) / count) - (frames >> 1), edges[step], edges[step + 1] - frames);
    return [
      start + (step > 0 || loops(path.sequence) ? Math.min(Math.ceil(SETTLE_SHARE * frames), frames - 2) : 0),
      start + frames,
    ];
  });
}

/** The stances between a foot's steps. Each footprint is where the keys have the foot in the middle of it. */
function plantingsAround({ track, span: [first, last] }: Standing, steps: readonly Span[]): Planting[] {
  const { sequence, steps: lap } = track.path;
  const isRing = loops(sequence) && last - first >= lap;
  const edges = isRing ? [...steps.flat().slice(1), steps[0][0] + lap] : [first, ...steps.flat(), last];
  const stances = range(edges.length / 2).map((index): Planting => {
    const [from, to] = [edges[2 * index], edges[2 * index + 1]];
    const at = !isRing && from === first ? from : !isRing && to === last ? to : Math.round((from + to) / 2);
    return { first: from, last: to, print: track.printAt(at) };
  });
  const size = sizeOf(sequence.rig);
  return stances.map((stance, index) => {
    const step = steps[isRing ? (index + 1) % steps.length : index];
    const lift = step && clamp(LIFT.share * 2 * track.slide(...step).length, LIFT.min * size, LIFT.max * size);
    return { ...stance, lift };
  });
}

/** Plants the feet of a standing figure. Those that slide take steps, by turns, so that the weight stays on a foot. */
export function plantStanding(feet: readonly Standing[]): Map<Standing, Planting[]> {
  const plantings = new Map<Standing, Planting[]>();
  const stepping = new Set(feet.filter(mustStep));
  for (const foot of feet) {
    const { track, span } = foot;
    if (!stepping.has(foot)) plantings.set(foot, [{ first: span[0], last: span[1], print: track.bestPrint(span) }]);
    if (plantings.has(foot)) continue;
    const together = [foot];
    let shared = span;
    for (const other of stepping) {
      const overlap: Span = [Math.max(shared[0], other.span[0]), Math.min(shared[1], other.span[1])];
      if (other === foot || plantings.has(other) || overlap[1] - overlap[0] < 6) continue;
      together.push(other);
      shared = overlap;
    }
    const teams = new Set(together.map(teamOf)).size;
    const [times, lead] = [stepTimes(together, shared, teams), leadingTeam(together, shared)];
    for (const each of together) {
      const own = times.filter((_, step) => teams === 1 || (step + lead) % 2 === teamOf(each));
      plantings.set(each, plantingsAround(each, own));
    }
  }
  return plantings;
}
