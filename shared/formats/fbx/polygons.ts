import { extractGeometry } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
import type { FBXNode } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { isIndex } from '../../base/math/scalar.ts';
import { cross, dot, subtract, vectorAt } from '../../base/math/vector.ts';
import { formatCount } from '../../base/text.ts';
import { type FbxFile, faultAt, numbersOf } from './parse.ts';

/** Cutting a polygon into triangles takes time by the square of its corners. */
const MAX_POLYGON_CORNERS = 4096;

/** A quadrilateral's two triangles, counted from a corner on its diagonal. */
const QUAD_STEPS = [0, 1, 2, 0, 2, 3];

/** A corner is one polygon's use of a control point. Corners are numbered through the whole mesh. */
export interface Polygons {
  /** For each corner, its control point and its polygon. */
  readonly points: Uint32Array;
  readonly owners: Uint32Array;
  /** Three corners for each triangle. */
  readonly triangles: readonly number[];
}

/** Whether the diagonal from a quadrilateral's first corner lies inside it. If not, the other one does. */
function splitsSimply(places: ArrayLike<number>, points: Uint32Array, first: number): boolean {
  const start = vectorAt(places, 3 * points[first]);
  const diagonal = subtract(vectorAt(places, 3 * points[first + 2]), start);
  const before = subtract(vectorAt(places, 3 * points[first + 1]), start);
  const after = subtract(vectorAt(places, 3 * points[first + 3]), start);
  return dot(cross(before, diagonal), cross(diagonal, after)) >= 0;
}

/** Triangles for polygons of any shape, by the parser's ear clipping. A polygon's last corner is its complement. */
function clipEars(places: ArrayLike<number>, points: Uint32Array, corners: readonly number[]): number[] {
  const own = corners.map((corner) => (corner < 0 ? ~corner : corner));
  const record = (name: string, value: Float64Array): FBXNode => ({
    name,
    properties: [{ type: 'float64[]', value }],
    children: [],
  });
  const children = [
    record('Vertices', Float64Array.from(own.flatMap((corner) => vectorAt(places, 3 * points[corner])))),
    record(
      'PolygonVertexIndex',
      Float64Array.from(corners, (corner, at) => (corner < 0 ? ~at : at)),
    ),
  ];
  const { indices, controlPointIndices } = extractGeometry({ name: 'Geometry', properties: [], children }, 0);
  return Array.from(indices, (vertex) => own[controlPointIndices?.[vertex] ?? 0]);
}

/** @throws InputError for a corner that has no control point, or a polygon past the limit. */
export function readPolygons(file: FbxFile, geometry: FBXNode): Polygons {
  const [places, listed] = [numbersOf(geometry, 'Vertices'), numbersOf(geometry, 'PolygonVertexIndex')];
  const pointCount = Math.floor(places.length / 3);
  const [points, owners] = [new Uint32Array(listed.length), new Uint32Array(listed.length)];
  const [triangles, awkward]: number[][] = [[], []];
  for (let corner = 0, first = 0, polygon = 0; corner < listed.length; corner++) {
    // A polygon's last corner is stored as its complement.
    const point = listed[corner] < 0 ? -1 - listed[corner] : listed[corner];
    if (!isIndex(point, pointCount))
      throw faultAt(file, geometry, 'a polygon refers to a vertex that the mesh does not have.');
    points[corner] = point;
    owners[corner] = polygon;
    const count = corner - first + 1;
    if (count > MAX_POLYGON_CORNERS) {
      throw faultAt(file, geometry, `a polygon is past the limit of ${formatCount(MAX_POLYGON_CORNERS)} corners.`);
    }
    if (listed[corner] >= 0) continue;
    if (count === 3) triangles.push(first, first + 1, corner);
    else if (count === 4) {
      const start = splitsSimply(places, points, first) ? 0 : 1;
      for (const step of QUAD_STEPS) triangles.push(first + ((start + step) % 4));
    } else if (count > 3) for (let each = first; each <= corner; each++) awkward.push(each === corner ? ~each : each);
    first = corner + 1;
    polygon++;
  }
  return {
    points,
    owners,
    triangles: awkward.length > 0 ? triangles.concat(clipEars(places, points, awkward)) : triangles,
  };
}
