import { InputError } from '../../base/errors.ts';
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
    throw new InputError('The project’s model is damaged.');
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
