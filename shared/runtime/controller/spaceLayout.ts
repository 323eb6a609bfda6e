import type { GraphSpace } from './steering.ts';

/** How a blend space's clips lie to each other. Any point mixes at most three. */
export interface SpaceLayout {
  /** Two numbers a clip, multiplied by `scale`. */
  readonly points: Float64Array;
  /** Makes parameters of unlike units count alike. */
  readonly scale: readonly [number, number];
  /** Indices of clips, in threes and in twos. Clips on one line have no triangles. */
  readonly triangles: Int32Array;
  readonly edges: Int32Array;
}

type Point = readonly [number, number];

function area([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): number {
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

/** Delaunay's triangles: those whose circle holds no other point. */
function triangulate(points: readonly Point[]): number[][] {
  // Mirrored clips lie in fours on circles. Nudging each a little differently picks one of the two diagonals.
  const lifts = points.map(([x, y], index) => x * x + y * y + 1e-7 * Math.sin(1 + index * index));
  const triangles: number[][] = [];
  for (let a = 0; a < points.length; a++) {
    for (let b = a + 1; b < points.length; b++) {
      for (let c = b + 1; c < points.length; c++) {
        const whole = area(points[a], points[b], points[c]);
        if (Math.abs(whole) < 1e-4) continue;
        const isUnder = (point: Point, index: number): boolean =>
          lifts[index] + 1e-11 <
          (area(point, points[b], points[c]) * lifts[a] +
            area(points[a], point, points[c]) * lifts[b] +
            area(points[a], points[b], point) * lifts[c]) /
            whole;
        if (!points.some(isUnder)) triangles.push([a, b, c]);
      }
    }
  }
  return triangles;
}

export function spaceLayout({ clips, velocity }: Pick<GraphSpace, 'clips' | 'velocity'>): SpaceLayout {
  const [tall, wide] = [0, 1].map((axis) => {
    const values = clips.map(({ at }) => at[axis] ?? 0);
    return Math.max(...values) - Math.min(...values) || 1;
  });
  const scale = velocity
    ? ([1 / Math.max(tall, wide), 1 / Math.max(tall, wide)] as const)
    : ([1 / tall, 1 / wide] as const);
  const points = clips.map(({ at: [first, second = 0] }): Point => [first * scale[0], second * scale[1]]);
  const triangles = triangulate(points);
  const axis = tall * scale[0] >= wide * scale[1] && new Set(points.map(([x]) => x)).size > 1 ? 0 : 1;
  const chain = [...points.keys()].sort((a, b) => points[a][axis] - points[b][axis]);
  const edges =
    triangles.length > 0
      ? triangles.flatMap(([a, b, c]) => [a, b, b, c, a, c])
      : chain.flatMap((clip, index) => [clip, chain[index + 1] ?? clip]);
  return {
    points: Float64Array.from(points.flat()),
    scale,
    triangles: Int32Array.from(triangles.flat()),
    edges: Int32Array.from(edges),
  };
}

/** The clips that a point mixes. Set `first` and `second`, then call `find`. */
export class SpaceWeights {
  first = 0.5;
  second = 0.5;
  readonly clips = new Int32Array(3);
  /** They add up to 1. */
  readonly shares = new Float64Array(3);

  /** A point outside the clips takes the nearest point inside. */
  find({ points, scale, triangles, edges }: SpaceLayout): void {
    const { clips, shares } = this;
    const x = this.first * scale[0];
    const y = this.second * scale[1];
    for (let at = 0; at < triangles.length; at += 3) {
      const ax = points[2 * triangles[at]] - x;
      const ay = points[2 * triangles[at] + 1] - y;
      const bx = points[2 * triangles[at + 1]] - x;
      const by = points[2 * triangles[at + 1] + 1] - y;
      const cx = points[2 * triangles[at + 2]] - x;
      const cy = points[2 * triangles[at + 2] + 1] - y;
      const whole = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
      shares[0] = (bx * cy - by * cx) / whole;
      shares[1] = (cx * ay - cy * ax) / whole;
      shares[2] = 1 - shares[0] - shares[1];
      if (shares[0] < 0 || shares[1] < 0 || shares[2] < 0) continue;
      for (let corner = 0; corner < 3; corner++) clips[corner] = triangles[at + corner];
      return;
    }
    let least = Infinity;
    for (let at = 0; at < edges.length; at += 2) {
      const ax = points[2 * edges[at]] - x;
      const ay = points[2 * edges[at] + 1] - y;
      const dx = points[2 * edges[at + 1]] - x - ax;
      const dy = points[2 * edges[at + 1] + 1] - y - ay;
      const along = Math.min(Math.max(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0), 1);
      const squared = (ax + along * dx) ** 2 + (ay + along * dy) ** 2;
      if (squared >= least) continue;
      least = squared;
      clips[0] = edges[at];
      clips[1] = edges[at + 1];
      clips[2] = edges[at];
      shares[0] = 1 - along;
      shares[1] = along;
      shares[2] = 0;
    }
  }
}
