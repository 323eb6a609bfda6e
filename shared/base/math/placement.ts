/** A place on the floor, or a move across it. The figure faces +Z at heading 0, and its left is +X. */
export interface Placement {
  /** In metres. */
  readonly x: number;
  readonly z: number;
  /** About +Y, in radians. Never wrapped. */
  readonly heading: number;
}

export const ORIGIN: Placement = { x: 0, z: 0, heading: 0 };

export function straightAhead(metres: number): Placement {
  return { x: 0, z: metres, heading: 0 };
}

/** Where `move`, given in the figure's own frame, takes it from `start`. */
export function moved(start: Placement, move: Placement): Placement {
  const sine = Math.sin(start.heading);
  const cosine = Math.cos(start.heading);
  return {
    x: start.x + move.x * cosine + move.z * sine,
    z: start.z + move.z * cosine - move.x * sine,
    heading: start.heading + move.heading,
  };
}

/** The move that takes the figure from one place to another. */
export function moveBetween(from: Placement, to: Placement): Placement {
  return moved({ ...ORIGIN, heading: -from.heading }, { ...to, x: to.x - from.x, z: to.z - from.z });
}
