import { fileError } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import { addView } from '../gltf/container.ts';
import { COMPONENT_COUNTS, type GltfAccessor, type GltfAsset, gltfSchema } from '../gltf/schema.ts';

type Numbers = Float32Array | Uint32Array | Uint16Array;

export const [VERTICES, INDICES] = [34962, 34963];

/** The glTF that an FBX file becomes. */
export class Output {
  readonly asset: GltfAsset = {
    json: gltfSchema.parse({ asset: { version: '2.0', generator: 'Manikin' } }, { jitless: true }),
    views: [],
  };
  readonly #fileName: string;
  #byteCount = 0;

  constructor(fileName: string) {
    this.#fileName = fileName;
  }

  /** Gives the new buffer view's index. @throws InputError once the model is larger than a file may be. */
  view(data: Numbers | Uint8Array, target?: number): number {
    this.#byteCount += data.byteLength;
    if (this.#byteCount > LIMITS.fileBytes) {
      const cause = `its meshes, textures and takes are past the limit of ${LIMITS.fileBytes / MEBIBYTE} MiB.`;
      throw fileError(this.#fileName, null, cause);
    }
    const index = addView(this.asset, new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    if (target) this.asset.json.bufferViews[index].target = target;
    return index;
  }

  /** Gives the new accessor's index. */
  accessor(data: Numbers, type: GltfAccessor['type'], target?: number, more: Partial<GltfAccessor> = {}): number {
    const componentType = data instanceof Float32Array ? 5126 : data instanceof Uint32Array ? 5125 : 5123;
    const count = data.length / COMPONENT_COUNTS[type];
    return (
      this.asset.json.accessors.push({ bufferView: this.view(data, target), componentType, type, count, ...more }) - 1
    );
  }

  /** For `count` vectors that are zero except at `places`, which ascend. Gives the new accessor's index. */
  sparseVectors(count: number, places: Uint32Array, vectors: Float32Array): number {
    const sparse = places.length > 0 && {
      count: places.length,
      indices: { bufferView: this.view(places), componentType: 5125 },
      values: { bufferView: this.view(vectors) },
    };
    const bounds = boundsOf(vectors, places.length < count);
    return (
      this.asset.json.accessors.push({
        componentType: 5126,
        type: 'VEC3',
        count,
        ...bounds,
        ...(sparse && { sparse }),
      }) - 1
    );
  }

  use(extension: string): void {
    if (!this.asset.json.extensionsUsed.includes(extension)) this.asset.json.extensionsUsed.push(extension);
  }
}

/** The box around vectors that lie end to end. */
export function boundsOf(vectors: Float32Array, withZero = false): { min: number[]; max: number[] } {
  const [min, max] = [Infinity, -Infinity].map((start) => new Array<number>(3).fill(withZero ? 0 : start));
  for (let at = 0; at < vectors.length; at++) {
    min[at % 3] = Math.min(min[at % 3], vectors[at]);
    max[at % 3] = Math.max(max[at % 3], vectors[at]);
  }
  return { min, max };
}
