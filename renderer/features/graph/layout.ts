import { memoize } from '@manikin/shared/base/memoize';
import type { Graph } from '@manikin/shared/model/project/graph';
import type { GraphElements } from './elements.ts';
import { gridLayout } from './gridLayout.ts';

export type Point = Graph['positions'][string];

/** In the graph's own px. */
export const NODE_SIZE = { width: 124, height: 32 };
/** With more nodes than this, a ring would be crowded. */
const MAX_IN_RING = 8;

/** A wide ring, on which no edge crosses a node. */
function ring({ nodes }: GraphElements): Graph['positions'] {
  const place = (index: number): Point => {
    const angle = (2 * Math.PI * index) / nodes.length;
    return [Math.round(-(170 + 20 * nodes.length) * Math.cos(angle)), Math.round(-80 * Math.sin(angle))];
  };
  return Object.fromEntries(nodes.map(({ id }, index) => [id, place(index)]));
}

const arranged = memoize((elements: GraphElements) =>
  (elements.nodes.length > MAX_IN_RING ? gridLayout : ring)(elements),
);

/** The middle of each node, by id. */
export function nodePositions({ positions }: Graph, elements: GraphElements): Graph['positions'] {
  const placed = elements.nodes.flatMap(({ id }) => (positions[id] ? [positions[id]] : []));
  if (placed.length === 0) return arranged(elements);
  // Once the author has arranged the nodes, new ones are arranged beside them.
  const right = Math.max(...placed.map(([x]) => x)) + 160;
  const nodes = elements.nodes.filter(({ id }) => !positions[id]);
  const links = elements.links.filter(({ from, to }) => !positions[from] && !positions[to]);
  const fresh = gridLayout({ nodes, links });
  const left = Math.min(...Object.values(fresh).map(([x]) => x));
  return Object.fromEntries(
    elements.nodes.map(({ id }) => [id, positions[id] ?? [fresh[id][0] - left + right, fresh[id][1] - 96]]),
  );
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
