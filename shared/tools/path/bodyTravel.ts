import { originOf } from '../../base/math/matrix.ts';
import {
  distanceBetween,
  invertMove,
  mixPlacements,
  moved,
  ORIGIN,
  type Placement,
  placedPoint,
} from '../../base/math/placement.ts';
import { fromAxisAngle, multiply } from '../../base/math/quaternion.ts';
import { clamp, median, range } from '../../base/math/scalar.ts';
import { UP, type Vec3, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { endPoint } from '../../model/rig/limb.ts';
import { hasFigure, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import { bonePlacement, followedHeading, placementTaking, rootTrackOf } from './ownRoot.ts';
import { steadied } from './steadied.ts';

const DEGREE = Math.PI / 180;

// Lengths are in metres for a figure of a person's size.

/** How far the hips of a moving figure sway and twist about its path. */
const SWAY = { length: 0.07, turn: 12 * DEGREE };

/** A figure that gets no further than this, and ends as near to its start, is only shifting its weight. */
const FIDGET = { reach: 0.2, net: 0.1, turnReach: 25 * DEGREE, netTurn: 15 * DEGREE };

/** In ms. A move or a turn that is taken back within this time is part of the action, such as a blow, however wide. */
const MAX_FEINT_TIME = 2500;

/** Hips that start within this of their place at rest are in a stance, and not somewhere else on the floor. */
const STANCE = { length: 0.35, turn: 50 * DEGREE };

/** In s, to either side of a frame: the time over which a figure is seen to be moving. */
const ACTIVITY_RADIUS = 0.2;

/** A bone's origin and heading, seen from the model's own root. */
interface Sighting {
  readonly point: Vec3;
  readonly heading: number;
}

/** For each of frames 0..K: the model's own root, and as seen from it the hips and then each foot. */
function sight(sequence: Sequence): { roots: Placement[]; rows: Sighting[][] } {
  const { rig } = sequence;
  const watched = [{ bone: rolesOf(rig).pelvis, point: ZERO }, ...legsOf(rig).map(endPoint)];
  const poser = new Poser(rig);
  const roots: Placement[] = [];
  const rows: Sighting[][] = [];
  for (const frame of range(intervalCount(sequence) + 1)) {
    const root = bonePlacement(poser.load(sampleFrame(sequence, frame)), rootTrackOf(sequence), roots.at(-1));
    const [back, turnBack] = [invertMove(root), fromAxisAngle(UP, -root.heading)];
    roots.push(root);
    rows.push(
      watched.map(({ bone, point }, index) => ({
        point: placedPoint(back, poser.point({ bone, point })),
        heading: followedHeading(multiply(turnBack, turnFromRest(poser, bone)), rows.at(-1)?.[index].heading ?? 0),
      })),
    );
  }
  return { roots, rows };
}

/**
 * Follows the hips (the first value) only as far as a foot goes with them. So a crouch or a swing of a sword, where the
 * feet stay, is no travel, and neither is a kick or a walk on the spot, where the hips stay.
 */
function agreed(before: number, [hips, ...feet]: readonly number[]): number {
  if (feet.length === 0) return hips;
  return median([before, hips, clamp(hips, Math.min(...feet), Math.max(...feet))]);
}

/** How far the figure has turned since the first frame, sway and all. */
function turnsOf(rows: readonly Sighting[][]): number[] {
  let turn = 0;
  return rows.map((row) => {
    turn = agreed(
      turn,
      row.map(({ heading }, index) => heading - rows[0][index].heading),
    );
    return turn;
  });
}

/** Where the point under the hips has gone since the first frame, sway and all, given how the figure has turned. */
function placesOf(rows: readonly Sighting[][], turns: readonly number[]): Placement[] {
  const [x, , z] = rows[0][0].point;
  const stance = rows[0].map(({ point }): Vec3 => [point[0] - x, 0, point[2] - z]);
  let place: Placement = { x, z, heading: 0 };
  return rows.map((row, frame) => {
    const heading = turns[frame];
    // Each axis is judged apart, so they are the figure's own.
    const facing = { ...ORIGIN, heading: heading + rows[0][0].heading };
    const [before, ...votes] = [
      place,
      ...row.map(({ point }, index) => placementTaking(stance[index], point, heading)),
    ].map((each) => moved(invertMove(facing), each));
    const along = (axis: 'x' | 'z'): number =>
      agreed(
        before[axis],
        votes.map((vote) => vote[axis]),
      );
    place = { ...moved(facing, { x: along('x'), z: along('z'), heading: 0 }), heading };
    return place;
  });
}

/** For each frame, 0 where the figure stands and 1 where it is on the move. */
function activityOf(places: readonly Placement[], rate: number, size: number): number[] {
  const radius = Math.ceil(ACTIVITY_RADIUS * rate);
  return places.map((_, frame) => {
    const [from, to] = [-radius, radius].map((shift) => places[clamp(frame + shift, 0, places.length - 1)]);
    const turn = Math.abs(to.heading - from.heading);
    return Math.min(Math.max(distanceBetween(from, to) / (SWAY.length * size), turn / SWAY.turn), 1);
  });
}

function isFidget(changes: readonly number[], reach: number, net: number): boolean {
  return changes.every((change) => Math.abs(change) < reach) && Math.abs(changes[changes.length - 1]) < net;
}

/** The way that a figure faces, from its hips' heading and the way that it goes, which is the truer guide. */
export function facingOf(hips: number, going: number | null): number {
  if (going === null) return hips;
  const quarterTurns = Math.round((hips - going) / (Math.PI / 2));
  const square = going + (quarterTurns * Math.PI) / 2;
  return Math.abs(square - hips) < 25 * DEGREE ? square : hips;
}

/** Which way the path starts. A keyed clip faces forward and goes along an axis or a diagonal, however its hips stand. */
function startHeading(rows: readonly Sighting[][], path: readonly Placement[], size: number): number {
  const far = path.findIndex((place) => distanceBetween(place, path[0]) > 0.5 * size);
  const lead = range(Math.max(far, 1));
  const hips = lead.reduce((sum, frame) => sum + rows[frame][0].heading - path[frame].heading, 0) / lead.length;
  const toward = ({ x, z, heading }: Placement): number => Math.atan2(x - path[0].x, z - path[0].z) - heading / 2;
  const going = far < 0 ? null : toward(path[far]);
  const isSquare =
    going === null ||
    [going, toward(path[path.length - 1])].some((way) => Math.abs(Math.sin(4 * way)) < Math.sin(4 * DEGREE));
  return isSquare && Math.abs(hips) < STANCE.turn ? 0 : facingOf(hips, going);
}

function hipTravel(sequence: Sequence, rows: readonly Sighting[][]): Placement[] {
  const { rig } = sequence;
  const size = sizeOf(rig);
  const rate = (1000 * intervalCount(sequence)) / (sequence.duration || 1);
  const rawTurns = turnsOf(rows);
  const activity = activityOf(placesOf(rows, rawTurns), rate, size);
  const slack = (sway: number): number[] => activity.map((share) => share * sway);
  const isBrief = sequence.duration < MAX_FEINT_TIME;
  const turns = isFidget(rawTurns, isBrief ? Infinity : FIDGET.turnReach, FIDGET.netTurn)
    ? rows.map(() => 0)
    : steadied(rawTurns, slack(SWAY.turn), rate);
  const places = placesOf(rows, turns);
  const stays = isFidget(
    places.map((place) => distanceBetween(place, places[0])),
    isBrief ? Infinity : FIDGET.reach * size,
    FIDGET.net * size,
  );
  const [xs, zs] = (['x', 'z'] as const).map((axis) => {
    const values = places.map((place) => (stays ? places[0] : place)[axis]);
    return steadied(values, slack(SWAY.length * size), rate);
  });
  const path = turns.map((heading, frame) => ({ x: xs[frame], z: zs[frame], heading }));

  const heading = startHeading(rows, path, size);
  const hips = rows[0][0].point;
  const elsewhere = placementTaking(originOf(restMatrices(rig), rolesOf(rig).pelvis), hips, heading);
  const start = distanceBetween(elsewhere, ORIGIN) < STANCE.length * size ? { ...ORIGIN, heading } : elsewhere;
  const fromHips = moved(invertMove(path[0]), start);
  return path.map((place) => moved(place, fromHips));
}

/**
 * The travel and turning that are keyed in the body and not yet in the path, for each of frames 0..K, in the pose's own
 * space. A model's own root track is taken exactly. Of the hips' motion, sway and twist are left out.
 */
export const bodyPlacements = memoize((sequence: Sequence): readonly Placement[] => {
  if (!hasFigure(sequence)) return range(intervalCount(sequence) + 1).map(() => ORIGIN);
  const { roots, rows } = sight(sequence);
  return hipTravel(sequence, rows).map((place, frame) => moved(roots[frame], place));
});

/** `bodyPlacements` at any frame in 0..K, whole or not. */
export function bodyTravel(sequence: Sequence): (frame: number) => Placement {
  const places = bodyPlacements(sequence);
  return (frame) => {
    const before = clamp(Math.floor(frame), 0, places.length - 1);
    return mixPlacements(places[before], places[before + 1] ?? places[before], frame - before);
  };
}
