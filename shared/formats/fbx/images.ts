import type { FBXTextureRef } from '@babylonjs/loaders/FBX/interpreter/materials.js';
import { type FBXNode, findChildByName } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { BufferUtils, ImageUtils } from '@gltf-transform/core';
import { extensionOf, withoutExtension } from '../common/fileRules.ts';
import type { Output } from './output.ts';
import { attached, type FbxFile, objectsOf, textOf } from './parse.ts';
import { pngOfTga } from './tga.ts';

/** An image that a material wants. `fillImages` finds its bytes. */
export interface WantedImage {
  /** As the file gives them, with forward slashes. The relative path is first. */
  readonly paths: readonly string[];
  readonly embedded: Uint8Array | undefined;
}

function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Down from the file's own folder. */
function staysInside(path: string): boolean {
  return !/^\/|:/.test(path) && !path.split('/').includes('..');
}

function pathsOf(...paths: string[]): string[] {
  return paths.filter(Boolean).map((path) => path.replaceAll('\\', '/').replace(/^(\.\/)+/, ''));
}

/** A text file holds it as base 64, in pieces. */
function contentOf(video: FBXNode): Uint8Array | undefined {
  const pieces = (findChildByName(video, 'Content')?.properties ?? []).flatMap(({ value }) => {
    if (typeof value === 'string') return BufferUtils.createBufferFromDataURI(`data:;base64,${value}`);
    return value instanceof Uint8Array ? value : [];
  });
  return pieces.some(({ length }) => length > 0) ? BufferUtils.concat(pieces) : undefined;
}

/** Gives what says which image a texture shows. Textures of one file get the same object. */
export function createImageFinder(file: FbxFile): (texture: FBXTextureRef) => WantedImage {
  const contents = new Map<number | string, Uint8Array>();
  for (const { id, node } of objectsOf(file, 'Video')) {
    const content = contentOf(node);
    const paths = pathsOf(...['RelativeFilename', 'Filename'].map((record) => textOf(findChildByName(node, record))));
    // An image that several textures show is embedded only once.
    if (content) for (const key of [id, ...paths]) contents.set(key, content);
  }
  const known = new Map<Uint8Array | string, WantedImage>();
  return ({ id, relativeFileName, fileName }) => {
    const paths = pathsOf(relativeFileName, fileName);
    const keys = [...attached(file, id, 'Video').map((video) => video.id), ...paths];
    const embedded = keys.map((key) => contents.get(key)).find(Boolean);
    const image = known.get(embedded ?? paths.join()) ?? { paths, embedded };
    known.set(embedded ?? paths.join(), image);
    return image;
  };
}

/** Paths are usually those of the author's machine, so the image is also sought where people put it. */
function placesToLook(paths: readonly string[], fileName: string): Set<string> {
  const folders = ['', `${withoutExtension(fileName)}.fbm/`, 'textures/', 'Textures/'];
  const places = paths
    .flatMap((path) => [path, path.split('/').slice(-2).join('/'), ...folders.map((folder) => folder + lastName(path))])
    .filter(staysInside);
  const converted = ['png', 'jpg'].flatMap((extension) =>
    places.map((path) => `${withoutExtension(path)}.${extension}`),
  );
  return new Set([...places, ...converted]);
}

function usable(
  bytes: Uint8Array | null | undefined,
  path: string,
): { bytes: Uint8Array; mimeType: string } | undefined {
  if (!bytes || bytes.length < 16) return undefined;
  const mimeType = ImageUtils.getMimeType(bytes);
  if (mimeType === 'image/png' || mimeType === 'image/jpeg') return { bytes, mimeType };
  const png = extensionOf(path) === 'tga' ? pngOfTga(bytes) : undefined;
  return png && { bytes: png, mimeType: 'image/png' };
}

/**
 * Adds the images, in order. One that is not found keeps its relative path, and the glTF importer treats it as it does
 * any missing texture.
 */
export async function fillImages(
  output: Output,
  images: readonly WantedImage[],
  fileName: string,
  readSibling: ((relativePath: string) => Promise<Uint8Array | null>) | undefined,
): Promise<string[]> {
  const warnings: string[] = [];
  for (const { paths, embedded } of images) {
    const [path = 'texture'] = paths;
    let found = usable(embedded, path);
    let isThere = embedded !== undefined;
    for (const place of found ? [] : placesToLook(paths, fileName)) {
      const bytes = await readSibling?.(place).catch(() => null);
      isThere ||= Boolean(bytes);
      found = usable(bytes, place);
      if (found) break;
    }
    const name = withoutExtension(lastName(path));
    if (found) output.asset.json.images.push({ name, mimeType: found.mimeType, bufferView: output.view(found.bytes) });
    else {
      const relative = /^\/|:/.test(path) ? lastName(path) : path;
      // glTF holds only PNG and JPEG, so any other kind is asked for as a PNG.
      const wanted =
        /^(png|jpe?g)$/.test(extensionOf(path)) && !isThere ? relative : `${withoutExtension(relative)}.png`;
      if (wanted !== relative) {
        warnings.push(
          `The texture ${JSON.stringify(lastName(path))} cannot be used. Put a PNG of that name beside the file.`,
        );
      }
      output.asset.json.images.push({ name, uri: wanted.split('/').map(encodeURIComponent).join('/') });
    }
  }
  return warnings;
}
