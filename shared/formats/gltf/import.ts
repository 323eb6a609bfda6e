import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { range } from '../../base/math/scalar.ts';
import { dot, nearestAxis, normalize, UP, type Vec3, vectorOf } from '../../base/math/vector.ts';
import { formatCount } from '../../base/text.ts';
import { origins, restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { type Anatomy, guessAnatomy, legDirection, standing } from '../../tools/rigging/anatomy.ts';
import { withChannels } from '../../tools/rigging/channels.ts';
import {
  checkKeyCount,
  freedomsFor,
  type Imported,
  importTake,
  restTake,
  seamWarnings,
} from '../../tools/rigging/importTakes.ts';
import { placeOnStage } from '../../tools/rigging/place.ts';
import { bareRig, sizeOf } from '../../tools/rigging/skeleton.ts';
import { type Take, takeMatrices, withRestHeld } from '../../tools/rigging/take.ts';
import { checkFileSize, withoutExtension } from '../fileRules.ts';
import { decodeAccessors } from './accessors.ts';
import { squarestRest } from './bindPose.ts';
import { type GltfClip, keyTimes, readClip, takeOfClip } from './clips.ts';
import { frameGrid } from './frameGrid.ts';
import { storeModel } from './modelDocument.ts';
import { withOriginal } from './original.ts';
import { readOwnExtras, withOwnExtras, withoutTravel } from './ownExtras.ts';
import { loadAsset, type ReadSibling } from './resources.ts';
import { meshBounds, readSkeleton } from './skeleton.ts';

export interface GltfOptions {
  /** Without it, only a self-contained file opens. */
  readonly readSibling?: ReadSibling;
}

/** As a share of the model's size. A clip that strays further gets more frames. */
const WANTED_ERROR = 0.002;
const FINER_GRIDS = [2, 4, 8];

/** glTF is in metres, but many models are in centimetres or millimetres all the same. */
function lifeSizeScale(size: number): number {
  return [1, 0.01, 0.001, 100].find((unit) => size * unit >= 0.1 && size * unit <= 15) ?? 1 / (size || 1);
}

/** glTF stands along Y. A figure whose named legs say otherwise, at rest and in every clip, stands along those. */
function upOf(bare: Rig, { limbs: [legs], sidesKnown }: Anatomy, takes: readonly Take[]): Vec3 {
  if (!legs || !sidesKnown || !/leg|thigh/i.test(bare.bones[legs[0].upper].name)) return UP;
  const poses = [restOrigins(bare), ...takes.map((take) => origins(bare, takeMatrices(bare, take, 0)))];
  const rises = poses.map((at) => normalize(legDirection(legs, at)));
  return rises.some((rise) => dot(rise, UP) > 0.5) ? UP : nearestAxis(rises[0]);
}

function gridOf(clip: GltfClip, fileName: string): Take['timing'] {
  const timing = frameGrid(keyTimes(clip), 1, LIMITS.frames);
  if (timing) return timing;
  throw fileError(
    fileName,
    `animation "${clip.name}"`,
    `it needs more frames than the limit of ${formatCount(LIMITS.frames)}.`,
  );
}

/**
 * A `.gltf` or `.glb` as a rig that keeps the model, and a sequence for each animation.
 * @throws InputError that names the cause, for a file that is broken, incomplete or past a limit.
 */
export async function importGltf(
  bytes: Uint8Array,
  fileName: string,
  { readSibling }: GltfOptions = {},
): Promise<Imported> {
  checkFileSize(fileName, bytes.length);
  const { asset, warnings } = await loadAsset(bytes, fileName, readSibling);
  const { json } = asset;
  const skeleton = readSkeleton(json, fileName);
  const { bones, nodes, joints } = skeleton;
  const inputs = json.animations.flatMap(({ channels, samplers }) =>
    channels.map(({ sampler }) => samplers[sampler].input),
  );
  checkKeyCount(3 * inputs.reduce((sum, input) => sum + json.accessors[input].count, 0), fileName);
  const decoded = await decodeAccessors(asset, fileName);
  const clips = json.animations.map((_, index) => readClip(json, index, nodes, decoded, fileName));
  const given = bareRig(withoutExtension(fileName), bones, { kind: 'bones' });
  const givenSize = sizeOf([...restOrigins(given), ...meshBounds(json, skeleton, given, decoded)]);
  const extras = clips.map((clip, index) => readOwnExtras(json.animations[index].extras, clip, givenSize));
  const takeOf = (clip: GltfClip, timing: Take['timing']): Take => withRestHeld(takeOfClip(clip, timing), given);
  const read = clips.map((clip, index) => takeOf(clip, extras[index]?.timing ?? gridOf(clip, fileName)));

  const unclothed = squarestRest(given, json, nodes, decoded, read[0]);
  if (unclothed !== given)
    warnings.push('Its nodes do not stand square, so its skin’s bind pose serves as the rest pose.');
  const box = meshBounds(json, skeleton, unclothed, decoded);
  const bounds = box.length > 0 ? range(8).map((corner) => vectorOf((axis) => box[(corner >> axis) & 1][axis])) : [];
  const { glb, kept } = storeModel(asset, clips, decoded);
  const bare: Rig = { ...unclothed, look: { kind: 'model', model: { glb, nodes } } };

  const size = sizeOf([...restOrigins(bare), ...bounds]);
  const metresPerUnit = lifeSizeScale(size);
  if (metresPerUnit !== 1) {
    const [from, to] = [size, size * metresPerUnit].map((length) => Number(length.toPrecision(3)));
    warnings.push(`The model is ${from} units across, and is shown as ${to} m. Exports keep its own units.`);
  }
  const guessed = guessAnatomy(bare);
  const up = upOf(bare, guessed, read);
  const anatomy = standing(bare, guessed, up);
  // The root of an export with root motion is no part of the body.
  const mainBone = joints.find((bone) => !extras.some((own) => own?.root === bones[bone].name)) ?? joints[0];
  const placed = placeOnStage(bare, anatomy, { up, metresPerUnit, bounds, mainBone });
  const takes = read.map((take, index) => (extras[index] ? withoutTravel(placed, take, extras[index]) : take));
  const rig = withChannels(placed, anatomy.pairs, freedomsFor(placed, joints, takes, size), takes);

  const results = (takes.length > 0 ? takes : [restTake()]).map((take, index) => {
    const own = extras[index];
    let best = importTake(rig, take, size * metresPerUnit, !own);
    for (const parts of own ? [] : FINER_GRIDS) {
      const timing = best.error.share > WANTED_ERROR && frameGrid(keyTimes(clips[index]), parts, LIMITS.frames);
      const finer = timing && importTake(rig, takeOf(clips[index], timing), size * metresPerUnit, true);
      if (finer && finer.error.share < 0.7 * best.error.share) best = finer;
    }
    const restored = own ? withOwnExtras(best.sequence, own) : best.sequence;
    // The keys of an export with root motion hold a travel that the next export may not want.
    const sequence = clips[index] && !own?.rootMotion ? withOriginal(restored, clips[index]) : restored;
    return { ...best, sequence: kept[index] >= 0 ? { ...sequence, modelAnimation: kept[index] } : sequence };
  });
  const imported = { sequences: results.map(({ sequence }) => sequence), errors: results.map(({ error }) => error) };
  return { ...imported, warnings: [...warnings, ...seamWarnings(imported)] };
}
