import type { Bytes } from '../../base/bytes.ts';
import { AXES } from '../../base/math/vector.ts';
import { type Channel, checkStoredValue, LAYOUT, PROPERTIES, rowSizeOf, type Sampler } from './channel.ts';
import { Clip } from './clip.ts';
import { Container, type Section } from './container.ts';
import {
  ADDITIVE_BASES,
  ClipTag,
  COMPRESSED_FORM,
  INFO_SIZE,
  InfoField,
  MAX_BONES,
  MAX_SAMPLES,
  MOTION_REFERENCES,
  MOTION_SETTINGS_SIZE,
} from './format.ts';
import { Grid } from './grid.ts';
import { hashChain } from './hash.ts';
import { MOTION_CHANNELS, MOTION_SIZE } from './motion.ts';
import { type RootMotionInfo, RootMotionTrack } from './motionTrack.ts';
import { readNamedTracks } from './namedTracks.ts';
import { PackedSampler } from './packedSampler.ts';
import { RowSampler } from './rowSampler.ts';

function readGrid(info: Section): Grid {
  const count = info.within(InfoField.sampleCount, 1, MAX_SAMPLES, 'the sample count');
  const rate = info.f32(InfoField.rate);
  const duration = info.f32(InfoField.duration);
  if (!(rate > 0 && rate < Infinity)) info.refuse(InfoField.rate, `the rate is ${rate}, and must be above 0.`);
  if (!(duration >= 0 && duration < Infinity)) {
    info.refuse(InfoField.duration, `the duration is ${duration}, and must be 0 or more.`);
  }
  const grid = new Grid(duration, rate);
  if (grid.count !== count) info.refuse(InfoField.sampleCount, 'the sample count does not fit the rate and duration.');
  return grid;
}

function readIsCompressed(info: Section): boolean {
  const form = info.u32(InfoField.form);
  if (form !== 0 && form !== COMPRESSED_FORM) {
    info.refuse(InfoField.form, `the samples are in form ${form}, and only 0 and ${COMPRESSED_FORM} can be read.`);
  }
  info.within(InfoField.segmentCount, 0, 0, 'the segment count');
  return form === COMPRESSED_FORM;
}

export function readChannels(tracks: Section, boneCount: number): Channel[] {
  const channels: Channel[] = [];
  for (let at = 0; at < tracks.bytes.length; at += 4) {
    const bone = tracks.u16(at);
    const mask = tracks.u16(at + 2);
    if (bone >= boneCount || (at > 0 && bone <= tracks.u16(at - 4))) {
      tracks.refuse(at, `a track's bone, ${bone}, is out of order or not in the skeleton.`);
    }
    if (mask < 1 || mask > 7) tracks.refuse(at + 2, `a track's mask is ${mask}, and must be 1 to 7.`);
    for (const property of PROPERTIES) if (mask & LAYOUT[property].bit) channels.push({ bone, property });
  }
  return channels;
}

function readMotionInfo(section: Section, channels: readonly Channel[]): RootMotionInfo {
  const bone = section.u32(0);
  if (channels.filter((channel) => channel.bone === bone && channel.property !== 'scale').length < 2) {
    section.refuse(0, 'the root-motion bone lacks a translation or a rotation.');
  }
  const axisBits = section.within(4, 0, 7, 'the root-motion axis mask');
  const mode = section.within(8, axisBits === 0 ? 1 : 0, 2, 'the root-motion rotation mode');
  const twistAxis = AXES[section.within(12, 0, 2, 'the twist axis')];
  return {
    bone,
    axes: AXES.filter((axis) => axisBits & (1 << axis)),
    turn: (['none', twistAxis, 'all'] as const)[mode],
    translationReference: MOTION_REFERENCES[section.within(16, 0, 2, 'the translation reference')],
    rotationReference: MOTION_REFERENCES[section.within(20, 0, 2, 'the rotation reference')],
    removeDrift: section.within(24, 0, 1, 'the drift flag') === 1,
  };
}

function readMotion(
  container: Container,
  channels: readonly Channel[],
  grid: Grid,
  compressed: boolean,
): RootMotionTrack {
  const motionBytes = MOTION_SIZE * 4;
  // The period comes first. A compressed clip follows it with the first and last samples alone.
  const count = 1 + (compressed ? 2 : grid.count);
  const section = container.take(ClipTag.rootMotion, MOTION_SETTINGS_SIZE + count * motionBytes);
  const info = readMotionInfo(section, channels);
  const [period, first, last] = [0, 1, count - 1].map((index) => {
    const stored = section.slice(MOTION_SETTINGS_SIZE + index * motionBytes, motionBytes);
    const motion = stored.floats();
    checkStoredValue(stored, motion, 0, 3);
    checkStoredValue(stored, motion, 3, 4);
    return motion;
  });
  const sampler: Sampler = compressed
    ? new PackedSampler(container.take(ClipTag.packedMotion), MOTION_CHANNELS, grid.count)
    : new RowSampler(section.slice(MOTION_SETTINGS_SIZE + motionBytes), MOTION_CHANNELS);
  return new RootMotionTrack(info, grid, sampler, { period, first, last });
}

/**
 * Checks and opens the bytes of a `.clip` file, compressed or not.
 * @throws BuiltFileError with the offset of the first bad byte.
 */
export function openClip(bytes: Bytes, fileName = 'clip'): Clip {
  const container = new Container(bytes, fileName, 'clip');
  const info = container.take(ClipTag.info, INFO_SIZE);
  const boneCount = info.within(InfoField.boneCount, 1, MAX_BONES, 'the bone count');
  const grid = readGrid(info);
  const loop = info.within(InfoField.loop, 0, 1, 'the loop mode') === 1;
  const trackCount = info.within(InfoField.boneTrackCount, 0, boneCount, 'the bone track count');
  const compressed = readIsCompressed(info);
  const additive = ADDITIVE_BASES[info.within(InfoField.additive, 0, 2, 'the additive basis')];
  const hasMotion = container.has(ClipTag.rootMotion);
  if (hasMotion && additive !== 'none') info.refuse(InfoField.additive, 'an additive clip cannot have root motion.');

  const channels = readChannels(container.take(ClipTag.boneTracks, trackCount * 4), boneCount);
  const rowSize = rowSizeOf(channels);
  info.within(InfoField.rowSize, rowSize, rowSize, 'the count of floats in a sample');
  const sampler = compressed
    ? new PackedSampler(container.take(ClipTag.packedSamples), channels, grid.count)
    : new RowSampler(container.take(ClipTag.samples, grid.count * rowSize * 4), channels);
  const named = readNamedTracks(container, info, grid);
  const motion = hasMotion ? readMotion(container, channels, grid, compressed) : null;
  const identity = hashChain(container.contents());
  container.finish(identity);
  const skeletonIdentity = info.u64(InfoField.skeletonIdentity);
  const turnsOnlyFrom = (channels.findLast(({ property }) => property !== 'rotation')?.bone ?? -1) + 1;
  return new Clip({
    identity,
    skeletonIdentity,
    boneCount,
    grid,
    loop,
    compressed,
    additive,
    sampler,
    turnsOnlyFrom,
    named,
    motion,
  });
}
