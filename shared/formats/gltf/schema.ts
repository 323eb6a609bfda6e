import { z } from 'zod';

// The parts of a glTF that Manikin reads. Everything else passes through untouched.

const index = z.int().min(0);
const name = z.string().optional();
const numbers = (count: number): z.ZodOptional<z.ZodArray<z.ZodNumber>> => z.array(z.number()).length(count).optional();
const list = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> => z.array(item).default(() => []);
const inView = z.looseObject({ bufferView: index, byteOffset: index.optional() });
const attributes = z.record(z.string(), index);

export const COMPONENT_BYTES: Readonly<Record<number, number>> = {
  5120: 1,
  5121: 1,
  5122: 2,
  5123: 2,
  5125: 4,
  5126: 4,
};
export const COMPONENT_COUNTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;
const componentType = z.literal(Object.keys(COMPONENT_BYTES).map(Number));

const accessor = z.looseObject({
  bufferView: index.optional(),
  byteOffset: index.optional(),
  componentType,
  count: index,
  type: z.enum(Object.keys(COMPONENT_COUNTS) as (keyof typeof COMPONENT_COUNTS)[]),
  normalized: z.boolean().optional(),
  min: z.array(z.number()).optional(),
  max: z.array(z.number()).optional(),
  sparse: z.looseObject({ count: index, indices: inView.extend({ componentType }), values: inView }).optional(),
});

const node = z.looseObject({
  name,
  children: z.array(index).optional(),
  mesh: index.optional(),
  skin: index.optional(),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  extensions: z.looseObject({ EXT_mesh_gpu_instancing: z.looseObject({ attributes }).optional() }).optional(),
});

const animation = z.looseObject({
  name,
  channels: list(
    z.looseObject({ sampler: index, target: z.looseObject({ node: index.optional(), path: z.string() }) }),
  ),
  samplers: list(
    z.looseObject({ input: index, output: index, interpolation: z.enum(['LINEAR', 'STEP', 'CUBICSPLINE']).optional() }),
  ),
  extras: z.unknown().optional(),
});

const primitive = z.looseObject({ attributes, indices: index.optional(), targets: z.array(attributes).optional() });
const textureUse = z.looseObject({ index }).optional();

export const gltfSchema = z.looseObject({
  asset: z.looseObject({ version: z.string() }),
  extensionsUsed: list(z.string()),
  extensionsRequired: list(z.string()),
  scene: index.optional(),
  scenes: list(z.looseObject({ nodes: z.array(index).optional() })),
  nodes: list(node),
  meshes: list(z.looseObject({ primitives: z.array(primitive) })),
  skins: list(z.looseObject({ joints: z.array(index).min(1), inverseBindMatrices: index.optional() })),
  animations: list(animation),
  accessors: list(accessor),
  bufferViews: list(
    z.looseObject({ buffer: index, byteOffset: index.optional(), byteLength: index, byteStride: index.optional() }),
  ),
  buffers: list(z.looseObject({ uri: z.string().optional(), byteLength: index })),
  images: list(
    z.looseObject({ uri: z.string().optional(), bufferView: index.optional(), mimeType: name, manikinUri: name }),
  ),
  textures: list(z.looseObject({ source: index.optional() })),
  materials: list(z.looseObject({ normalTexture: textureUse, emissiveTexture: textureUse })),
});

/** Lists that the file leaves out are empty. */
export type GltfJson = z.infer<typeof gltfSchema>;
export type GltfNode = GltfJson['nodes'][number];
export type GltfAccessor = GltfJson['accessors'][number];
export type GltfAnimation = GltfJson['animations'][number];

/** A glTF with all that it refers to. Its parts are the holder's own to change. */
export interface GltfAsset {
  readonly json: GltfJson;
  /** The bytes of each buffer view. */
  readonly views: Uint8Array[];
}

/** Calls `visit` with every object in some JSON, at any depth. A user's `extras` are not entered. */
export function forEachObject(value: unknown, visit: (object: Record<string, unknown>) => void): void {
  const pending = [value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next !== 'object' || next === null) continue;
    if (!Array.isArray(next)) visit(next as Record<string, unknown>);
    for (const [key, inner] of Object.entries(next)) if (key !== 'extras') pending.push(inner);
  }
}

/** Replaces every reference to an accessor by what `replace` gives for it. */
export function mapAccessors(json: GltfJson, replace: (accessor: number) => number): void {
  const primitives = json.meshes.flatMap((mesh) => mesh.primitives);
  const tables: Record<string, number>[] = [
    ...primitives.flatMap(({ attributes, targets = [] }) => [attributes, ...targets]),
    ...json.nodes.map(({ extensions }) => extensions?.EXT_mesh_gpu_instancing?.attributes ?? {}),
  ];
  for (const table of tables) for (const key of Object.keys(table)) table[key] = replace(table[key]);
  for (const each of primitives) if (each.indices !== undefined) each.indices = replace(each.indices);
  for (const skin of json.skins) {
    if (skin.inverseBindMatrices !== undefined) skin.inverseBindMatrices = replace(skin.inverseBindMatrices);
  }
  for (const sampler of json.animations.flatMap(({ samplers }) => samplers)) {
    sampler.input = replace(sampler.input);
    sampler.output = replace(sampler.output);
  }
}
