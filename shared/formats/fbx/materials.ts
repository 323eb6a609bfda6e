import {
  type FBXMaterialMap,
  isPbrShaderType,
  mapColor,
  mapScalar,
} from '@babylonjs/loaders/FBX/interpreter/materialModel.js';
import {
  extractMaterial,
  extractTextureRef,
  type FBXMaterialData,
  type FBXTextureRef,
} from '@babylonjs/loaders/FBX/interpreter/materials.js';
import { findChildByName } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { clamp } from '../../base/math/scalar.ts';
import { dot, ONE, scale, type Vec3, ZERO } from '../../base/math/vector.ts';
import type { Geometry } from './geometry.ts';
import { createImageFinder, type WantedImage } from './images.ts';
import type { FbxModel } from './models.ts';
import type { Output } from './output.ts';
import { attached, type FbxFile, type FbxObject, numbersOf } from './parse.ts';

const [REPEAT, CLAMP] = [10497, 33071];
const PLAIN = { name: 'Plain', pbrMetallicRoughness: { baseColorFactor: [0.6, 0.6, 0.6, 1], metallicFactor: 0 } };

export interface MeshMaterial {
  readonly index: number;
  readonly isTextured: boolean;
}

function share(value: number): number {
  return clamp(value || 0, 0, 1);
}

function textureOf(...maps: (FBXMaterialMap<FBXTextureRef> | undefined)[]): FBXTextureRef | undefined {
  return maps.find((map) => map?.texture && map.textureEnabled)?.texture;
}

/** Programs disagree on transparency. A material that would be invisible is always one that was misread. */
function opacityOf({ properties, model }: FBXMaterialData): number {
  const clear = (dot(mapColor(model.fbx.transparencyColor) ?? ZERO, ONE) / 3) * (properties.transparencyFactor ?? 0);
  const given = isPbrShaderType(model.shaderType) ? mapScalar(model.pbr.opacity) : undefined;
  return share(given ?? properties.opacity ?? 1 - clear) || 1;
}

/** Version 6 connects textures to the model, and its polygons choose among them. */
function textureOnModel(file: FbxFile, { id, geometry }: FbxModel, slot: number): FBXTextureRef | undefined {
  const textures = attached(file, id, 'Texture');
  if (textures.length === 0 || !geometry) return undefined;
  const [slots, chosen] = [
    numbersOf(findChildByName(geometry.node, 'LayerElementMaterial'), 'Materials'),
    numbersOf(findChildByName(geometry.node, 'LayerElementTexture'), 'TextureId'),
  ];
  const texture = textures[chosen[Math.max(Array.from(slots).indexOf(slot), 0)] ?? chosen[0] ?? 0];
  return texture && extractTextureRef(texture.id, texture.node, undefined, file.objects);
}

/** Turns materials into glTF's, each once, and lists the images that they want. */
export class Materials {
  readonly images: WantedImage[] = [];
  readonly #file: FbxFile;
  readonly #output: Output;
  readonly #findImage: (texture: FBXTextureRef) => WantedImage;
  readonly #read = new Map<number, FBXMaterialData>();
  readonly #indices = new Map<string, number>();

  constructor(file: FbxFile, output: Output) {
    this.#file = file;
    this.#output = output;
    this.#findImage = createImageFinder(file);
  }

  /** At least one. */
  of(model: FbxModel, { uvSets }: Geometry): MeshMaterial[] {
    const setNames = uvSets.map(({ name }) => name);
    const own = attached(this.#file, model.id, 'Material').map((material, slot) =>
      this.#add(this.#data(material), setNames, textureOnModel(this.#file, model, slot)),
    );
    return own.length > 0 ? own : [{ index: this.#once('materials', PLAIN), isTextured: false }];
  }

  #data({ id, node }: FbxObject): FBXMaterialData {
    const data = this.#read.get(id) ?? extractMaterial(node, id, this.#file.objects, this.#file.templates);
    this.#read.set(id, data);
    return data;
  }

  /** The index of an entry in one of the glTF's lists, which gains it if it has none like it. */
  #once(list: 'materials' | 'textures' | 'samplers', entry: object): number {
    const key = list + JSON.stringify(entry);
    const json: Record<string, unknown> = this.#output.asset.json;
    json[list] ??= [];
    const index = this.#indices.get(key) ?? (json[list] as object[]).push(entry) - 1;
    this.#indices.set(key, index);
    return index;
  }

