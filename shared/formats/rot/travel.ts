import { distanceBetween, moveBetween, type Placement } from '../../base/math/placement.ts';
import { nearestTurn, rounded } from '../../base/math/scalar.ts';
import { placementsOf, setTravel, withoutPath, withPath } from '../../edit/path.ts';
import { isClassic } from '../../model/rig/classic.ts';
import { hasPathKeys, hasPlainPath } from '../../model/sequence/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { rerouted } from '../../tools/path/extractPath.ts';

const DEGREE = Math.PI / 180;
/** Less than this is not worth a word: in metres, as a share of the way travelled, and in radians. */
const SLIGHT = { length: 0.05, share: 0.1, turn: 10 * DEGREE };
/** In metres. A figure that gets no further is turning on the spot, which the body's yaw can hold. */
const ON_THE_SPOT = 0.5;

const metres = (length: number): string => `${rounded(Math.abs(length), 2)} m`;
const degrees = (angle: number): string => `${Math.round(Math.abs(angle) / DEGREE)}°`;

/** For each frame, how far the figure has gone along its own facing and to its own left, and how far it has turned. */
function progressOf(placements: readonly Placement[]): Placement[] {
  let [x, z] = [0, 0];
  return placements.map((place, frame) => {
    const before = placements[frame - 1] ?? place;
    const step = moveBetween({ ...before, heading: (before.heading + place.heading) / 2 }, place);
    [x, z] = [x + step.x, z + step.z];
    return { x, z, heading: place.heading - placements[0].heading };
  });
}

function furthest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

/**
 * A sequence of the classic figure with the only path that a `.ROT` has: from the origin, straight ahead at one speed.
 * `losses` says what that changed, a sentence each.
 */
export function withRotTravel(sequence: Sequence): { sequence: Sequence; losses: string[] } {
  if (!isClassic(sequence.rig) || hasPlainPath(sequence)) return { sequence, losses: [] };
  const placements = placementsOf(sequence);
  const progress = progressOf(placements);
  const mean = (1e6 * progress[progress.length - 1].z) / (sequence.duration || 1);
  const straight = setTravel(withoutPath(sequence), { speed: hasPathKeys(sequence) ? mean : sequence.speed });
  const line = placementsOf(straight);

  const [start] = placements;
  const facing = nearestTurn(start.heading, 0);
  const turn = furthest(progress.map(({ heading }) => heading));
  const sideways = furthest(progress.map(({ x }) => x));
  const surge = furthest(progress.map(({ z }, frame) => z - line[frame].z));
  const slight = Math.max(SLIGHT.length, SLIGHT.share * furthest(progress.map(({ z }) => z)));
  const keepsTurn =
    !loops(sequence) && turn > 0 && placements.every((place) => distanceBetween(place, start) < ON_THE_SPOT);
  const turning = (): Placement[] => line.map((place, frame) => ({ ...place, heading: progress[frame].heading }));
  const losses = [
    Math.abs(facing) > SLIGHT.turn && `It is turned by ${degrees(facing)} to face forward.`,
    sideways > slight &&
      `A .ROT only goes forward or back, so its ${metres(sideways)} of sideways travel is left out, and its feet will slide.`,
    turn > SLIGHT.turn && !keepsTurn && `A .ROT only goes straight, so its turn of ${degrees(turn)} is left out.`,
    surge > slight &&
      `A .ROT has one steady speed, ${straight.speed} mm/s, which is up to ${metres(surge)} ahead of its path or behind.`,
  ];
  return {
    sequence: keepsTurn
      ? { ...straight, tracks: withoutPath(rerouted(withPath(straight, turning()), line)).tracks }
      : straight,
    losses: losses.filter((loss) => loss !== false),
  };
}
