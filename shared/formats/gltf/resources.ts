import { BufferUtils, ImageUtils } from '@gltf-transform/core';
import { fileError, InputError, messageOf } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import { formatCount } from '../../base/text.ts';
import { COMPRESSIONS, checkGltf } from './check.ts';
import { addView, readContainer, removeExtensions, viewsOf } from './container.ts';
import type { GltfAsset, GltfJson } from './schema.ts';

/** Reads a file in the glTF's folder or below it, by a path with forward slashes. Gives null, or throws, if it cannot. */
export type ReadSibling = (relativePath: string) => Promise<Uint8Array | null>;

/** PNGs of one pixel that leave a material as its factors have it. */
const STAND_INS = {
  white: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC',
  black: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYGAAAAAEAAH2FzhVAAAAAElFTkSuQmCC',
  flat: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNoaPgPAAODAgAApfuJAAAAAElFTkSuQmCC',
};

function standIn(json: GltfJson, image: number): Uint8Array {
  const isUsedAs = (slot: 'normalTexture' | 'emissiveTexture'): boolean =>
    json.materials.some((material) => json.textures[material[slot]?.index ?? -1]?.source === image);
  const colour = isUsedAs('normalTexture') ? 'flat' : isUsedAs('emissiveTexture') ? 'black' : 'white';
  return BufferUtils.createBufferFromDataURI(`data:image/png;base64,${STAND_INS[colour]}`);
}

/** @throws InputError for an address that leads anywhere but down from the file's own folder. */
function siblingPath(uri: string): string {
  // Some exporters leave a lone % as it is.
  const path = uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent).replaceAll('\\', '/');
  const parts: string[] = [];
  let escapes = /^([a-z][a-z\d+.-]*:|\/)/i.test(path);
  for (const part of path.split('/')) {
    if (part === '..') escapes ||= parts.pop() === undefined;
    else if (part !== '.' && part !== '') parts.push(part);
  }
  if (escapes) throw new InputError('Only files in the glTF’s own folder, or below it, are read.');
  return parts.join('/');
}

function describe(uri: string): string {
  return uri.startsWith('data:') ? 'in a data URI' : JSON.stringify(uri.slice(0, 200));
}

/**
 * A glTF with its buffers and images brought inside it. An image that cannot be read is a warning, and gets a stand-in.
 * @throws InputError for a buffer that cannot be read.
 */
export async function loadAsset(
  bytes: Uint8Array,
  fileName: string,
  readSibling: ReadSibling | undefined,
): Promise<{ asset: GltfAsset; warnings: string[] }> {
  const { json, binary } = readContainer(bytes, fileName);
  checkGltf(json, fileName);
  const warnings: string[] = [];
  const compressions = json.extensionsUsed.filter((name) => COMPRESSIONS.includes(name));
  if (compressions.length > 0) {
    removeExtensions(json, compressions);
    warnings.push(`The uncompressed data is used, and ${compressions.join(' and ')} left out.`);
  }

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
      uri === undefined
        ? (binary ?? fail('the file has no binary chunk to hold it.'))
        : await read(uri).catch((error) => fail(`the buffer ${describe(uri)} could not be read. ${messageOf(error)}`)),
    );
  }
  for (const { buffer, byteOffset = 0, byteLength } of json.bufferViews) {
    if (byteOffset + byteLength <= buffers[buffer].length) continue;
    const sizes = `${formatCount(buffers[buffer].length)} bytes, but needs ${formatCount(byteOffset + byteLength)}`;
    throw fileError(fileName, `buffer ${buffer}`, `the buffer is cut short: it has ${sizes}.`);
  }

  const asset = { json, views: viewsOf(json, buffers) };
  for (const [index, { uri = '', ...image }] of json.images.entries()) {
    if (image.bufferView !== undefined) continue;
    const data = await read(uri).catch((error) => {
      warnings.push(`The texture ${describe(uri)} could not be read, so a plain one stands in. ${messageOf(error)}`);
      return standIn(json, index);
    });
    hold(data.length);
    const named = /^data:([^;,]+)/.exec(uri)?.[1] ?? ImageUtils.extensionToMimeType(uri.split('.').at(-1) ?? '');
    const mimeType = ImageUtils.getMimeType(data) ?? image.mimeType ?? named;
    json.images[index] = { ...image, mimeType, bufferView: addView(asset, data) };
  }
  return { asset, warnings };
}
