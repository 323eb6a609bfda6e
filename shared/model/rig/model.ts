import { memoize } from '../../base/memoize.ts';

/** An imported character, kept whole so that it can be drawn and given back. */
export interface RigModel {
  /** A self-contained binary glTF. */
  readonly glb: Uint8Array;
  /** For each bone, the index of its node in `glb`. */
  readonly nodes: readonly number[];
}

/** The little of a model's JSON that is needed outside its reader. Lists that would be empty are absent. */
interface ModelOutline {
  /** An image that could not be read remembers its address. */
  readonly images?: readonly { readonly manikinUri?: string }[];
  readonly skins?: readonly { readonly joints: readonly number[] }[];
  readonly animations?: readonly { readonly channels?: readonly unknown[] }[];
}

/** Where a GLB's JSON starts. Its length stands 8 bytes before. */
const JSON_START = 20;

const outlineOf = memoize(({ glb }: RigModel): ModelOutline => {
  const length = new DataView(glb.buffer, glb.byteOffset).getUint32(JSON_START - 8, true);
  try {
    return JSON.parse(new TextDecoder().decode(glb.subarray(JSON_START, JSON_START + length)));
  } catch {
    // Drawing or exporting it names the damage.
    return {};
  }
});

/** The bones that are joints of a skin. */
export function skinJoints(model: RigModel): Set<number> {
  const joints = new Set(outlineOf(model).skins?.flatMap((skin) => skin.joints));
  return new Set([...model.nodes.keys()].filter((bone) => joints.has(model.nodes[bone])));
}

/** Whether one of a model's animations has channels that move no bone, such as morph weights. */
export function hasMorphs(model: RigModel, animation: number | undefined): boolean {
  return animation !== undefined && Boolean(outlineOf(model).animations?.[animation]?.channels?.length);
}

/** An address as a path with forward slashes. */
export function decodedAddress(uri: string): string {
  const decoded = (escapes: string): string => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  };
  // Some exporters leave a lone % as it is.
  return uri.replace(/(%[\da-f]{2})+/gi, decoded).replaceAll('\\', '/');
}

/** The paths of the textures that a model refers to and does not hold. */
export function missingTextures(model: RigModel): string[] {
  const { images = [] } = outlineOf(model);
  return [...new Set(images.flatMap(({ manikinUri }) => (manikinUri ? decodedAddress(manikinUri) : [])))];
}

export function lacksTextures({
  look,
}: {
  readonly look: { readonly kind: string; readonly model?: RigModel };
}): boolean {
  return look.model !== undefined && missingTextures(look.model).length > 0;
}
