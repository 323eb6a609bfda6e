import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { formatCount, plural } from '../../base/text.ts';
import { COMPONENT_BYTES, COMPONENT_COUNTS, type GltfJson, mapAccessors } from './schema.ts';

/** These change only how the model looks, or can be read. */
const SUPPORTED = [
  /^KHR_(materials_\w+|mesh_quantization|texture_transform|lights_punctual|node_visibility|xmp_json_ld)$/,
  /^EXT_(texture_webp|texture_avif|mesh_gpu_instancing)$/,
  /^(KHR_(draco_mesh_compression|texture_basisu|animation_pointer)|(EXT|KHR)_meshopt_compression)$/,
  /^VRM(C_\w+)?$/,
];

function nodeLabel(json: GltfJson, node: number): string {
  const { name } = json.nodes[node];
  return name ? `node ${node} (${JSON.stringify(name)})` : `node ${node}`;
}

function checkExtensions({ extensionsRequired }: GltfJson, fileName: string): void {
  const name = extensionsRequired.find((each) => !SUPPORTED.some((pattern) => pattern.test(each)));
  if (name === undefined) return;
  throw fileError(fileName, null, `requires the extension ${name}, which Manikin does not support.`);
}

function checkReferences(json: GltfJson, fileName: string): void {
  const refer = (place: string, noun: string, list: readonly unknown[], index: number | undefined): void => {
    if (index === undefined || index < list.length) return;
    throw fileError(fileName, place, `refers to ${noun} ${index}, which the file does not have.`);
  };
  refer('scene', 'scene', json.scenes, json.scene);
  for (const [at, { nodes = [] }] of json.scenes.entries()) {
    for (const node of nodes) refer(`scene ${at}`, 'node', json.nodes, node);
  }
  for (const [at, { children = [], mesh, skin }] of json.nodes.entries()) {
    const place = nodeLabel(json, at);
    for (const child of children) refer(place, 'child node', json.nodes, child);
    refer(place, 'mesh', json.meshes, mesh);
    refer(place, 'skin', json.skins, skin);
  }
  for (const [at, { joints }] of json.skins.entries()) {
    for (const joint of joints) refer(`skin ${at}`, 'joint node', json.nodes, joint);
  }
  for (const [at, { channels, samplers }] of json.animations.entries()) {
    for (const { sampler, target } of channels) {
      refer(`animation ${at}`, 'sampler', samplers, sampler);
      refer(`animation ${at}`, 'node', json.nodes, target.node);
    }
  }
  for (const [at, { buffer }] of json.bufferViews.entries()) refer(`buffer view ${at}`, 'buffer', json.buffers, buffer);
  for (const [at, { bufferView }] of json.images.entries())
    refer(`image ${at}`, 'buffer view', json.bufferViews, bufferView);
  mapAccessors(json, (accessor) => {
    refer('a mesh, skin or animation', 'accessor', json.accessors, accessor);
    return accessor;
  });
}

function checkAccessors(json: GltfJson, fileName: string): void {
  let unbacked = 0;
  for (const [at, accessor] of json.accessors.entries()) {
    const fits = (part: { bufferView?: number; byteOffset?: number }, count: number, size: number): void => {
      if (part.bufferView === undefined) return;
      const view = json.bufferViews[part.bufferView];
      if (view && (part.byteOffset ?? 0) + (count - 1) * Math.max(view.byteStride ?? 0, size) + size <= view.byteLength)
        return;
      throw fileError(
        fileName,
        `accessor ${at}`,
        `its ${plural(count, 'element')} do not fit buffer view ${part.bufferView}.`,
      );
    };
    const { count, sparse } = accessor;
    const size = COMPONENT_BYTES[accessor.componentType] * COMPONENT_COUNTS[accessor.type];
    fits(accessor, count, size);
    if (sparse) {
      fits(sparse.indices, sparse.count, COMPONENT_BYTES[sparse.indices.componentType]);
      fits(sparse.values, sparse.count, size);
    }
    if (accessor.bufferView === undefined) unbacked += count * size;
    if (unbacked > LIMITS.fileBytes)
      throw fileError(fileName, `accessor ${at}`, 'its data is past the limit on a file’s size.');
  }
}

/** Each node's parent, or −1. @throws InputError unless the nodes form trees. */
export function parentsOfNodes(json: GltfJson, fileName: string): number[] {
  const parents = json.nodes.map(() => -1);
  const broken = (node: number, cause: string): Error =>
    fileError(fileName, nodeLabel(json, node), `the hierarchy is broken: ${cause}`);
  for (const [parent, { children = [] }] of json.nodes.entries()) {
    for (const child of children) {
      if (parents[child] >= 0) throw broken(child, `it is a child of both node ${parents[child]} and node ${parent}.`);
      parents[child] = parent;
    }
  }
  const reached = new Set(nodesInOrder(json, parents));
  const lost = parents.findIndex((_, node) => !reached.has(node));
  if (lost >= 0) throw broken(lost, 'its parents form a cycle.');
  return parents;
}

/** Depth first, so parents come before their children. */
export function nodesInOrder(json: GltfJson, parents: readonly number[]): number[] {
  const order: number[] = [];
  const pending = [...parents.keys()].filter((node) => parents[node] < 0).reverse();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    order.push(node);
    for (const child of json.nodes[node].children?.toReversed() ?? []) pending.push(child);
  }
  return order;
}

/** @throws InputError for what could not be read safely. */
export function checkGltf(json: GltfJson, fileName: string): void {
  checkExtensions(json, fileName);
  checkReferences(json, fileName);
  checkAccessors(json, fileName);
  if (json.animations.length > LIMITS.sequences) {
    const count = plural(json.animations.length, 'animation');
    throw fileError(fileName, null, `its ${count} are past the limit of ${formatCount(LIMITS.sequences)}.`);
  }
}
