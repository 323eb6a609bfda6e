/** Values in a frame of an H file: offset, height, yaw, then twelve angle pairs. */
export const ROW_LENGTH = 27;
export const ROOT_VALUES = 3;
export const PAIR_COUNT = 12;
export const RAW_ROW_LENGTH = 29;

/** `bare` files start with the type letter alone. `raw` ones are `II` and `IC`. */
export type RotDialect = 'H' | 'G' | 'bare' | 'raw';

export interface RotFile {
  readonly dialect: RotDialect;
  /** Upper case. I plays once, and every other letter loops. */
  readonly typeLetter: string;
  readonly frameCount: number;
  /** In ms. */
  readonly duration: number;
  /** In mm/s. */
  readonly speed: number;
  /** A raw file's header integers after the frame count and the duration. */
  readonly rawHeader: readonly number[];
  /** A frame's values as an H file lists them, with 0 for what the dialect lacks; or a raw file's 29. */
  row(frame: number): Int32Array;
}

export function rotIntervalCount({ typeLetter, frameCount }: Pick<RotFile, 'typeLetter' | 'frameCount'>): number {
  return typeLetter === 'I' ? frameCount - 1 : frameCount;
}

/** Millimetres to 1/1024 m, as MANEDIT loads the first two root values: `(v * 1048) >> 10`. */
export function loadedRootValue(stored: number): number {
  return Math.floor((stored * 1048) / 1024);
}

/** The classic rig's channel for each column of a row. They differ only in where the yaw stands. */
export function channelOfColumn(column: number): number {
  return [0, 1, 4, 2, 3][column] ?? column;
}
