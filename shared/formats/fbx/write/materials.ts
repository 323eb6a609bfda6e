import type { GLTF } from '@gltf-transform/core';
import { createNamer } from '../../../base/text.ts';
import { createFileNamer } from '../../export/fileNames.ts';
import type { ExportedFile } from '../../export/report.ts';
import type { GltfAsset } from '../../gltf/schema.ts';
import { int, record } from './binary.ts';
import { animatable, type FbxDocument, properties, property, version } from './document.ts';

const IMAGE_EXTENSIONS: Readonly<Record<string, string>> = { 'image/png': '.png', 'image/jpeg': '.jpg' };

/** Writes each of a glTF's materials and images once, when it is first used. */
export class MaterialWriter {
  /** The embedded images, under the names that the FBX gives them. */
  readonly images: ExportedFile[] = [];
  readonly notes = new Set<string>();
  readonly #document: FbxDocument;
  readonly #asset: GltfAsset;
  readonly #stem: string;
  readonly #materials = new Map<number, bigint>();
  readonly #videos = new Map<number, { id: bigint; file: string }>();
  readonly #nameFile = createFileNamer();
  readonly #freshName = createNamer();

  /** @param stem Starts the images' file names. */
  constructor(document: FbxDocument, asset: GltfAsset, stem: string) {
    this.#document = document;
    this.#asset = asset;
    this.#stem = stem;
  }

  #video(index: number): { id: bigint; file: string } | undefined {
    const known = this.#videos.get(index);
    if (known) return known;
    const image = this.#asset.json.images[index];
    const extension = IMAGE_EXTENSIONS[image?.mimeType ?? ''];
    const bytes = this.#asset.views[image?.bufferView ?? -1];
    if (!extension || !bytes) {
      this.notes.add('A texture that is missing, or is neither a PNG nor a JPEG, is left out of the FBX.');
      return undefined;
    }
    const file = this.#nameFile(`${this.#stem}_texture${index + 1}`, extension);
    this.images.push({ name: file, bytes });
    const id = this.#document.add('Video', file, 'Clip', [
      record('Type', 'Clip'),
      properties(property('Path', 'KString', 'XRefUrl', file)),
      record('UseMipMap', int(0)),
      record('Filename', file),
      record('RelativeFilename', file),
      record('Content', bytes),
    ]);
    this.#videos.set(index, { id, file });
    return { id, file };
  }

  #addTexture(material: bigint, slot: string, use: { index: number } | undefined): void {
    const video = use && this.#video(this.#asset.json.textures[use.index].source ?? -1);
    if (!video) return;
    const texture = this.#document.add('Texture', video.file, '', [
      record('Type', 'TextureVideoClip'),
      version(202),
      properties(property('UseMaterial', 'bool', '', int(1))),
      record('FileName', video.file),
      record('RelativeFilename', video.file),
    ]);
    this.#document.connect(video.id, texture);
    this.#document.connect(texture, material, slot);
  }

  /** @param index −1 for a primitive that has no material. */
  idOf(index: number): bigint {
    const known = this.#materials.get(index);
    if (known) return known;
    const source = (this.#asset.json.materials[index] ?? {}) as GLTF.IMaterial;
    const { baseColorFactor = [1, 1, 1, 1], baseColorTexture, roughnessFactor = 1 } = source.pbrMetallicRoughness ?? {};
    const opacity = source.alphaMode === 'BLEND' ? baseColorFactor[3] : 1;
    const id = this.#document.add('Material', this.#freshName(source.name || 'Material'), '', [
      version(102),
      record('ShadingModel', 'phong'),
      record('MultiLayer', int(0)),
      properties(
        animatable('DiffuseColor', 'Color', ...baseColorFactor.slice(0, 3)),
        animatable('DiffuseFactor', 'Number', 1),
        animatable('EmissiveColor', 'Color', ...(source.emissiveFactor ?? [0, 0, 0])),
        animatable('EmissiveFactor', 'Number', 1),
        animatable('SpecularColor', 'Color', 0.04, 0.04, 0.04),
        animatable('Shininess', 'Number', 100 * (1 - roughnessFactor) ** 2),
        animatable('ShininessExponent', 'Number', 100 * (1 - roughnessFactor) ** 2),
        animatable('TransparencyFactor', 'Number', 1 - opacity),
        property('Opacity', 'double', 'Number', opacity),
      ),
    ]);
    this.#addTexture(id, 'DiffuseColor', baseColorTexture);
    this.#addTexture(id, 'NormalMap', source.normalTexture);
    this.#addTexture(id, 'EmissiveColor', source.emissiveTexture);
    this.#materials.set(index, id);
    return id;
  }
}
