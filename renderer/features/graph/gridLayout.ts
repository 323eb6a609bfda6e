import { clamp } from '@manikin/shared/base/math/scalar';
import type { Graph } from '@manikin/shared/model/project/graph';
import type { GraphElements } from './elements.ts';

/** In the graph's own px. Every other row is set in by half a cell, so that fewer edges run through nodes. */
const CELL = { width: 164, height: 58 };
/** Columns for each row, which suits the panel's shape. */
const ASPECT = 1.25;
/** What an edge through a node costs, in px of edge. */
const THROUGH_NODE = 420;
/** With more joined nodes than this, they stay in the order of the library. */
const MAX_ARRANGED = 48;
const SWAPS_PER_NODE = 260;

/** Nodes on a grid that fills the panel, swapped about until joined ones are near and few edges run through a node. */
export function gridLayout({ nodes, links }: GraphElements): Graph['positions'] {
  const joined = new Set(links.flatMap(({ from, to }) => [from, to]));
  const ids = nodes.map(({ id }) => id).sort((a, b) => Number(joined.has(b)) - Number(joined.has(a)));
  const rows = Math.max(Math.round(Math.sqrt(ids.length / ASPECT)), 1);
  const cells = ids.map((_, cell): [number, number] => [
    CELL.width * (Math.floor(cell / rows) + ((cell % rows) % 2) / 2),
    CELL.height * (cell % rows),
  ]);
  const pairs = [...new Set(links.map(({ from, to }) => String([ids.indexOf(from), ids.indexOf(to)].sort())))];
  const edges = pairs.map((pair) => pair.split(',').map(Number));
  const count = joined.size <= MAX_ARRANGED ? joined.size : 0;

  // The cost of an edge between two cells does not depend on what is in the others.
  const costs = cells.slice(0, count).map(([ax, ay], a) =>
    cells.slice(0, count).map(([bx, by], b) => {
      const length = Math.hypot(bx - ax, by - ay);
      const isOnEdge = ([x, y]: readonly number[], cell: number): boolean => {
        const along = clamp(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length ** 2, 0, 1);
        return (
          cell !== a &&
          cell !== b &&
          Math.abs(ay + along * (by - ay) - y) < 18 &&
          Math.abs(ax + along * (bx - ax) - x) < 62
        );
      };
      return a === b ? 0 : length + THROUGH_NODE * cells.filter(isOnEdge).length;
    }),
  );
  const cellOf = [...ids.keys()];
  const total = (): number => edges.reduce((sum, [a, b]) => sum + costs[cellOf[a]][cellOf[b]], 0);
  let [cost, seed] = [count > 0 ? total() : 0, 1];
  const pick = (): number => {
    seed = (seed * 16_807) % 2_147_483_647;
    return seed % count;
  };
  for (let left = SWAPS_PER_NODE * count; left > 0; left--) {
    const [a, b] = [pick(), pick()];
    [cellOf[a], cellOf[b]] = [cellOf[b], cellOf[a]];
    const next = total();
    // Early on a swap may make things a little worse, which gets it out of the first fair arrangement.
    if (next < cost + (THROUGH_NODE * left) / (SWAPS_PER_NODE * count)) cost = next;
    else [cellOf[a], cellOf[b]] = [cellOf[b], cellOf[a]];
  }
  return Object.fromEntries(ids.map((id, node) => [id, cells[cellOf[node]]]));
}
