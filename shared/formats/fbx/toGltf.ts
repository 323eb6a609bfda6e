import { extractBlendShapes } from '@babylonjs/loaders/FBX/interpreter/blendShapes.js';
import { createNamer } from '../../base/text.ts';
import type { GltfNode } from '../gltf/schema.ts';
import { addAnimation } from './animation.ts';
import { checkMeshSize, readGeometry } from './geometry.ts';
import { buildHierarchy } from './hierarchy.ts';
import type { WantedImage } from './images.ts';
import { Materials } from './materials.ts';
import { addMesh } from './mesh.ts';
import { readModels } from './models.ts';
import { Output } from './output.ts';
import { asDamage, type FbxFile, faultAt, parseFbx } from './parse.ts';
import { readSettings } from './settings.ts';
import type { ShapeChannel } from './shapes.ts';
import { createSkinReader, meshMatrix, type Skin, type Stage } from './skin.ts';
import { readTakes } from './takes.ts';

export interface Converted {
  /** All but the images. */
  readonly output: Output;
  readonly images: readonly WantedImage[];
  readonly warnings: readonly string[];
}

/** Gives the top nodes. */
function addNodes({ file, hierarchy, models }: Stage, { asset: { json } }: Output): number[] {
  for (const [index, { name, rest }] of hierarchy.nodes.entries()) {
    const [translation, rotation, scale] = [[...rest.translation], [...rest.rotation], [...rest.scale]];
    if (![...translation, ...rotation, ...scale].every((value) => Number.isFinite(Math.fround(value)))) {
      const { node } = models[index] ?? models[hierarchy.nodes[index].parent];
      throw faultAt(file, node, 'its transform is not a number.');
    }
    json.nodes.push({ name, translation, rotation, scale });
  }
  const tops: number[] = [];
  for (const [index, { parent }] of hierarchy.nodes.entries()) {
    if (parent < 0) tops.push(index);
    else if (!json.nodes[parent].children?.push(index)) json.nodes[parent].children = [index];
  }
  return tops;
}

/** Meshes that were bound alike share a skin. Gives its index. */
function addSkin({ hierarchy }: Stage, output: Output, skin: Skin, earlier: Skin[]): number {
  const same = earlier.findIndex(
    ({ joints, inverseBinds }) =>
      joints.join() === skin.joints.join() &&
      inverseBinds.every((value, at) => Math.abs(value - skin.inverseBinds[at]) <= 1e-5 * (1 + Math.abs(value))),
  );
  if (same >= 0) return same;
  const joints = skin.joints.map((joint) => hierarchy.carriers[joint]);
  // A bone whose scale another node carries is still a bone.
  const unscaled = skin.joints.filter((joint) => hierarchy.carriers[joint] !== joint);
  const inverseBinds = new Float32Array(16 * (joints.length + unscaled.length));
  inverseBinds.set(skin.inverseBinds);
  for (const [at, joint] of unscaled.entries()) {
    const from = 16 * skin.joints.indexOf(joint);
    inverseBinds.set(skin.inverseBinds.subarray(from, from + 16), 16 * (joints.length + at));
  }
  const inverseBindMatrices = output.accessor(inverseBinds, 'MAT4');
  output.asset.json.skins.push({ joints: [...joints, ...unscaled], inverseBindMatrices });
  return earlier.push(skin) - 1;
}

/** glTF wants a skin's joints under one node. Gives the scene's top nodes, with one put above those that need it. */
function joinSkeletons({ hierarchy }: Stage, { asset: { json } }: Output, tops: readonly number[]): number[] {
  const topOf = (node: number): number => {
    let top = node;
    while (hierarchy.nodes[top].parent >= 0) top = hierarchy.nodes[top].parent;
    return top;
  };
  const apart = json.skins.map(({ joints }) => [...new Set(joints.map(topOf))]).filter((own) => own.length > 1);
  const children = new Set(apart.flat());
  if (children.size === 0) return [...tops];
  const name = createNamer(json.nodes.map((node) => node.name ?? ''))('Skeleton');
  return [json.nodes.push({ name, children: [...children] }) - 1, ...tops.filter((top) => !children.has(top))];
}

function convert(file: FbxFile): Converted {
  const settings = readSettings(file);
  const models = readModels(file);
  checkMeshSize(file, models);
  const takes = readTakes(file, models, settings.frameRate);
  const stage = { file, settings, models, hierarchy: buildHierarchy(models, takes, settings) };
  const output = new Output(file.name);
  const { json } = output.asset;
  const tops = addNodes(stage, output);

  const [readSkin, materials] = [createSkinReader(stage), new Materials(file, output)];
  const blendShapes = extractBlendShapes(file.objects);
  const skins: Skin[] = [];
  const morphed = new Map<number, ShapeChannel[]>();
  for (const [index, model] of models.entries()) {
    const geometry = model.geometry && readGeometry(file, model.geometry.node);
    if (!geometry || geometry.indices.length === 0) continue;
    const skin = readSkin(index, geometry.points);
    const channels = blendShapes.flatMap((each) => (each.geometryId === model.geometry?.id ? each.channels : []));
    const matrix = skin?.bindShape ?? meshMatrix(stage, index);
    const parts = { model, geometry, matrix, skin, channels, materials: materials.of(model, geometry) };
    const drawn: GltfNode = { mesh: addMesh(file, output, parts), skin: skin && addSkin(stage, output, skin, skins) };
    let node = stage.hierarchy.carriers[index];
    if (skin) {
      // Only its joints move a skinned mesh, so its node belongs at the top, with no transform.
      const isBare = !json.nodes[index].children && !model.isBone && !skin.joints.includes(index);
      const isFree = isBare && !takes.some((take) => stage.hierarchy.movedBy(take).includes(index));
      node = isFree ? index : json.nodes.length;
      json.nodes[node] = { name: isFree ? model.name : `${model.name} mesh` };
      const parent = json.nodes[stage.hierarchy.nodes[node]?.parent];
      const others = parent?.children?.filter((child) => child !== node);
      if (parent) parent.children = others?.length ? others : undefined;
      if (!tops.includes(node)) tops.push(node);
    }
    Object.assign(json.nodes[node], drawn);
    if (channels.length > 0) morphed.set(node, channels);
  }
  json.scene = json.scenes.push({ nodes: joinSkeletons(stage, output, tops) }) - 1;
  for (const take of takes) addAnimation(stage, output, take, morphed);
  return { output, images: materials.images, warnings: [...file.warnings] };
}

/**
 * An FBX file's scene as a glTF, in metres with Y up.
 * @throws InputError that names the cause, for a file that is damaged or past a limit.
 */
export function convertFbx(bytes: Uint8Array, fileName: string): Converted {
  const file = parseFbx(bytes, fileName);
  return asDamage(fileName, () => convert(file));
}
