import { joinBytes } from '../base/joinBytes.ts';
import { type Channel, LAYOUT, rowSizeOf, targetOf, widthOf } from '../runtime/clip/channel.ts';
import { ADDITIVE_BASES, ClipTag, COMPRESSED_FORM, INFO_SIZE, InfoField } from '../runtime/clip/format.ts';
import type { Grid } from '../runtime/clip/grid.ts';
import { MOTION_SIZE } from '../runtime/clip/motion.ts';
import type { RootMotionInfo } from '../runtime/clip/motionTrack.ts';
import type { Skeleton } from '../runtime/clip/skeleton.ts';
import { subtractBasis } from './additiveBasis.ts';
import { type BakedChannel, bakeCurve, holds, interleave, restValue } from './bake.ts';
import { type BoneKeys, checkSource } from './checkSource.ts';
import { checkCurve } from './curve.ts';
import { type CompressOptions, ErrorBudget } from './errorBudget.ts';
import { checkRootMotion, extractMotion, motionHeader } from './extractMotion.ts';
import { namedSections } from './namedSections.ts';
import { packChannel, packedSection } from './packChannel.ts';
import { BuildError, checkFileSize } from './refusal.ts';
import type { ClipSource } from './source.ts';
import { BUILD_OPTIONS, checkFields } from './sourceShapes.ts';
import { type Sections, writeContainer } from './writeContainer.ts';

export interface BuildClipOptions {
  /** Stores the compressed form, with the default tolerance or a given one. */
  readonly compress?: boolean | CompressOptions;
}

/** A root-motion bone stores a translation and a rotation even where it has no keys. */
function withMotionBone(skeleton: Skeleton, curves: readonly BoneKeys[], bone: number): BoneKeys[] {
  const added = (['translation', 'rotation'] as const)
    .filter((property) => !curves.some((curve) => curve.bone === bone && curve.property === property))
    .map((property) => {
      const values = restValue(skeleton, { bone, property });
      return { bone, property, curve: checkCurve({ times: [0], values }, values.length, 'the root motion') };
    });
  return [...curves, ...added].sort((a, b) => targetOf(a) - targetOf(b));
}

/** Takes the root motion out of `channels`, in place, and gives its sections. */
function motionSections(
  { skeleton, rootMotion }: ClipSource,
  info: RootMotionInfo,
  grid: Grid,
  curves: readonly BoneKeys[],
  channels: readonly BakedChannel[],
  budget: ErrorBudget | null,
): Sections {
  const [position, facing] = channels.filter(({ bone }) => bone === info.bone);
  const ownCurves = curves.filter(({ bone }) => bone === info.bone).map(({ curve }) => curve);
  const { motion, kept } = extractMotion(skeleton, info, grid, ownCurves, rootMotion?.motion);
  position.samples.set(kept.translations);
  facing.samples.set(kept.rotations);
  const [settings, period, first, last] = motionHeader(info, motion);
  if (!budget) {
    const rows = interleave([motion.translations, motion.rotations], grid.count);
    return { [ClipTag.rootMotion]: joinBytes([settings, period, rows]) };
  }
  return {
    [ClipTag.rootMotion]: joinBytes([settings, period, first, last]),
    [ClipTag.packedMotion]: packedSection([
      packChannel(motion.translations, 3, budget.allowance(position)),
      packChannel(motion.rotations, 4, budget.allowance(facing, position.samples)),
    ]),
  };
}

function boneTrackRecords(channels: readonly Channel[]): Uint32Array {
  const records = new Map<number, number>();
  for (const { bone, property } of channels)
    records.set(bone, (records.get(bone) ?? bone) | (LAYOUT[property].bit << 16));
  return Uint32Array.from(records.values());
}

function infoSection(source: ClipSource, grid: Grid, channels: readonly Channel[], compressed: boolean): DataView {
  const info = new DataView(new ArrayBuffer(INFO_SIZE));
  info.setBigUint64(InfoField.skeletonIdentity, source.skeleton.identity, true);
  info.setFloat32(InfoField.rate, grid.rate, true);
  info.setFloat32(InfoField.duration, grid.duration, true);
  const integers = {
    [InfoField.boneCount]: source.skeleton.boneCount,
    [InfoField.sampleCount]: grid.count,
    [InfoField.loop]: source.loop ? 1 : 0,
    [InfoField.boneTrackCount]: new Set(channels.map(({ bone }) => bone)).size,
    [InfoField.rowSize]: rowSizeOf(channels),
    [InfoField.floatTrackCount]: source.floats?.length ?? 0,
    [InfoField.discreteTrackCount]: source.discretes?.length ?? 0,
    [InfoField.eventCount]: source.events?.length ?? 0,
    [InfoField.markerCount]: source.markers?.length ?? 0,
    [InfoField.form]: compressed ? COMPRESSED_FORM : 0,
    [InfoField.additive]: ADDITIVE_BASES.indexOf(source.additive ?? 'none'),
  };
  for (const [at, value] of Object.entries(integers)) info.setUint32(Number(at), value, true);
  return info;
}

/**
 * Samples a source on a uniform grid, and gives the contents of a `.clip` file.
 * @throws BuildError with the reason and the bone, track or key.
 */
export function buildClip(source: ClipSource, options: BuildClipOptions = {}): Uint8Array {
  checkFields(BUILD_OPTIONS, options, 'options');
  const checked = checkSource(source);
  const { compress = false } = options;
  const { skeleton, additive = 'none' } = source;
  if (!ADDITIVE_BASES.includes(additive)) {
    throw new BuildError('additive', 'the clip', `its basis is "${additive}", and must be none, rest or first.`);
  }
  const { grid } = checked;
  const motion = checkRootMotion(source);
  const curves = motion ? withMotionBone(skeleton, checked.bones, motion.bone) : checked.bones;
  checkFileSize(4 * grid.count * (rowSizeOf(curves) + checked.floats.length + (motion ? MOTION_SIZE : 0)), 'the clip');
  const sections = namedSections(source, checked);

  let channels = curves.map(
    ({ bone, property, curve }): BakedChannel => ({ bone, property, samples: bakeCurve(curve, grid) }),
  );
  const budget = compress
    ? new ErrorBudget(skeleton, channels, motion?.bone ?? -1, compress === true ? {} : compress)
    : null;
  if (budget) {
    channels = channels.filter(
      (channel) => channel.bone === motion?.bone || !holds(channel.samples, restValue(skeleton, channel)),
    );
  }
  if (motion) Object.assign(sections, motionSections(source, motion, grid, curves, channels, budget));
  if (additive !== 'none') channels = channels.map((channel) => subtractBasis(skeleton, channel, additive));

  sections[ClipTag.info] = infoSection(source, grid, channels, budget !== null);
  sections[ClipTag.boneTracks] = boneTrackRecords(channels);
  if (budget) {
    const packed = channels.map((channel) => packChannel(channel.samples, widthOf(channel), budget.allowance(channel)));
    sections[ClipTag.packedSamples] = packedSection(packed);
  } else {
    sections[ClipTag.samples] = interleave(
      channels.map(({ samples }) => samples),
      grid.count,
    );
  }
  return writeContainer('clip', sections);
}
