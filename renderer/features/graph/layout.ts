import type { Graph } from '@manikin/shared/model/project/graph';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

export type Point = Graph['positions'][string];

/** In the graph's own px. */
export const NODE_SIZE = { width: 124, height: 32 };
/** With more nodes than this, a ring would be crowded. */
const MAX_IN_RING = 8;

/** A wide ring, on which no edge crosses a node, or rows for a large library. */
function defaultPosition(index: number, count: number): Point {
  if (count > MAX_IN_RING) {
    const columns = Math.ceil(Math.sqrt(1.5 * count));
    return [(index % columns) * 170, Math.floor(index / columns) * 72];
  }
  const angle = (2 * Math.PI * index) / count;
  return [Math.round(-(170 + 20 * count) * Math.cos(angle)), Math.round(-80 * Math.sin(angle))];
}

/** The middle of each sequence's node, by id. */
export function nodePositions({ positions }: Graph, sequences: readonly Sequence[]): Graph['positions'] {
  const placed = sequences.flatMap(({ id }) => (positions[id] ? [positions[id]] : []));
  // Once the author has arranged the nodes, new ones line up beside them.
  const right = placed.reduce((most, [x]) => Math.max(most, x), Number.NEGATIVE_INFINITY);
  let newcomers = 0;
  const place = (index: number): Point => {
    if (placed.length === 0) return defaultPosition(index, sequences.length);
    const row = newcomers++;
    return [right + 160 * (1 + Math.floor(row / 4)), 80 - 52 * (row % 4)];
  };
  return Object.fromEntries(sequences.map(({ id }, index) => [id, positions[id] ?? place(index)]));
}

export interface EdgeShape {
  readonly path: string;
  /** Where the arrow is, and which way it points, in radians. */
  readonly arrow: Point;
  readonly angle: number;
}

/** From middle to middle, a little to one side, so that the way back has a lane of its own. */
export function edgeShape([fromX, fromY]: Point, [toX, toY]: Point): EdgeShape {
  if (fromX === toX && fromY === toY) {
    return { path: `M${fromX - 20},${fromY} c-14,-46 54,-46 40,0`, arrow: [fromX, fromY - 34], angle: 0 };
  }
  const angle = Math.atan2(toY - fromY, toX - fromX);
  const at = (along: number): Point => [
    fromX + (toX - fromX) * along - 6 * Math.sin(angle),
    fromY + (toY - fromY) * along + 6 * Math.cos(angle),
  ];
  // Past the middle, where neither the way back nor a crossing edge has its arrow.
  return { path: `M${at(0)} L${at(1)}`, arrow: at(0.57), angle };
}
