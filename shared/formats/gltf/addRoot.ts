import { inverseOf, MATRIX_SIZE, premultiply } from '../../base/math/matrix.ts';
import { subtract } from '../../base/math/vector.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { childrenOf, subtree } from '../../model/rig/structure.ts';
import { restTransform } from '../../tools/rigging/skeleton.ts';
import type { ExportSkeleton } from '../export/skeleton.ts';
import { decodeAccessors } from './accessors.ts';
import { addAccessor } from './container.ts';
import type { GltfAsset } from './schema.ts';
import { nodeTransform, transformFields, withTransform } from './skeleton.ts';

/**
 * Puts a skeleton's added root into a model, as the last node and the last joint of each skin, so that no node or
 * vertex is renumbered.
 * @param nodes For each of the skeleton's bones, its node.
 */
export async function addRoot(
  asset: GltfAsset,
  { rig, root }: ExportSkeleton,
  nodes: readonly number[],
): Promise<void> {
  const { json } = asset;
  const decoded = await decodeAccessors(asset, rig.name);
  const bone = rig.bones[root];
  const children = childrenOf(rig.bones)[root].map((child) => nodes[child]);
  json.nodes[nodes[root]] = { name: bone.name, ...transformFields(restTransform(bone)), children };
  for (const child of bone.translation.some(Boolean) ? children : []) {
    const own = nodeTransform(json.nodes[child]);
    const translation = subtract(own.translation, bone.translation);
    json.nodes[child] = withTransform(json.nodes[child], { ...own, translation });
  }
  const adopting = (siblings: readonly number[]): number[] => [
    ...new Set(siblings.map((node) => (children.includes(node) ? nodes[root] : node))),
  ];
  const parent = json.nodes[nodes[bone.parent] ?? -1];
  if (parent) parent.children = adopting(parent.children ?? []);
  else for (const scene of json.scenes) scene.nodes &&= adopting(scene.nodes);

  const rest = restMatrices(rig);
  const intoRoot = Float64Array.from(inverseOf(rest, root));
  const below = subtree(rig, root).map((each) => nodes[each]);
  for (const skin of json.skins) {
    const inverses = decoded.get(skin.inverseBindMatrices ?? -1)?.subarray(0, MATRIX_SIZE * skin.joints.length);
    if (inverses) {
      // The root is bound as the skin's topmost joint is, so that it rests where it is.
      const top = nodes.findIndex((node) => skin.joints.includes(node));
      const at = MATRIX_SIZE * skin.joints.indexOf(nodes[top]);
      const inverse = Float64Array.from(inverses.subarray(at, at + MATRIX_SIZE));
      premultiply(inverse, 0, rest, top);
      premultiply(inverse, 0, intoRoot, 0);
      skin.inverseBindMatrices = addAccessor(asset, [...inverses, ...inverse], 'MAT4');
    }
    skin.joints.push(nodes[root]);
    if (below.some((node) => node === skin.skeleton)) skin.skeleton = nodes[root];
  }
}
