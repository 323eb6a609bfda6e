import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { formatCount } from '../../base/text.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { surveyOf } from '../../tools/anatomy/survey.ts';
import { withChannels } from '../../tools/rigging/channels.ts';
import {
  checkKeyCount,
  freedomsFor,
  type Imported,
  importTake,
  restTake,
  seamWarnings,
} from '../../tools/rigging/importTakes.ts';
import { bareRig } from '../../tools/rigging/skeleton.ts';
import { resized, standRig } from '../../tools/rigging/standRig.ts';
import { type Take, takeMatrices, withRestHeld } from '../../tools/rigging/take.ts';
import { checkFileSize, withoutExtension } from '../common/fileRules.ts';
import { decodeAccessors } from './accessors.ts';
import { inBindPose } from './bindPose.ts';
import { type GltfClip, keyTimes, readClip, takeOfClip } from './clips.ts';
import { frameGrid } from './frameGrid.ts';
import { storeModel } from './modelDocument.ts';
import { withOriginal } from './original.ts';
import { readOwnExtras, withOwnExtras, withoutTravel } from './ownExtras.ts';
import { loadAsset, type ReadSibling } from './resources.ts';
import { readSkeleton } from './skeleton.ts';
import { readSkin } from './skin.ts';
import { humanoidBones } from './vrm.ts';

export interface GltfOptions {
  /** Without it, only a self-contained file opens. */
  readonly readSibling?: ReadSibling;
}

/** As a share of the model's size. A clip that strays further gets more frames. */
const WANTED_ERROR = 0.002;
const FINER_GRIDS = [2, 4, 8];

/** From a mouse to a monster: a model of such a size is taken at its word. */
const MIN_METRES = 0.05;
const MAX_METRES = 40;

/** glTF is in metres, but many models are in centimetres or millimetres all the same. */
function lifeSizeScale(size: number): number {
  if (size >= MIN_METRES && size <= MAX_METRES) return 1;
  return [0.01, 0.001, 100].find((unit) => size * unit >= 0.1 && size * unit <= 15) ?? 1 / (size || 1);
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
  const { bones, nodes, joints } = readSkeleton(json, fileName);
  const inputs = json.animations.flatMap(({ channels, samplers }) =>
    channels.map(({ sampler }) => samplers[sampler].input),
  );
  checkKeyCount(3 * inputs.reduce((sum, input) => sum + json.accessors[input].count, 0), fileName);
  const decoded = await decodeAccessors(asset, fileName);
  const clips = json.animations.map((_, index) => readClip(json, index, nodes, decoded, fileName));
  const given = bareRig(withoutExtension(fileName), bones, { kind: 'bones' });
  const skin = readSkin(asset, nodes);
  const givenSize = surveyOf(given, { skin }).size;
  const extras = clips.map((clip, index) => readOwnExtras(json.animations[index].extras, clip, givenSize));
  const takeOf = (clip: GltfClip, timing: Take['timing']): Take => withRestHeld(takeOfClip(clip, timing), given);
  const read = clips.map((clip, index) => takeOf(clip, extras[index]?.timing ?? gridOf(clip, fileName)));

  const shown = read[0] ? takeMatrices(given, read[0], 0) : restMatrices(given);
  const bindPose = inBindPose(given, json, nodes, decoded, shown);
  const { glb, kept } = storeModel(asset, clips, decoded);
  // The root of an export with root motion is no part of the body.
  const body = joints.find((bone) => !extras.some((own) => own?.root === bones[bone].name)) ?? joints[0];
  const stood = standRig({
    bare: { ...given, body, look: { kind: 'model', model: { glb, nodes } } },
    joints,
    skin,
    takes: read,
    roles: humanoidBones(json, nodes),
    bindPose,
  });
  warnings.push(...stood.warnings);
  const { size } = stood;
  const metresPerUnit = lifeSizeScale(size);
  if (metresPerUnit !== 1) {
    const [from, to] = [size, size * metresPerUnit].map((length) => Number(length.toPrecision(3)));
    warnings.push(`The model is ${from} units across, and is shown as ${to} m. Exports keep its own units.`);
  }
  const placed = resized(stood.rig, metresPerUnit);
  const takes = read.map((take, index) => (extras[index] ? withoutTravel(placed, take, extras[index]) : take));
  const rig = withChannels(placed, stood.pairs, freedomsFor(placed, joints, takes, size), takes);

  const results = (takes.length > 0 ? takes : [restTake()]).map((take, index) => {
    const own = extras[index];
    let best = importTake(rig, take, size * metresPerUnit, !own);
    for (const parts of own ? [] : FINER_GRIDS) {
      const timing = best.error.share > WANTED_ERROR && frameGrid(keyTimes(clips[index]), parts, LIMITS.frames);
      const finer = timing && importTake(rig, takeOf(clips[index], timing), size * metresPerUnit, true);
      if (finer && finer.error.share < 0.7 * best.error.share) best = finer;
    }
    const restored = own ? withOwnExtras(best.sequence, own) : best.sequence;
    // Travel that has left the keys for a path in the extras must not come back with them.
    const movedToPath = own?.rootMotion || (best.sequence.keepsTravel && !restored.keepsTravel);
    const sequence = clips[index] && !movedToPath ? withOriginal(restored, clips[index]) : restored;
    return { ...best, sequence: kept[index] >= 0 ? { ...sequence, modelAnimation: kept[index] } : sequence };
  });
  const imported = { sequences: results.map(({ sequence }) => sequence), errors: results.map(({ error }) => error) };
  return { ...imported, warnings: [...warnings, ...seamWarnings(imported)] };
}
