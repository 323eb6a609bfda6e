import { range } from '../../base/math/scalar.ts';
import { cross, length, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import type { PropModel, ShapeName } from '../../model/sequence/prop.ts';
import { addAccessor } from '../gltf/container.ts';
import { type GltfAsset, gltfSchema } from '../gltf/schema.ts';
import { boxAround, packPropModel } from './readModel.ts';

/** A solid along Z, in metres: at each `z`, a ring of `sides` corners with these radii along X and Y. */
interface Piece {
  readonly finish: keyof typeof COLOURS;
  readonly sides: number;
  /** In sides: how far round the first corner is. */
  readonly twist?: number;
  readonly rings: readonly (readonly [z: number, x: number, y: number])[];
}

/** Linear RGB. */
const COLOURS = { steel: [0.6, 0.64, 0.7], brass: [0.6, 0.4, 0.1], wood: [0.3, 0.15, 0.06], red: [0.6, 0.08, 0.05] };

function rod(finish: Piece['finish'], from: number, to: number, radius: number): Piece {
  return { finish, sides: 10, rings: [from, to].map((z) => [z, radius, radius]) };
}

function block(finish: Piece['finish'], from: number, to: number, x: number, y: number): Piece {
  return { finish, sides: 4, twist: 0.5, rings: [from, to].map((z) => [z, x * Math.SQRT2, y * Math.SQRT2]) };
}

function ball(finish: Piece['finish'], centre: number, radius: number): Piece {
  const angles = range(9).map((ring) => (Math.PI * ring) / 8);
  const ringAt = (angle: number): Piece['rings'][number] => {
    const across = radius * Math.sin(angle);
    return [centre - radius * Math.cos(angle), across, across];
  };
  return { finish, sides: 16, rings: angles.map(ringAt) };
}

const BLADE: Piece = {
  finish: 'steel',
  sides: 4,
  rings: [
    [0.08, 0.006, 0.028],
    [0.82, 0.004, 0.02],
    [0.92, 0, 0],
  ],
};

const SHAPES: Readonly<Record<ShapeName, Piece[]>> = {
  Sword: [ball('brass', -0.17, 0.022), rod('wood', -0.16, 0.06, 0.015), block('brass', 0.06, 0.08, 0.012, 0.1), BLADE],
  Staff: [rod('wood', -0.7, 1, 0.017)],
  Box: [block('wood', -0.1, 0.1, 0.1, 0.1)],
  Ball: [ball('red', 0, 0.06)],
};

function normalOf([a, b, c]: readonly Vec3[]): Vec3 {
  return cross(subtract(b, a), subtract(c, a));
}

/** Anticlockwise from outside, with both ends closed. */
function trianglesOf({ sides, twist = 0, rings }: Piece): Vec3[][] {
  const closed = [[rings[0][0], 0, 0], ...rings, [rings[rings.length - 1][0], 0, 0]];
  const corner = (ring: number, side: number): Vec3 => {
    const [[z, x, y], angle] = [closed[ring], (2 * Math.PI * (side + twist)) / sides];
    return [Math.fround(x * Math.cos(angle)), Math.fround(y * Math.sin(angle)), Math.fround(z)];
  };
  const triangles = range(closed.length - 1).flatMap((ring) =>
    range(sides).flatMap((side) => [
      [corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1)],
      [corner(ring, side), corner(ring + 1, side + 1), corner(ring + 1, side)],
    ]),
  );
  return triangles.filter((triangle) => length(normalOf(triangle)) > 1e-10);
}

/** A built-in prop, to block a move out with. */
export function shapeModel(name: ShapeName): PropModel {
  const json = gltfSchema.parse({ asset: { generator: 'Manikin', version: '2.0' } }, { jitless: true });
  const asset: GltfAsset = { json, views: [] };
  const pieces = SHAPES[name].map((piece) => ({ ...piece, triangles: trianglesOf(piece) }));
  const primitives = pieces.map(({ finish, triangles }) => {
    const POSITION = addAccessor(asset, triangles.flat(2), 'VEC3');
    Object.assign(json.accessors[POSITION], boxAround(triangles.flat()));
    const normals = triangles.flatMap((triangle) => triangle.flatMap(() => normalize(normalOf(triangle))));
    const pbrMetallicRoughness = { baseColorFactor: [...COLOURS[finish], 1], roughnessFactor: 0.5, metallicFactor: 0 };
    const material = json.materials.push({ name: finish, pbrMetallicRoughness }) - 1;
    return { attributes: { POSITION, NORMAL: addAccessor(asset, normals, 'VEC3') }, material };
  });
  Object.assign(json, { meshes: [{ name, primitives }], nodes: [{ name: 'Model', mesh: 0 }] });
  Object.assign(json, { scenes: [{ nodes: [0] }], scene: 0 });
  return packPropModel(name, asset, boxAround(pieces.flatMap(({ triangles }) => triangles.flat())));
}
