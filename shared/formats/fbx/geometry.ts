import { type FBXNode, findChildByName, findChildrenByName } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { formatCount } from '../../base/text.ts';
import type { FbxModel } from './models.ts';
import { type FbxFile, numbersOf, textOf } from './parse.ts';
import { type Polygons, readPolygons } from './polygons.ts';

const MAX_UV_SETS = 2;

/** Triangles, with a vertex for each corner that differs from the others at its control point. Lists are by vertex. */
export interface Geometry {
  /** Each vertex's control point. */
  readonly points: Uint32Array;
  readonly positions: Float64Array;
  readonly normals: Float64Array | undefined;
  readonly colours: Float64Array | undefined;
  readonly uvSets: readonly { readonly name: string; readonly values: Float64Array }[];
  /** Three vertices for each triangle. */
  readonly indices: Uint32Array;
  /** For each triangle, its material's place among the model's. */
  readonly slots: Float64Array;
}

/** Some numbers for each corner of a mesh. */
interface Layer {
  readonly values: ArrayLike<number>;
  readonly width: number;
  /** For each corner, where its numbers start in `values`. What lies outside them counts as 0. */
  readonly starts: Int32Array;
}

/** @throws InputError if the meshes, each counted as often as it is shown, have too many corners. */
export function checkMeshSize(file: FbxFile, models: readonly FbxModel[]): void {
  const corners = models.reduce((sum, { geometry }) => sum + numbersOf(geometry?.node, 'PolygonVertexIndex').length, 0);
  if (corners <= LIMITS.fbxCorners) return;
  const cause = `its polygons’ ${formatCount(corners)} corners are past the limit of ${formatCount(LIMITS.fbxCorners)}.`;
  throw fileError(file.name, null, cause);
}

/** A layer has a value for each corner, control point or polygon, or one for all; directly, or through a list of indices. */
function readLayer(
  { points, owners }: Polygons,
  node: FBXNode | undefined,
  name: string,
  indexName: string,
  width: number,
): Layer | undefined {
  const values = numbersOf(node, name);
  if (!node || values.length === 0) return undefined;
  const mapping = textOf(findChildByName(node, 'MappingInformationType'));
  const indices = textOf(findChildByName(node, 'ReferenceInformationType')).startsWith('Index')
    ? numbersOf(node, indexName)
    : [];
  const elements = /^By(Vert|ControlPoint)/.test(mapping) ? points : mapping === 'ByPolygon' ? owners : undefined;
  const isShared = mapping === 'AllSame';
  const starts = new Int32Array(points.length);
  for (let corner = 0; corner < starts.length; corner++) {
    const element = isShared ? 0 : elements ? elements[corner] : corner;
    starts[corner] = width * (indices.length > 0 ? indices[element] : element);
  }
  return { values, width, starts };
}

function agreeAt({ values, width, starts }: Layer, a: number, b: number): boolean {
  if (starts[a] === starts[b]) return true;
  for (let part = 0; part < width; part++) if (values[starts[a] + part] !== values[starts[b] + part]) return false;
  return true;
}

/** At a control point with more vertices than this, only the latest are compared, so that time stays in line with size. */
const MAX_COMPARED = 32;

/** Gives each triangle's vertices, and for each vertex a corner that it stands for. */
function weld(
  { points, triangles }: Polygons,
  pointCount: number,
  layers: readonly Layer[],
): { indices: Uint32Array; corners: number[] } {
  // The vertices of each control point, as linked lists.
  const latest = new Int32Array(pointCount).fill(-1);
  const [earlier, corners]: number[][] = [[], []];
  const indices = new Uint32Array(triangles.length);
  const agree = (a: number, b: number): boolean => {
    for (const layer of layers) if (!agreeAt(layer, a, b)) return false;
    return true;
  };
  for (let at = 0; at < triangles.length; at++) {
    const corner = triangles[at];
    let vertex = latest[points[corner]];
    for (let tried = 1; vertex >= 0 && !agree(corners[vertex], corner); tried++)
      vertex = tried < MAX_COMPARED ? earlier[vertex] : -1;
    if (vertex < 0) {
      earlier.push(latest[points[corner]]);
      vertex = corners.push(corner) - 1;
      latest[points[corner]] = vertex;
    }
    indices[at] = vertex;
  }
  return { indices, corners };
}

function valuesAt({ values, width, starts }: Layer, corners: readonly number[]): Float64Array {
  const picked = new Float64Array(width * corners.length);
  for (let vertex = 0; vertex < corners.length; vertex++) {
    for (let part = 0; part < width; part++)
      picked[width * vertex + part] = values[starts[corners[vertex]] + part] ?? 0;
  }
  return picked;
}

/** Tangents are left out, since engines work out their own. @throws InputError for a damaged polygon. */
export function readGeometry(file: FbxFile, node: FBXNode): Geometry {
  const polygons = readPolygons(file, node);
  const layerOf = (kind: string, name: string, indexName: string, width: number): Layer | undefined =>
    readLayer(polygons, findChildByName(node, `LayerElement${kind}`), name, indexName, width);
  const normals = layerOf('Normal', 'Normals', 'NormalsIndex', 3);
  const colours = layerOf('Color', 'Colors', 'ColorIndex', 4);
  const materials = layerOf('Material', 'Materials', '', 1);
  const uvSets = findChildrenByName(node, 'LayerElementUV')
    .slice(0, MAX_UV_SETS)
    .flatMap((set) => {
      const layer = readLayer(polygons, set, 'UV', 'UVIndex', 2);
      return layer ? { name: textOf(findChildByName(set, 'Name')), layer } : [];
    });

  const places = numbersOf(node, 'Vertices');
  const layers = [normals, colours, ...uvSets.map(({ layer }) => layer)].filter((layer) => layer !== undefined);
  const { indices, corners } = weld(polygons, Math.floor(places.length / 3), layers);
  const firstCorners = polygons.triangles.filter((_, at) => at % 3 === 0);
  return {
    points: new Uint32Array(corners.map((corner) => polygons.points[corner])),
    positions: valuesAt(
      { values: places, width: 3, starts: new Int32Array(polygons.points).map((point) => 3 * point) },
      corners,
    ),
    normals: normals && valuesAt(normals, corners),
    colours: colours && valuesAt(colours, corners),
    uvSets: uvSets.map(({ name, layer }) => ({ name, values: valuesAt(layer, corners) })),
    indices,
    slots: materials ? valuesAt(materials, firstCorners) : new Float64Array(firstCorners.length),
  };
}
