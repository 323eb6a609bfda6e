import { forEachObject, type GltfAsset, type GltfJson, mapAccessors } from './schema.ts';

function samplersOf({ samplers }: GltfJson): unknown[] {
  return Array.isArray(samplers) ? samplers : [];
}

function shift(object: Record<string, unknown>, key: string, by: number): void {
  const index = object[key];
  if (typeof index === 'number') object[key] = index + by;
}

/**
 * Uses up an asset of rigid meshes to add them to another, with their nodes, materials and textures.
 * @returns The roots of its scene, which the caller gives a parent.
 */
export function mergeRigid(into: GltfAsset, { json, views }: GltfAsset): number[] {
  const host = into.json;
  const firstNode = host.nodes.length;
  mapAccessors(json, (accessor) => accessor + host.accessors.length);
  forEachObject([json.accessors, json.images], (user) => shift(user, 'bufferView', host.bufferViews.length));
  forEachObject(json.textures, (texture) => {
    shift(texture, 'source', host.images.length);
    shift(texture, 'sampler', samplersOf(host).length);
  });
  // In a material, and in each of its extensions, only the use of a texture has an index.
  forEachObject(json.materials, (use) => shift(use, 'index', host.textures.length));
  for (const primitive of json.meshes.flatMap(({ primitives }) => primitives))
    shift(primitive, 'material', host.materials.length);
  for (const node of json.nodes) {
    shift(node, 'mesh', host.meshes.length);
    node.children &&= node.children.map((child) => child + firstNode);
  }
  for (const list of ['nodes', 'meshes', 'materials', 'textures', 'images', 'accessors', 'bufferViews'] as const)
    Object.assign(host, { [list]: [...host[list], ...json[list]] });
  for (const list of ['extensionsUsed', 'extensionsRequired'] as const)
    host[list] = [...new Set([...host[list], ...json[list]])];
  host.samplers = [...samplersOf(host), ...samplersOf(json)];
  for (const view of views) into.views.push(view);
  return (json.scenes[json.scene ?? 0]?.nodes ?? []).map((node) => node + firstNode);
}
