import { BufferUtils } from '@gltf-transform/core';
import { fileError, InputError, messageOf } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import { formatCount } from '../../base/text.ts';
import { decodedAddress } from '../../model/rig/model.ts';
import { checkGltf } from './check.ts';
import { readContainer, removeExtensions, viewsOf } from './container.ts';
import { MESHOPT, readPackings, unpackViews } from './meshopt.ts';
import { resolveNodePointers } from './pointers.ts';
import type { GltfAsset } from './schema.ts';
import { embedImage } from './textures.ts';

/**
 * Reads a file by its path from the glTF's folder, with forward slashes. Gives null, or throws, if it cannot. It must
 * refuse a path that starts with `..`, unless the user has granted the folder that this leads to.
 */
export type ReadSibling = (relativePath: string) => Promise<Uint8Array | null>;

/** @throws InputError for an address that is not relative to the file. */
function siblingPath(uri: string): string {
  const path = decodedAddress(uri);
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(path))
    throw new InputError('Only paths that start from the glTF’s own folder are read.');
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

function describe(uri: string): string {
  return uri.startsWith('data:') ? 'in a data URI' : JSON.stringify(uri.slice(0, 200));
}

/**
 * A glTF with its buffers and images brought inside it, and its meshes and keys decompressed.
 * An image that cannot be read is a warning, and gets a stand-in.
 * @throws InputError for a buffer that cannot be read.
 */
export async function loadAsset(
  bytes: Uint8Array,
  fileName: string,
  readSibling: ReadSibling | undefined,
): Promise<{ asset: GltfAsset; warnings: string[] }> {
  const { json, binary } = readContainer(bytes, fileName);
  resolveNodePointers(json);
  checkGltf(json, fileName);
  const warnings: string[] = [];
  const packings = readPackings(json, fileName);
  // A compressed view's own buffer is only a fallback, which is seldom there.
  const stored = json.bufferViews.map((view, index) => packings[index] ?? view);
  const needed = new Set(stored.map(({ buffer }) => buffer));

  const read = async (uri: string): Promise<Uint8Array> => {
    if (uri.startsWith('data:')) return BufferUtils.createBufferFromDataURI(uri);
    const path = siblingPath(uri);
    const found = await readSibling?.(path);
    if (!found) throw new InputError('It is missing from the glTF’s folder.');
    return found;
  };
  let held = 0;
  const hold = (byteCount: number): void => {
    held += byteCount;
    if (held <= LIMITS.fileBytes) return;
    throw fileError(
      fileName,
      null,
      `with its buffers and images, is past the limit of ${LIMITS.fileBytes / MEBIBYTE} MiB.`,
    );
  };
  const total = (parts: readonly { byteLength: number }[]): number =>
    parts.reduce((sum, part) => sum + part.byteLength, 0);
  hold(Math.max(total(json.buffers), total(json.bufferViews)));

  const buffers: Uint8Array[] = [];
  for (const [index, { uri }] of json.buffers.entries()) {
    const fail = (cause: string): never => {
      throw fileError(fileName, `buffer ${index}`, cause);
    };
    buffers.push(
      !needed.has(index)
        ? new Uint8Array()
        : uri === undefined
          ? (binary ?? fail('the file has no binary chunk to hold it.'))
          : await read(uri).catch((error) =>
              fail(`the buffer ${describe(uri)} could not be read. ${messageOf(error)}`),
            ),
    );
  }
  for (const { buffer, byteOffset = 0, byteLength } of stored) {
    if (byteOffset + byteLength <= buffers[buffer].length) continue;
    const sizes = `${formatCount(buffers[buffer].length)} bytes, but needs ${formatCount(byteOffset + byteLength)}`;
    throw fileError(fileName, `buffer ${buffer}`, `the buffer is cut short: it has ${sizes}.`);
  }

  const views = await unpackViews(viewsOf({ ...json, bufferViews: stored }, buffers), packings, fileName);
  if (packings.some(Boolean)) removeExtensions(json, MESHOPT);
  const hasDraco = json.meshes.some(({ primitives }) =>
    primitives.some(({ extensions }) => Object(extensions).KHR_draco_mesh_compression),
  );
  const asset = hasDraco
    ? await (await import('./draco.ts')).decodeDraco({ json, views }, fileName, hold)
    : { json, views };
  for (const [index, { uri = '', bufferView }] of json.images.entries()) {
    if (bufferView !== undefined) continue;
    const data = await read(uri).catch((error) => {
      warnings.push(
        `The texture ${describe(uri)} could not be read, so a plain one is shown. Exports keep its address. ${messageOf(error)}`,
      );
      return null;
    });
    hold(data?.length ?? 0);
    embedImage(asset, index, uri, data);
  }
  return { asset, warnings };
}
