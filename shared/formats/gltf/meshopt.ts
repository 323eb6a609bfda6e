import { z } from 'zod';
import { fileError } from '../../base/errors.ts';
import type { GltfJson } from './schema.ts';

export const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

const size = z.int().min(0);
const packingSchema = z.object({
  buffer: size,
  byteOffset: size.optional(),
  byteLength: size,
  byteStride: size,
  count: size,
  mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: z.enum(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']).optional(),
});

/** Where a compressed buffer view's bytes are, and how they unpack. */
export type Packing = z.infer<typeof packingSchema>;

/** The decoder trusts these, and would write out of bounds. */
function isSound({ mode, filter = 'NONE', byteStride, count }: Packing): boolean {
  if (mode !== 'ATTRIBUTES')
    return filter === 'NONE' && [2, 4].includes(byteStride) && (mode === 'INDICES' || count % 3 === 0);
  if (filter === 'QUATERNION') return byteStride === 8;
  const widest = filter === 'OCTAHEDRAL' || filter === 'COLOR' ? 8 : 256;
  return byteStride > 0 && byteStride % 4 === 0 && byteStride <= widest;
}

/** For each buffer view, its packing if it has one. @throws InputError for one that does not fit its view. */
export function readPackings(json: GltfJson, fileName: string): (Packing | undefined)[] {
  return json.bufferViews.map(({ extensions, byteLength }, index) => {
    const given = MESHOPT.map((name) => Object(extensions)[name]).find(Boolean);
    if (!given) return undefined;
    const { data } = packingSchema.safeParse(given, { jitless: true });
    if (data && isSound(data) && data.count * data.byteStride === byteLength && json.buffers[data.buffer]) return data;
    throw fileError(fileName, `buffer view ${index}`, 'its Meshopt settings do not fit it.');
  });
}

/** The views' own bytes, from those that are stored. @throws InputError for damaged data. */
export async function unpackViews(
  stored: readonly Uint8Array[],
  packings: readonly (Packing | undefined)[],
  fileName: string,
): Promise<Uint8Array[]> {
  if (!packings.some(Boolean)) return [...stored];
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return stored.map((bytes, index) => {
    const packing = packings[index];
    if (!packing) return bytes;
    const { count, byteStride, mode, filter } = packing;
    const view = new Uint8Array(count * byteStride);
    try {
      MeshoptDecoder.decodeGltfBuffer(view, count, byteStride, bytes, mode, filter);
    } catch {
      throw fileError(fileName, `buffer view ${index}`, 'its Meshopt data is damaged.');
    }
    return view;
  });
}