  #use(texture: FBXTextureRef | undefined, setNames: readonly string[]): object | undefined {
    if (!texture || setNames.length === 0) return undefined;
    const image = this.#findImage(texture);
    if (!image.embedded && image.paths.length === 0) return undefined;
    if (!this.images.includes(image)) this.images.push(image);
    const [wrapS, wrapT] = [texture.wrapU, texture.wrapV].map((mode) => (mode === 1 ? CLAMP : REPEAT));
    const sampler = this.#once('samplers', { wrapS, wrapT });
    const index = this.#once('textures', { source: this.images.indexOf(image), sampler });
    const use = { index, texCoord: Math.max(setNames.indexOf(texture.uvSetName ?? ''), 0) };
    const [[u, v], [width, height]] = [texture.uvTranslation ?? [0, 0], texture.uvScaling ?? [1, 1]];
    const isMoved = u !== 0 || v !== 0 || width !== 1 || height !== 1;
    if (!isMoved || !Number.isFinite(u + v + width + height)) return use;
    this.#output.use('KHR_texture_transform');
    return { ...use, extensions: { KHR_texture_transform: { offset: [u, 1 - height - v], scale: [width, height] } } };
  }

  #add(data: FBXMaterialData, setNames: readonly string[], onModel: FBXTextureRef | undefined): MeshMaterial {
    const { fbx, pbr, shaderType } = data.model;
    const isPbr = isPbrShaderType(shaderType);
    const colourOf = (colour: FBXMaterialMap<unknown> | undefined, factor: typeof colour, usual: Vec3): number[] =>
      scale(mapColor(colour) ?? usual, colour?.value ? (mapScalar(factor) ?? 1) : 1).map(share);

    const base = textureOf(pbr.baseColor, fbx.diffuseColor) ?? onModel;
    const bump = textureOf(fbx.bump);
    // Max and Maya put normal maps in the slot for height maps, which glTF does not have.
    const normal =
      textureOf(pbr.normalMap, fbx.normalMap) ?? (/norm|nrm|_n\./i.test(bump?.fileName ?? '') ? bump : undefined);
    const [glow, shade] = [
      textureOf(pbr.emissionColor, fbx.emissionColor),
      isPbr ? textureOf(pbr.ambientOcclusion) : undefined,
    ];
    const cutOut = textureOf(pbr.opacity, fbx.transparencyColor, fbx.transparencyFactor);
    const kept = [base, normal, glow, shade].map((texture) => texture && this.#findImage(texture));
    if (data.textures.some((texture) => !kept.includes(this.#findImage(texture)))) {
      this.#file.warnings.add('Only colour, normal, emission and occlusion textures are kept.');
    }

    const baseColorTexture = this.#use(base, setNames);
    const emissiveTexture = this.#use(glow, setNames);
    const [colour, factor] = pbr.baseColor?.value
      ? [pbr.baseColor, pbr.baseFactor]
      : [fbx.diffuseColor, fbx.diffuseFactor];
    const opacity = cutOut ? 1 : opacityOf(data);
    const index = this.#once('materials', {
      name: data.name,
      pbrMetallicRoughness: {
        // A texture replaces the colour in FBX, and multiplies it in glTF.
        baseColorFactor: [...(baseColorTexture ? ONE : colourOf(colour, factor, scale(ONE, 0.8))), opacity],
        baseColorTexture,
        metallicFactor: isPbr && !textureOf(pbr.metalness) ? share(mapScalar(pbr.metalness) ?? 0) : 0,
        roughnessFactor: share(mapScalar(pbr.roughness) ?? 1),
      },
      normalTexture: this.#use(normal, setNames),
      occlusionTexture: this.#use(shade, setNames),
      emissiveTexture,
      emissiveFactor: emissiveTexture ? ONE : colourOf(pbr.emissionColor, pbr.emissionFactor, ZERO),
      alphaMode: cutOut && baseColorTexture ? 'MASK' : opacity < 1 ? 'BLEND' : 'OPAQUE',
      doubleSided: true,
    });
    return { index, isTextured: baseColorTexture !== undefined };
  }
}
