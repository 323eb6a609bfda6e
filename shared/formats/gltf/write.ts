import { angleBetween, type Quat } from '../../base/math/quaternion.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import { distance, length, type Vec3 } from '../../base/math/vector.ts';
import type { ExportSettings } from '../../model/project/exportSettings.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { lineage } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { usesWeapon } from '../../model/sequence/weapon.ts';
import { restTransform } from '../../tools/rigging/skeleton.ts';
import { ALLOWED_ERROR, errorMeter, evenRanges, worstError } from '../export/accuracy.ts';
import type { SequenceResult } from '../export/report.ts';
import type { ExportSkeleton } from '../export/skeleton.ts';
import { skinPatches } from '../export/skinShape.ts';
import { type Property, sourceMotion } from '../export/sourceMotion.ts';
import { exportSkeleton, type TravelSettings } from '../export/travel.ts';
import { adaptiveKeys, keyPlayer } from './adaptiveKeys.ts';
import { addRoot } from './addRoot.ts';
import { addAccessor, addTimes, unpackGlb } from './container.ts';
import { figureAsset } from './figureAsset.ts';
import { STILL_DURATION } from './frameGrid.ts';
import { gridKeys } from './gridKeys.ts';
import { keptPart, unclaimedAnimations } from './modelDocument.ts';
import { uneditedOriginal } from './original.ts';
import { INTERPOLATION_NAMES, type Sampler, samplerValue } from './sampler.ts';
import type { GltfAnimation, GltfAsset } from './schema.ts';
import { nodeTransform, withTransform } from './skeleton.ts';
import { restoreTextureAddresses } from './textures.ts';
import { animationExtras } from './writeExtras.ts';
import { addProps } from './writeProps.ts';

/** In mm. Straight lines between frames cut the corners of any walk by about this, so less gets no note. */
const USUAL_GRID_ERROR = 10;

/** The file that is being written. */
interface Target {
  readonly asset: GltfAsset;
  readonly skeleton: ExportSkeleton;
  /** For each of the skeleton's bones, its node. */
  readonly nodes: readonly number[];
}

export interface FigureAsset extends Target {
  /** One for each sequence. */
  readonly results: readonly SequenceResult[];
  readonly notes: readonly string[];
}

interface KeySettings extends TravelSettings, Pick<ExportSettings, 'withoutProps'> {
  /** In frames a second. With it every frame has a key, and without it keys are placed as needed. */
  readonly gridRate?: number;
}

async function createTarget(rig: Rig, sequences: readonly Sequence[], settings: TravelSettings): Promise<Target> {
  const skeleton = exportSkeleton(rig, settings);
  const { figureBones } = skeleton;
  if (rig.look.kind !== 'model') {
    const asset = figureAsset(skeleton, skinPatches(rig, sequences.some(usesWeapon)));
    return { asset, skeleton, nodes: range(figureBones.length) };
  }
  const { model } = rig.look;
  const asset = unpackGlb(model.glb);
  const nodes = figureBones.map((bone) => model.nodes[bone] ?? asset.json.nodes.length);
  if (figureBones.includes(-1)) await addRoot(asset, skeleton, nodes);
  return { asset, skeleton, nodes };
}

/** Whether a bone stays as its node is with no animation, within what whole counts can tell. */
function staysAsNode({ asset, skeleton, nodes }: Target, sampler: Sampler): boolean {
  const { bone, property, keys } = sampler;
  const own = nodeTransform(asset.json.nodes[nodes[bone]])[property];
  const reach = Math.max(
    length(own as Vec3),
    length(skeleton.rig.bones[bone][property === 'scale' ? 'scale' : 'translation']),
  );
  return keys.times.every((time) => {
    const value = samplerValue(sampler, time);
    if (property === 'rotation') return angleBetween(value as Quat, own as Quat) < 2e-4;
    return distance(value as Vec3, own as Vec3) <= 1e-4 * reach + 1e-7;
  });
}

/** Where the rig rests in its skin's bind pose, a bone with no keys must be held there, away from its node's own pose. */
function heldRests(target: Target, samplers: readonly Sampler[]): Sampler[] {
  const keyed = new Set(samplers.map(({ bone, property }) => `${bone} ${property}`));
  return target.skeleton.rig.bones.flatMap((rest, bone) =>
    (['translation', 'rotation'] as const)
      .filter((property) => !keyed.has(`${bone} ${property}`))
      .map((property): Sampler => {
        const values = Float32Array.from(restTransform(rest)[property]);
        return { bone, property, keys: { interpolation: 'linear', times: Float32Array.of(0), values } };
      })
      .filter((sampler) => !staysAsNode(target, sampler)),
  );
}

