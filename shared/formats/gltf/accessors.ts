import { type GLTF, Logger, WebIO } from '@gltf-transform/core';
import { fileError, messageOf } from '../../base/errors.ts';
import type { GltfAsset } from './schema.ts';

/** An accessor's numbers end to end, with sparse values applied and quantised ones restored. */
export type Decoded = ReadonlyMap<number, Float32Array>;

function animatedAccessors({ animations, skins }: GltfAsset['json']): number[] {
  const keys = animations.flatMap(({ samplers }) => samplers.flatMap(({ input, output }) => [input, output]));
  return [...new Set([...keys, ...skins.flatMap(({ inverseBindMatrices }) => inverseBindMatrices ?? [])])];
}

/** @param wanted By default, just the accessors that skins and animations use. */
export async function decodeAccessors(
  { json, views }: GltfAsset,
  fileName: string,
  wanted: readonly number[] = animatedAccessors(json),
): Promise<Decoded> {
  const uri = (view: number): string => `${view}.bin`;
  const reduced = {
    asset: { version: '2.0' },
    buffers: views.map((view, index) => ({ uri: uri(index), byteLength: view.length })),
    bufferViews: json.bufferViews.map(({ byteLength, byteStride }, buffer) => ({ buffer, byteLength, byteStride })),
    accessors: wanted.map((index) => json.accessors[index]),
  } as GLTF.IGLTF;
  const resources = Object.fromEntries(views.map((view, index) => [uri(index), view as Uint8Array<ArrayBuffer>]));
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const document = await io.readJSON({ json: reduced, resources }).catch((error) => {
    throw fileError(fileName, null, `its animation data cannot be read (${messageOf(error)}).`);
  });
  return new Map(
    document
      .getRoot()
      .listAccessors()
      .map((accessor, at) => {
        const size = accessor.getElementSize();
        const values = new Float32Array(accessor.getCount() * size);
        const element: number[] = [];
        if (!accessor.getNormalized()) values.set(accessor.getArray() ?? []);
        else
          for (let index = 0; index < accessor.getCount(); index++)
            values.set(accessor.getElement(index, element), index * size);
        if (!values.every(Number.isFinite))
          throw fileError(fileName, `accessor ${wanted[at]}`, 'a value is not a number.');
        return [wanted[at], values];
      }),
  );
}
