import {
  type Accessor,
  ColorUtils,
  type Document,
  type GLTF,
  type Node,
  type Primitive,
  type TypedArray,
  type vec4,
} from '@gltf-transform/core';
import { inverseOf } from '../../base/math/matrix.ts';
import { cross, normalize, subtract } from '../../base/math/vector.ts';
import { uniqueName } from '../../base/text.ts';
import { FINISH_COLOURS, type Finish } from '../../model/rig/mannequin.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { Patch } from '../export/skinShape.ts';
import { composeModel, exportSpace } from '../export/space.ts';

export function createAccessor(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  const [buffer] = document.getRoot().listBuffers();
  return document.createAccessor('', buffer).setType(type).setArray(array);
}

/** A node for each bone, at rest. */
export function createBoneNodes(document: Document, rig: Rig): Node[] {
  const nodes = exportSpace(rig).rest.map(({ translation, rotation, scale }, bone) =>
    document
      .createNode(rig.bones[bone].name)
      .setTranslation([...translation])
      .setRotation([...rotation])
      .setScale([...scale]),
  );
  for (const [bone, { parent }] of rig.bones.entries()) nodes[parent]?.addChild(nodes[bone]);
  return nodes;
}

function createPrimitive(document: Document, finish: Finish, patches: readonly Patch[]): Primitive {
  const corners = patches.flatMap((patch) => patch.corners);
  const normals = corners.map((_, corner) => {
    const [a, b, c] = corners.slice(corner - (corner % 3), corner - (corner % 3) + 3);
    return normalize(cross(subtract(b, a), subtract(c, a)));
  });
  const joints = patches.flatMap((patch) => patch.corners.flatMap(() => [patch.bone, 0, 0, 0]));
  const weights = Uint8Array.from(joints, (_, index) => (index % 4 === 0 ? 255 : 0));
  const colour = ColorUtils.hexToFactor<vec4>(Number.parseInt(FINISH_COLOURS[finish].slice(1), 16), [0, 0, 0, 1]);
  // Rounded, since JavaScript engines differ in a power's last bit.
  const factor = colour.map(Math.fround) as vec4;
  const material = document
    .createMaterial(finish)
    .setBaseColorFactor(factor)
    .setMetallicFactor(0)
    .setRoughnessFactor(0.6);
  return document
    .createPrimitive()
    .setMaterial(material)
    .setAttribute('POSITION', createAccessor(document, 'VEC3', new Float32Array(corners.flat())))
    .setAttribute('NORMAL', createAccessor(document, 'VEC3', new Float32Array(normals.flat())))
    .setAttribute('JOINTS_0', createAccessor(document, 'VEC4', new Uint16Array(joints)))
    .setAttribute('WEIGHTS_0', createAccessor(document, 'VEC4', weights).setNormalized(true));
}

/** Makes the scene: the bones, and beside them a mesh that they move. */
export function createSkinnedScene(
  document: Document,
  rig: Rig,
  nodes: readonly Node[],
  patches: readonly Patch[],
): void {
  const boneNames = rig.bones.map(({ name }) => name);
  const roots = nodes.filter((_, bone) => rig.bones[bone].parent < 0);
  // A skin's joints must hang from one node.
  const top = roots.length === 1 ? roots[0] : document.createNode(uniqueName('Skeleton', boneNames));
  for (const root of roots) if (root !== top) top.addChild(root);

  const model = composeModel(rig, (bone) => exportSpace(rig).rest[bone]);
  const inverseBinds = new Float32Array(nodes.flatMap((_, bone) => inverseOf(model, bone)));
  const skin = document
    .createSkin()
    .setSkeleton(top)
    .setInverseBindMatrices(createAccessor(document, 'MAT4', inverseBinds));
  for (const node of nodes) skin.addJoint(node);

  const name = uniqueName('Figure', boneNames);
  const mesh = document.createMesh(name);
  for (const finish of new Set(patches.map((patch) => patch.finish))) {
    mesh.addPrimitive(
      createPrimitive(
        document,
        finish,
        patches.filter((patch) => patch.finish === finish),
      ),
    );
  }
  const figure = document.createNode(name).setMesh(mesh).setSkin(skin);
  document.getRoot().setDefaultScene(document.createScene('Scene').addChild(top).addChild(figure));
}
