import { ColorUtils } from '@gltf-transform/core';
import { inverseOf } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { AXES, cross, normalize, subtract } from '../../base/math/vector.ts';
import { uniqueName } from '../../base/text.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { FINISH_COLOURS, type Finish } from '../../model/rig/mannequin.ts';
import { INFLUENCES } from '../../model/rig/skin.ts';
import { childrenOf } from '../../model/rig/structure.ts';
import { restTransform } from '../../tools/rigging/skeleton.ts';
import type { ExportSkeleton } from '../export/skeleton.ts';
import type { Corner, Patch } from '../export/skinShape.ts';
import { addAccessor } from './container.ts';
import { type GltfAccessor, type GltfAsset, type GltfJson, gltfSchema } from './schema.ts';
import { transformFields } from './skeleton.ts';

const VERTEX_BUFFER = 34962;

function attributesOf(
  asset: GltfAsset,
  skinned: readonly Corner[],
  figureBones: readonly number[],
): Record<string, number> {
  const add = (values: ArrayLike<number>, type: GltfAccessor['type'], fields: Partial<GltfAccessor> = {}): number => {
    const index = addAccessor(asset, values, type);
    const { bufferView = -1 } = Object.assign(asset.json.accessors[index], fields);
    asset.json.bufferViews[bufferView].target = VERTEX_BUFFER;
    return index;
  };
  const corners = skinned.map(({ place }) => place);
  const normals = corners.map((_, corner) => {
    const [a, b, c] = corners.slice(corner - (corner % 3), corner - (corner % 3) + 3);
    return normalize(cross(subtract(b, a), subtract(c, a)));
  });
  const [min, max] = [Math.min, Math.max].map((pick) =>
    AXES.map((axis) => Math.fround(corners.reduce((most, corner) => pick(most, corner[axis]), corners[0][axis]))),
  );
  const slots = skinned.flatMap(({ pulls }) => range(INFLUENCES).map((slot) => pulls.at(slot)));
  const joints = slots.map((pull) => (pull ? figureBones.indexOf(pull.bone) : 0));
  const weights = Uint8Array.from(slots, (pull) => Math.round(255 * (pull?.weight ?? 0)));
  return {
    POSITION: add(corners.flat(), 'VEC3', { min, max }),
    NORMAL: add(normals.flat(), 'VEC3'),
    JOINTS_0: add(new Uint16Array(joints), 'VEC4'),
    WEIGHTS_0: add(weights, 'VEC4', { normalized: true }),
  };
}

function materialOf(finish: Finish): GltfJson['materials'][number] {
  const colour = ColorUtils.hexToFactor(Number.parseInt(FINISH_COLOURS[finish].slice(1), 16), [0, 0, 0, 1]);
  // Rounded, since JavaScript engines differ in a power's last bit.
  const baseColorFactor = colour.map(Math.fround);
  return { name: finish, pbrMetallicRoughness: { baseColorFactor, roughnessFactor: 0.6, metallicFactor: 0 } };
}

/** A figure that has no model of its own: a node for each bone, in order, and beside them a mesh that they move. */
export function figureAsset({ rig, figureBones }: ExportSkeleton, patches: readonly Patch[]): GltfAsset {
  const json = gltfSchema.parse({ asset: { generator: 'Manikin', version: '2.0' } }, { jitless: true });
  const asset = { json, views: [] };
  const { bones } = rig;
  json.nodes = bones.map((bone, index) => {
    const children = [...childrenOf(bones)[index]];
    return { name: bone.name, ...transformFields(restTransform(bone)), ...(children.length > 0 && { children }) };
  });
  const names = bones.map(({ name }) => name);
  const joints = range(bones.length);
  const roots = joints.filter((bone) => bones[bone].parent < 0);
  // A skin's joints must hang from one node.
  const top =
    roots.length === 1 ? roots[0] : json.nodes.push({ name: uniqueName('Skeleton', names), children: roots }) - 1;
  const inverseBinds = joints.flatMap((bone) => inverseOf(restMatrices(rig), bone));
  json.skins = [{ joints, skeleton: top, inverseBindMatrices: addAccessor(asset, inverseBinds, 'MAT4') }];

  const name = uniqueName('Figure', names);
  const finishes = [...new Set(patches.map(({ finish }) => finish))];
  json.materials = finishes.map(materialOf);
  const primitives = finishes.map((finish, material) => {
    const own = patches.flatMap((patch) => (patch.finish === finish ? patch.corners : []));
    return { attributes: attributesOf(asset, own, figureBones), material };
  });
  json.meshes = [{ name, primitives }];
  json.scenes = [{ name: 'Scene', nodes: [top, json.nodes.push({ name, mesh: 0, skin: 0 }) - 1] }];
  json.scene = 0;
  return asset;
}
