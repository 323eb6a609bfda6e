import { BufferUtils, ImageUtils } from '@gltf-transform/core';
import { InputError } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import { decodedAddress, type RigModel } from '../../model/rig/model.ts';
import { addView, dropUnused, packGlb, unpackGlb } from './container.ts';
import type { GltfAsset, GltfJson } from './schema.ts';

// A stored model holds all of its images. One that could not be read is a plain stand-in, which remembers the address
// as its `manikinUri`: an export gives that back, and the image can still be found later.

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

/** Brings the image at an address inside the asset. With no data, a stand-in takes its place. */
export function embedImage(asset: GltfAsset, index: number, address: string, data: Uint8Array | null): void {
  const { uri: _, manikinUri, ...image } = asset.json.images[index];
  const bytes = data ?? standIn(asset.json, index);
  const named = /^data:([^;,]+)/.exec(address)?.[1] ?? ImageUtils.extensionToMimeType(address.split('.').at(-1) ?? '');
  const mimeType = ImageUtils.getMimeType(bytes) ?? (manikinUri ? undefined : image.mimeType) ?? named;
  const isMissing = !data && address !== '' && !address.startsWith('data:');
  asset.json.images[index] = {
    ...image,
    mimeType,
    bufferView: addView(asset, bytes),
    ...(isMissing && { manikinUri: address }),
  };
}

/**
 * A model with those of its missing textures that `read` finds by their paths, or itself if there is none.
 * @throws InputError if it would be too large to open.
 */
export async function withTextures(
  model: RigModel,
  read: (path: string) => Promise<Uint8Array | null>,
): Promise<RigModel> {
  const asset = unpackGlb(model.glb);
  const replaced: number[] = [];
  let size = model.glb.length;
  for (const [index, { manikinUri, bufferView = -1 }] of asset.json.images.entries()) {
    const data = manikinUri && (await read(decodedAddress(manikinUri)));
    if (!data) continue;
    size += data.length;
    if (size > LIMITS.fileBytes) {
      throw new InputError(`With its textures, the model would be over ${LIMITS.fileBytes / MEBIBYTE} MiB.`);
    }
    embedImage(asset, index, manikinUri, data);
    replaced.push(bufferView);
  }
  return replaced.length === 0 ? model : { ...model, glb: packGlb(dropUnused(asset, [], replaced)) };
}

/** Uses up an asset to make one whose missing textures have their addresses again, and no stand-ins. */
export function restoreTextureAddresses(asset: GltfAsset): { restored: GltfAsset; notes: string[] } {
  const standIns: number[] = [];
  const notes: string[] = [];
  asset.json.images = asset.json.images.map((image) => {
    const { manikinUri: uri, bufferView = -1, mimeType: _, ...rest } = image;
    if (!uri) return image;
    standIns.push(bufferView);
    notes.push(`The texture ${JSON.stringify(uri)} was never read, so the GLB refers to it and does not hold it.`);
    return { ...rest, uri };
  });
  return { restored: standIns.length > 0 ? dropUnused(asset, [], standIns) : asset, notes };
}
