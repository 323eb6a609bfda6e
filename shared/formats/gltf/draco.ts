/// <reference path="./dracoDecoder.d.ts" />
import { BufferUtils } from '@gltf-transform/core';
import type { Attribute, Decoder, DecoderModule, Mesh } from 'draco3dgltf';
import { z } from 'zod';
import { fileError, InputError, messageOf } from '../../base/errors.ts';
import { addView, dropUnused, removeExtensions } from './container.ts';
import { COMPONENT_BYTES, COMPONENT_COUNTS, type GltfAccessor, type GltfAsset } from './schema.ts';

/** The decoder's WebAssembly in base 64, which the build puts here. Unbundled, the decoder reads its own file. */
declare const DRACO_WASM: string | undefined;

const DRACO = 'KHR_draco_mesh_compression';

const packedSchema = z.object({ bufferView: z.int().min(0), attributes: z.record(z.string(), z.int().min(0)) });
const DATA_TYPES = {
  5120: 'DT_INT8',
  5121: 'DT_UINT8',
  5122: 'DT_INT16',
  5123: 'DT_UINT16',
  5125: 'DT_UINT32',
  5126: 'DT_FLOAT32',
} as const;
const [VERTICES, INDICES] = [34962, 34963];

async function loadDecoder(): Promise<DecoderModule> {
  const { default: create } = await import('draco3dgltf/draco_decoder_gltf_nodejs.js');
  if (typeof DRACO_WASM !== 'string') return create();
  return create({ wasmBinary: BufferUtils.createBufferFromDataURI(`data:;base64,${DRACO_WASM}`) });
}

/** A copy of what `write` puts in the decoder's memory. */
function copyOut(draco: DecoderModule, byteCount: number, write: (address: number) => unknown): Uint8Array {
  const address = draco._malloc(byteCount);
  try {
    if (!address || write(address) === false) throw new Error('its data does not fit its accessors');
    return new Uint8Array(draco.HEAPU8.subarray(address, address + byteCount));
  } finally {
    draco._free(address);
  }
}

interface Decoding {
  readonly draco: DecoderModule;
  readonly decoder: Decoder;
  readonly mesh: Mesh;
  /** Gives an accessor its bytes. Draco may have merged vertices, so the count is its own. */
  store(accessor: GltfAccessor, count: number, size: number, read: () => Uint8Array, target: number): void;
}

function decodeAttribute(
  { draco, decoder, mesh, store }: Decoding,
  accessor: GltfAccessor,
  attribute: Attribute,
): void {
  const [count, width] = [mesh.num_points(), COMPONENT_COUNTS[accessor.type]];
  if (attribute.num_components() !== width) throw new Error('an attribute does not match its accessor');
  const size = width * COMPONENT_BYTES[accessor.componentType];
  const type = draco[DATA_TYPES[accessor.componentType as keyof typeof DATA_TYPES]];
  const read = (): Uint8Array => {
    const bytes = copyOut(draco, count * size, (address) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, count * size, address),
    );
    if (accessor.componentType === 5126) restoreBounds(accessor, new Float32Array(bytes.buffer));
    return bytes;
  };
  store(accessor, count, size, read, VERTICES);
}

/** Quantising moves values a little, and glTF wants bounds to be exact. */
function restoreBounds(accessor: GltfAccessor, values: Float32Array): void {
  if (!accessor.min && !accessor.max) return;
  const width = COMPONENT_COUNTS[accessor.type];
  const [min, max] = [Infinity, -Infinity].map((start) => new Array<number>(width).fill(start));
  for (let at = 0; at < values.length; at++) {
    min[at % width] = Math.min(min[at % width], values[at]);
    max[at % width] = Math.max(max[at % width], values[at]);
  }
  Object.assign(accessor, { min, max });
}

