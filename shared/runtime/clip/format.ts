// The constants of the byte layouts in docs/clip-format.md, which the builder shares.

import { bytesOf, hashChain } from './hash.ts';

export const MAGIC: readonly number[] = [0x4d, 0x41, 0x4e, 0x49];
export const HEADER_SIZE = 48;
export const TABLE_ENTRY_SIZE = 24;

/** Byte offsets in a file's header. */
export const HeaderField = {
  kind: 4,
  version: 6,
  headerSize: 8,
  sectionCount: 12,
  reserved: 22,
  fileSize: 24,
  checksum: 32,
  identity: 40,
} as const;

export const FILE_KINDS = { skeleton: { code: 1, version: 2 }, clip: { code: 2, version: 4 } } as const;
export type FileKind = keyof typeof FILE_KINDS;

export const SkeletonTag = {
  parents: 1,
  subtreeEnds: 2,
  rest: 3,
  nameHashes: 4,
  hashOrder: 5,
  nameRanges: 6,
  names: 7,
} as const;

export const ClipTag = {
  info: 1,
  boneTracks: 2,
  samples: 3,
  floatTracks: 4,
  floatSamples: 5,
  discreteTracks: 6,
  discreteKeys: 7,
  events: 8,
  markers: 9,
  names: 10,
  rootMotion: 16,
  packedSamples: 256,
  packedMotion: 257,
} as const;

/** Byte offsets in a clip's first section. */
export const InfoField = {
  skeletonIdentity: 0,
  boneCount: 8,
  sampleCount: 12,
  rate: 16,
  duration: 20,
  loop: 24,
  boneTrackCount: 28,
  rowSize: 32,
  floatTrackCount: 36,
  discreteTrackCount: 40,
  eventCount: 44,
  markerCount: 48,
  segmentCount: 52,
  form: 56,
  additive: 60,
} as const;
export const INFO_SIZE = 64;
export const COMPRESSED_FORM = 256;

/** The size of a float track's, a discrete track's, an event's and a marker's record. */
export const NAMED_RECORD_SIZE = 24;
/** Seven u32 of settings start the root-motion section. */
export const MOTION_SETTINGS_SIZE = 28;

/** Each list is in the order of its stored codes. */
export const ADDITIVE_BASES = ['none', 'rest', 'first'] as const;
export const MOTION_REFERENCES = ['rest', 'first', 'origin'] as const;
export type AdditiveBasis = (typeof ADDITIVE_BASES)[number];
export type MotionReference = (typeof MOTION_REFERENCES)[number];

export const NO_PARENT = 0xffff;
export const MAX_BONES = 0xffff;
export const MAX_SAMPLES = 2 ** 24;
/** Of translations and scales, in either sign: far enough inside f32 that playing them cannot overflow. */
export const MAX_BONE_VALUE = 2 ** 64;
/** Of float tracks, in either sign: the difference of two samples still fits f32. */
export const MAX_FLOAT_VALUE = 2 ** 126;

/** In the compressed form, one word says which of so many samples are kept as keys. The first always is. */
export const BLOCK_SAMPLES = 32;
export const MAX_COMPONENT_BITS = 30;

/** Where a section starts, given where the one before it ends. */
export function alignSection(offset: number): number {
  return Math.ceil(offset / 16) * 16;
}

export function skeletonIdentity(boneCount: number, section: (tag: number) => Uint8Array): bigint {
  const { parents, rest, nameRanges, names } = SkeletonTag;
  return hashChain([bytesOf(Uint32Array.of(boneCount)), ...[parents, rest, nameRanges, names].map(section)]);
}
