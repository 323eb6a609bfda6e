import type { Transform } from '../../base/math/matrix.ts';

/** Keys as glTF has them. */
export interface OriginalKeys {
  readonly interpolation: 'step' | 'linear' | 'cubic';
  /** In seconds, from the file's own zero. */
  readonly times: Float32Array;
  /** The keys' components, end to end. A cubic key is an in-tangent, a value and an out-tangent. */
  readonly values: Float32Array;
}

export interface OriginalChannel {
  /** A bone's name. */
  readonly bone: string;
  readonly property: keyof Transform;
  /** Null in a project that has no room for them. */
  readonly keys: OriginalKeys | null;
}

/** An imported animation as its file had it, so that an export can give back what was not edited. */
export interface OriginalClip {
  /** Of the sequence's motion as imported. An edit shows as another digest. */
  readonly digest: string;
  /** Of its first and last keys, in seconds. */
  readonly start: number;
  readonly end: number;
  readonly channels: readonly OriginalChannel[];
}

/** The most that a project holds of originals' keys, so that they never crowd out its own. */
export const MAX_ORIGINAL_BYTES = 32 * 1024 * 1024;

export function originalBytes(original: OriginalClip | undefined): number {
  const channels = original?.channels ?? [];
  return channels.reduce((sum, { keys }) => sum + (keys ? keys.times.byteLength + keys.values.byteLength : 0), 0);
}

/** Which channels it had, and no more. */
export function withoutOriginalKeys(original: OriginalClip): OriginalClip {
  return { ...original, channels: original.channels.map((channel) => ({ ...channel, keys: null })) };
}
