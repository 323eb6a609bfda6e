import { clamp, roundHalfAway } from './math/scalar.ts';

export const MEBIBYTE = 1024 * 1024;

/** Input past any of these is refused before memory is allocated for it. */
export const LIMITS = {
  fileBytes: 256 * MEBIBYTE,
  rotFileBytes: 32 * MEBIBYTE,
  bones: 1024,
  frames: 100_000,
  /** In one sequence that is imported, baked or recorded. */
  keys: 20_000_000,
  /** 500 clips of 10 s at 30 frames a second, with 66 bones that all turn, move and scale, take 90 million. */
  projectKeys: 100_000_000,
  sequences: 5000,
  /** In an FBX file: records and their values, outside a binary file's arrays. */
  fbxValues: 20_000_000,
  /** In an FBX file: the corners of all polygons, which is 3 for each triangle. */
  fbxCorners: 6_000_000,
  /** Either sign. MANEDIT shifts values left by 10 in 32 bits. */
  rotValue: 2_097_151,
  /** Either sign: channel values, speeds and durations. */
  value: 2_147_483_647,
} as const;

/** The nearest integer that a key or a speed can hold. */
export function storedValue(value: number): number {
  return clamp(roundHalfAway(value), -LIMITS.value, LIMITS.value);
}
