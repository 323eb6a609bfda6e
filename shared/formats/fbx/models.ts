import { eulerToQuat } from '@babylonjs/loaders/FBX/interpreter/animationCurve.js';
import { extractNodeTransform, type FBXNodeTransformData } from '@babylonjs/loaders/FBX/interpreter/nodeTransform.js';
import { getPropertyTemplate } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Transform } from '../../base/math/matrix.ts';
import { invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { add, type Vec3, vectorOf } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { formatCount, plural } from '../../base/text.ts';
import { attached, type FbxFile, type FbxObject, faultAt, kindOf, nameOf, objectsOf } from './parse.ts';

const BONE_KINDS = ['LimbNode', 'Limb', 'Root'];

/** A node of the file's scene. */
export interface FbxModel extends FbxObject {
  readonly name: string;
  /** An earlier model's index, or −1. */
  readonly parent: number;
  /** Part of a skeleton, or followed by a skin. */
  readonly isBone: boolean;
  readonly geometry: FbxObject | undefined;
  readonly properties: FBXNodeTransformData;
}

const fixedRotations = memoize(({ properties: own }: FbxModel): readonly [pre: Quat, undonePost: Quat] => [
  eulerToQuat(own.preRotation, 0),
  invert(eulerToQuat(own.postRotation, 0)),
]);

/** A model's transform in its parent, with its pivots, offsets and fixed rotations folded in. Angles are in degrees. */
export function localTransform(model: FbxModel, move: Vec3, angles: Vec3, scale: Vec3): Transform {
  const own = model.properties;
  const fixed = fixedRotations(model);
  const turn = eulerToQuat([angles[0], angles[1], angles[2]], own.rotationOrder);
  const rotation = multiply(multiply(fixed[0], turn), fixed[1]);
  const fromPivot = vectorOf(
    (axis) => own.scalingOffset[axis] + own.scalingPivot[axis] * (1 - scale[axis]) - own.rotationPivot[axis],
  );
  const pivot = add(add(move, own.rotationOffset), own.rotationPivot);
  return { translation: add(pivot, rotate(rotation, fromPivot)), rotation, scale };
}

export function restTransform(model: FbxModel): Transform {
  return localTransform(model, model.properties.translation, model.properties.rotation, model.properties.scale);
}

/** Moves a model's mesh, and not its children. */
export function geometricTransform({ properties: own }: FbxModel): Transform {
  const rotation = eulerToQuat(own.geometricRotation, 0);
  return { translation: own.geometricTranslation, rotation, scale: own.geometricScaling };
}

/** Every model, parents first, with its parent's id. Of a group of levels of detail, only the finest. */
function walkModels(file: FbxFile): (FbxObject & { parentId: number | undefined })[] {
  const all = objectsOf(file, 'Model');
  const nodes = new Map(all.map(({ id, node }) => [id, node]));
  const parentIds = new Map<number, number>();
  const children = new Map(all.map(({ id }): [number, FbxObject[]] => [id, []]));
  for (const { type, childId, parentId } of file.objects.connections) {
    const node = nodes.get(childId);
    if (type !== 'OO' || !node || !nodes.has(parentId) || parentIds.has(childId)) continue;
    parentIds.set(childId, parentId);
    children.get(parentId)?.push({ id: childId, node });
  }
  const pending = all.filter(({ id }) => !parentIds.has(id)).reverse();
  const order: FbxObject[] = [];
  const coarse = new Set<number | undefined>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    order.push(next);
    for (const [index, child] of [...(children.get(next.id) ?? []).entries()].reverse()) {
      if (coarse.has(next.id) || (index > 0 && kindOf(next.node) === 'LodGroup')) coarse.add(child.id);
      pending.push(child);
    }
  }
  if (order.length < all.length) {
    const reached = new Set(order.map(({ id }) => id));
    const [lost] = all.filter(({ id }) => !reached.has(id));
    throw faultAt(file, lost.node, 'the hierarchy is broken: its parents form a cycle.');
  }
  if (coarse.size > 0) file.warnings.add('Only the finest level of detail is kept.');
  return order.filter(({ id }) => !coarse.has(id)).map((model) => ({ ...model, parentId: parentIds.get(model.id) }));
}

/**
 * The bones and meshes, all above them, and the empty nodes among them, parents first. Cameras, lights and control
 * rigs are left out.
 */
export function readModels(file: FbxFile): FbxModel[] {
  const all = walkModels(file);
  const clusters = objectsOf(file, 'Deformer').filter(({ node }) => kindOf(node) === 'Cluster');
  const linked = new Set(clusters.flatMap(({ id }) => attached(file, id, 'Model').map((model) => model.id)));
  const isBone = ({ id, node }: FbxObject): boolean => linked.has(id) || BONE_KINDS.includes(kindOf(node));
  const geometryOf = ({ id }: FbxObject): FbxObject | undefined => attached(file, id, 'Geometry', 'Mesh')[0];
  const boneCount = all.filter(isBone).length;
  if (boneCount > LIMITS.bones) {
    const cause = `its ${formatCount(boneCount)} bones are past the limit of ${formatCount(LIMITS.bones)}.`;
    throw fileError(file.name, null, cause);
  }
  const surfaces = all.filter(({ node }) => /^(Trim)?Nurb(s?|sSurface)$|^Patch$/.test(kindOf(node))).length;
  if (surfaces > 0)
    file.warnings.add(`Only polygons are read: convert its ${plural(surfaces, 'NURBS surface')} first.`);

  const kept = new Set<number | undefined>(all.filter((each) => isBone(each) || geometryOf(each)).map(({ id }) => id));
  const keepAncestors = (): void => {
    for (const { id, parentId } of all.toReversed()) if (kept.has(id) && parentId !== undefined) kept.add(parentId);
  };
  keepAncestors();
  // Some programs write a skeleton as empty nodes only.
  if (kept.size === 0) kept.add(undefined);
  for (const { id, node, parentId } of all) if (kindOf(node) === 'Null' && kept.has(parentId)) kept.add(id);

  const template = getPropertyTemplate(file.templates, 'Model', 'FbxNode');
  const chosen = all.filter(({ id }) => kept.has(id));
  if (chosen.length === 0)
    throw fileError(file.name, null, 'has no skeleton and no mesh, so there is nothing to animate.');
  if (chosen.some(({ node }) => nameOf(node).includes('\ufffd'))) {
    file.warnings.add('Some names are not UTF-8, so they have lost letters.');
  }
  const indices = new Map<number | undefined, number>(chosen.map(({ id }, index) => [id, index]));
  return chosen.map(({ id, node, parentId }) => ({
    id,
    node,
    name: nameOf(node),
    parent: indices.get(parentId) ?? -1,
    isBone: isBone({ id, node }),
    geometry: geometryOf({ id, node }),
    properties: extractNodeTransform(node, template),
  }));
}
