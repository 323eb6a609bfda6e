import { fileError } from '../../base/errors.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import { createMatrices, premultiply, transformPoint, writeTransform } from '../../base/math/matrix.ts';
import { fromBasis, invert, rotate } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { AXES, cross, mix, scale, subtract, UNIT_VECTORS, type Vec3, vectorOf } from '../../base/math/vector.ts';
import { MAX_PROP_BYTES, type PropModel } from '../../model/sequence/prop.ts';
import { digest } from '../../tools/rigging/rigId.ts';
import { checkFileSize, extensionOf, withoutExtension } from '../common/fileRules.ts';
import { nodesInOrder, parentsOfNodes } from '../gltf/check.ts';
import { dropUnused, packGlb, removeExtensions } from '../gltf/container.ts';
import type { GltfOptions } from '../gltf/import.ts';
import { loadAsset } from '../gltf/resources.ts';
import type { GltfAccessor, GltfAsset, GltfJson } from '../gltf/schema.ts';
import { nodeTransform, transformFields } from '../gltf/skeleton.ts';

export const PROP_EXTENSIONS = ['glb', 'gltf', 'fbx'];

/** A longer prop was made in centimetres. */
const MAX_METRES = 10;

/** The largest value of each component type that can be normalised. */
const FULL_SCALE: Readonly<Record<number, number>> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

type Box = Pick<PropModel, 'min' | 'max'>;

export function boxAround(points: readonly Vec3[]): Box {
  const [min, max] = [Math.min, Math.max].map((pick) =>
    vectorOf((axis) => points.reduce((most, point) => pick(most, point[axis]), points[0][axis])),
  );
  return { min, max };
}

function cornersOf({ min, max, normalized, componentType }: GltfAccessor): Vec3[] {
  if (min?.length !== 3 || max?.length !== 3) return [];
  const unit = normalized ? (FULL_SCALE[componentType] ?? 1) : 1;
  return range(8).map((corner) => vectorOf((axis) => ((corner >> axis) & 1 ? max : min)[axis] / unit));
}

/** The corners of each mesh's box in the scene that `roots` make. */
function meshCorners(json: GltfJson, roots: readonly number[], parents: readonly number[]): Vec3[] {
  const matrices = createMatrices(json.nodes.length);
  const shown = new Set(roots);
  return nodesInOrder(json, parents).flatMap((node) => {
    if (!shown.has(node) && !shown.has(parents[node])) return [];
    shown.add(node);
    writeTransform(matrices, node, nodeTransform(json.nodes[node]));
    if (parents[node] >= 0) premultiply(matrices, node, matrices, parents[node]);
    return (json.meshes[json.nodes[node].mesh ?? -1]?.primitives ?? [])
      .flatMap(({ attributes }) => (attributes.POSITION === undefined ? [] : json.accessors[attributes.POSITION]))
      .flatMap(cornersOf)
      .map((corner) => transformPoint(matrices, node, corner));
  });
}

/** Leaves only what is drawn: no skins, animation, cameras or lights. */
function rigid(asset: GltfAsset): GltfAsset {
  const { json } = asset;
  removeExtensions(json, Object.keys(json.extensions ?? {}));
  json.nodes = json.nodes.map(({ skin: _skin, camera: _camera, ...node }) => node);
  for (const primitive of json.meshes.flatMap(({ primitives }) => primitives)) {
    const kept = Object.entries(primitive.attributes).filter(([name]) => !/^(JOINTS|WEIGHTS)_/.test(name));
    primitive.attributes = Object.fromEntries(kept);
  }
  Object.assign(json, { skins: [], animations: [], cameras: [] });
  return dropUnused(asset, range(json.accessors.length));
}

/** Uses up an asset that lies in prop space, with one root node. */
export function packPropModel(name: string, asset: GltfAsset, box: Box): PropModel {
  const glb = packGlb(asset);
  return { id: `prop-${digest(glb)}`, name, ...box, glb };
}

/**
 * A glTF or FBX file as a prop's model. It is gripped at its origin, or at its middle along any axis where the origin
 * is outside it, and is turned so that its farthest end points along +Z.
 * @throws InputError that names the cause, for a file that is broken, too large or has no mesh.
 */
export async function readPropModel(
  bytes: Uint8Array,
  fileName: string,
  options: GltfOptions = {},
): Promise<{ model: PropModel; warnings: string[] }> {
  checkFileSize(fileName, bytes.length);
  const source =
    extensionOf(fileName) === 'fbx'
      ? await (await import('../fbx/import.ts')).glbOfFbx(bytes, fileName, options)
      : { glb: bytes, warnings: [] };
  const loaded = await loadAsset(source.glb, fileName, options.readSibling);
  const asset = rigid(loaded.asset);
  const { json } = asset;
  const parents = parentsOfNodes(json, fileName);
  const tops = json.scenes[json.scene ?? 0]?.nodes ?? range(parents.length);
  const roots = [...new Set(tops)].filter((node) => parents[node] < 0);
  const corners = meshCorners(json, roots, parents);
  if (corners.length === 0) throw fileError(fileName, null, 'has no mesh to use as a prop.');

  const { min, max } = boxAround(corners);
  const [size, middle] = [subtract(max, min), mix(min, max, 0.5)];
  const grip = vectorOf((axis) => (min[axis] > 0 || max[axis] < 0 ? middle[axis] : 0));
  const [long, broad] = AXES.toReversed().sort((a, b) => size[b] - size[a]);
  const [z, y] = [scale(UNIT_VECTORS[long], middle[long] < grip[long] ? -1 : 1), UNIT_VECTORS[broad]];
  const rotation = invert(fromBasis(cross(y, z), y, z));
  const unit = size[long] > MAX_METRES ? 0.01 : 1;
  const inPropSpace = (point: Vec3): Vec3 => scale(rotate(rotation, subtract(point, grip)), unit);
  const placed = transformFields({ translation: inPropSpace([0, 0, 0]), rotation, scale: [unit, unit, unit] });
  json.scenes = [{ nodes: [json.nodes.push({ name: 'Model', ...placed, children: roots }) - 1] }];
  json.scene = 0;

  const name = withoutExtension(fileName).trim() || 'Prop';
  const model = packPropModel(name, asset, boxAround([min, max].map(inPropSpace)));
  if (model.glb.length > MAX_PROP_BYTES)
    throw fileError(fileName, null, `is past the limit of ${MAX_PROP_BYTES / MEBIBYTE} MiB for a prop.`);
  const resized = unit === 1 ? [] : [`${fileName} is ${Math.round(size[long])} units long, so they are taken as cm.`];
  return { model, warnings: [...source.warnings, ...loaded.warnings, ...resized] };
}
