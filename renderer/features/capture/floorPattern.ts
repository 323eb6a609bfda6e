import { type Placement, placedPoint } from '@manikin/shared/base/math/placement';
import { steadyVelocity } from '@manikin/shared/evaluate/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

/** A chequer on the floor. It repeats every two cells. */
export interface FloorPattern {
  /** A place in the world, in cells along the travel and across it, as seen at a time in ms. */
  cellsAt(x: number, z: number, time: number): [along: number, across: number];
  /** Whether it is only lanes along the travel, with nothing across them. */
  readonly isLanes: boolean;
}

/** A lap shorter than this share of a cell is too short to hold two of its own. */
const MIN_LAP = 0.5;

/**
 * A floor that looks the same at the start of each lap of a loop, so that its picture does not jump. The cells lie along
 * the line or the circle that the figure walks, and a whole number of pairs fits a lap.
 * @param cell The wanted size of a cell, in metres.
 * @param reach How far from the figure the floor is drawn, in metres.
 */
export function floorPattern(sequence: Sequence, wraps: boolean, cell: number, reach: number): FloorPattern {
  const velocity = steadyVelocity(sequence);
  const speed = Math.hypot(velocity.x, velocity.z);
  const turn = velocity.heading;
  if (!wraps || (speed === 0 && turn === 0)) return { cellsAt: (x, z) => [z / cell, x / cell + 0.5], isLanes: false };

  const lap = (speed * sequence.duration) / 1000;
  const isShort = lap < MIN_LAP * cell;
  const size = isShort ? cell : lap / (2 * Math.max(Math.round(lap / (2 * cell)), 1));
  const inTravel = (x: number, z: number, turned: number): [left: number, forward: number] => {
    const back: Placement = { x: 0, z: 0, heading: -Math.atan2(velocity.x, velocity.z) - turned };
    const [left, , forward] = placedPoint(back, [x, 0, z]);
    return [left, forward];
  };
  if (turn === 0) {
    return {
      cellsAt(x: number, z: number): [number, number] {
        const [left, forward] = inTravel(x, z, 0);
        return [forward / size, left / size + 0.5];
      },
      isLanes: isShort,
    };
  }
  const radius = speed / Math.abs(turn);
  return {
    cellsAt(x: number, z: number, time: number): [number, number] {
      // Angles are taken from where the figure is, so that the seam of the circle stays on its far side.
      const turned = (turn * time) / 1000;
      const [left, forward] = inTravel(x - velocity.z / turn, z + velocity.x / turn, turned);
      const angle = Math.abs(turned) + Math.atan2(forward, -Math.sign(turn) * left);
      return [(angle * radius) / size, (Math.hypot(left, forward) - radius) / size + 0.5];
    },
    isLanes: isShort || radius < reach,
  };
}