/** An imported clip drives what it drove and what has been keyed since, so that it still layers over others. */
function asSparseAsOriginal(target: Target, sequence: Sequence, samplers: readonly Sampler[]): readonly Sampler[] {
  const { original, rig, frameCount, duration } = sequence;
  if (!original) return samplers;
  const { root, rig: exported } = target.skeleton;
  const had = new Set(original.channels.map(({ bone, property }) => `${property} ${bone}`));
  const drove = (bone: string, property: Property): boolean => had.has(`${property} ${bone}`);
  const movedFigure = lineage(rig, rig.body).some((bone) => drove(rig.bones[bone].name, 'translation'));
  const kept = samplers.filter(
    (sampler) =>
      drove(exported.bones[sampler.bone].name, sampler.property) ||
      (sampler.bone === root && movedFigure) ||
      !staysAsNode(target, sampler),
  );
  const isPose = original.start === original.end && frameCount === 1 && duration === STILL_DURATION;
  const firstKey = (sampler: Sampler): Sampler => ({
    ...sampler,
    keys: { ...sampler.keys, times: Float32Array.of(0), values: Float32Array.from(samplerValue(sampler, 0)) },
  });
  return (kept.length > 0 ? kept : samplers).map((sampler) => (isPose ? firstKey(sampler) : sampler));
}

/** A sequence's channels, and the time in seconds at which they start. */
interface Keyed extends Pick<SequenceResult, 'worstError' | 'notes'> {
  readonly samplers: readonly Sampler[];
  readonly start: number;
}

function keyedClip(
  target: Target,
  sequence: Sequence,
  settings: KeySettings,
  onProgress: (fraction: number) => void,
): Keyed {
  const { gridRate } = settings;
  const original = settings.rootMotion || settings.inPlace || gridRate ? undefined : uneditedOriginal(sequence);
  if (original) {
    const boneCalled = new Map(sequence.rig.bones.map(({ name }, bone) => [name, bone]));
    const samplers = original.channels.map((channel) => ({ ...channel, bone: boneCalled.get(channel.bone) ?? -1 }));
    if (samplers.every(({ bone }) => bone >= 0)) return { samplers, start: original.start, worstError: 0, notes: [] };
  }
  const motion = sourceMotion(sequence, settings);
  onProgress(0);
  const samplers = gridRate ? gridKeys(motion, gridRate) : adaptiveKeys(motion, onProgress);
  const spans = evenRanges(sequence.duration, clamp(8 * sequence.frameCount, 64, 512));
  const error = worstError(errorMeter(motion, keyPlayer(motion, samplers)), spans);
  const tooFast = gridRate
    ? `Between frames it strays by up to ${Math.ceil(error)} mm. A higher frame rate follows it more closely.`
    : `It moves too fast for keys to follow within ${ALLOWED_ERROR} mm.`;
  return {
    samplers: [
      ...(gridRate ? samplers : asSparseAsOriginal(target, sequence, samplers)),
      ...heldRests(target, samplers),
    ],
    start: 0,
    worstError: error,
    notes: error > (gridRate ? USUAL_GRID_ERROR : ALLOWED_ERROR) ? [tooFast] : [],
  };
}

/** Gives the size of their keys, in bytes. */
function addChannels({ asset, nodes }: Target, animation: GltfAnimation, samplers: readonly Sampler[]): number {
  const inputs = new Map<string, number>();
  let size = 0;
  for (const { bone, property, keys } of samplers) {
    const signature = keys.times.join();
    size += keys.values.byteLength + (inputs.has(signature) ? 0 : keys.times.byteLength);
    const input = inputs.get(signature) ?? addTimes(asset, keys.times);
    inputs.set(signature, input);
    const output = addAccessor(asset, keys.values, property === 'rotation' ? 'VEC4' : 'VEC3');
    const sampler = animation.samplers.push({ input, output, interpolation: INTERPOLATION_NAMES[keys.interpolation] });
    const node = nodes[bone];
    animation.channels.push({ sampler: sampler - 1, target: { node, path: property } });
    // glTF animates only nodes that have no matrix.
    const own = asset.json.nodes[node];
    if (own.matrix) asset.json.nodes[node] = withTransform(own, nodeTransform(own));
  }
  return size;
}

/**
 * One rig's figure or the user's own model, with each sequence as an animation.
 * @param onProgress Counts sequences, with their fractions.
 */
export async function animatedAsset(
  rig: Rig,
  sequences: readonly Sequence[],
  settings: KeySettings,
  onProgress: (done: number) => void,
): Promise<FigureAsset> {
  const target = await createTarget(rig, sequences, settings);
  const { asset } = target;
  const results: SequenceResult[] = [];
  const written = sequences.map((sequence, index): GltfAnimation => {
    const { samplers, start, ...result } = keyedClip(target, sequence, settings, (part) => onProgress(index + part));
    const animation = keptPart(asset, sequence, start);
    results.push({ ...result, size: addChannels(target, animation, samplers), rate: settings.gridRate ?? null });
    const extras = { ...Object(animation.extras), ...animationExtras(sequence, settings, start) };
    return { ...animation, name: sequence.name, extras };
  });
  if (!settings.withoutProps) addProps(target, sequences, written, settings.gridRate);
  const animations = [...written, ...unclaimedAnimations(asset, sequences)];
  asset.json.animations = animations.filter(({ channels }) => channels.length > 0);
  const { restored, notes } = restoreTextureAddresses(asset);
  return { ...target, asset: restored, results, notes };
}