/** Quantised weights no longer add up to 1, as glTF wants. */
function normalizeWeights({ json, views }: GltfAsset, attributes: Readonly<Record<string, number>>): void {
  const accessors = Object.entries(attributes).flatMap(([name, at]) =>
    /^WEIGHTS_/.test(name) ? json.accessors[at] : [],
  );
  if (accessors.some(({ componentType, bufferView }) => componentType !== 5126 || bufferView === undefined)) return;
  const sets = accessors.map(({ bufferView = -1 }) => new Float32Array(views[bufferView].buffer));
  for (let at = 0; at < sets[0]?.length; at += 4) {
    const sum = sets.reduce((total, set) => total + set[at] + set[at + 1] + set[at + 2] + set[at + 3], 0) || 1;
    for (const set of sets) for (let slot = at; slot < at + 4; slot++) set[slot] /= sum;
  }
  for (const [at, accessor] of accessors.entries()) restoreBounds(accessor, sets[at]);
}

/**
 * Uses up an asset to make one with its Draco meshes as plain accessors.
 * @param hold Is told of each allocation before it is made, and may throw.
 * @throws InputError that names the mesh, for damaged data.
 */
export async function decodeDraco(
  asset: GltfAsset,
  fileName: string,
  hold: (byteCount: number) => void,
): Promise<GltfAsset> {
  const { json, views } = asset;
  const draco = await loadDecoder();
  const store: Decoding['store'] = (accessor, count, size, read, target) => {
    // Each vertex of an attribute starts on a multiple of four bytes.
    const stride = target === VERTICES ? 4 * Math.ceil(size / 4) : size;
    hold(count * stride);
    const tight = read();
    const bytes = stride === size ? tight : new Uint8Array(count * stride);
    if (bytes !== tight)
      for (let at = 0; at < count; at++) bytes.set(tight.subarray(at * size, (at + 1) * size), at * stride);
    const bufferView = addView(asset, bytes);
    Object.assign(json.bufferViews[bufferView], { target, byteStride: stride === size ? undefined : stride });
    Object.assign(accessor, { bufferView, count, byteOffset: undefined });
  };
  const replaced = json.accessors.flatMap(({ bufferView }) => bufferView ?? []);

  for (const [index, { primitives }] of json.meshes.entries()) {
    for (const primitive of primitives) {
      const given = Object(primitive.extensions)[DRACO];
      if (!given) continue;
      const [decoder, mesh, buffer] = [new draco.Decoder(), new draco.Mesh(), new draco.DecoderBuffer()];
      try {
        const packed = packedSchema.safeParse(given, { jitless: true }).data;
        const bytes = packed && views[packed.bufferView];
        if (!packed || !bytes) throw new Error('it has no buffer view');
        replaced.push(packed.bufferView);
        const used = [...Object.values(primitive.attributes), primitive.indices ?? primitive.attributes.POSITION];
        // The file may hold the mesh uncompressed as well.
        if (used.every((accessor) => json.accessors[accessor]?.bufferView !== undefined)) continue;
        buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
        if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) throw new Error('it cannot be decoded');
        for (const [name, id] of Object.entries(packed.attributes)) {
          const accessor = json.accessors[primitive.attributes[name]];
          if (accessor)
            decodeAttribute({ draco, decoder, mesh, store }, accessor, decoder.GetAttributeByUniqueId(mesh, id));
        }
        if ('WEIGHTS_0' in packed.attributes) normalizeWeights(asset, primitive.attributes);

        const count = 3 * mesh.num_faces();
        const size = mesh.num_points() < 65535 ? 2 : 4;
        const copy = size === 2 ? decoder.GetTrianglesUInt16Array : decoder.GetTrianglesUInt32Array;
        const read = (): Uint8Array =>
          copyOut(draco, count * size, (address) => copy.call(decoder, mesh, count * size, address));
        primitive.indices ??= json.accessors.push({ componentType: 5125, type: 'SCALAR', count }) - 1;
        const indices = json.accessors[primitive.indices];
        Object.assign(indices, { componentType: size === 2 ? 5123 : 5125, min: undefined, max: undefined });
        store(indices, count, size, read, INDICES);
        // Draco gives a list of triangles, also for a strip.
        primitive.mode = undefined;
      } catch (error) {
        if (error instanceof InputError) throw error;
        throw fileError(fileName, `mesh ${index}`, `its Draco data is damaged: ${messageOf(error)}.`);
      } finally {
        for (const object of [decoder, mesh, buffer]) draco.destroy(object);
      }
    }
  }
  removeExtensions(json, [DRACO]);
  return dropUnused(asset, [], replaced);
}
