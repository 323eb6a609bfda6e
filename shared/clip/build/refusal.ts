import { InputError } from '../../errors.ts';
import { LIMITS, MEBIBYTE } from '../../limits.ts';
import { hashBytes } from '../runtime/hash.ts';

export type BuildReason =
  | 'parent'
  | 'name'
  | 'value'
  | 'rotation'
  | 'track'
  | 'time'
  | 'keys'
  | 'rate'
  | 'duration'
  | 'additive'
  | 'rootMotion'
  | 'tolerance'
  | 'limit';

/** A source that cannot be built. */
export class BuildError extends InputError {
  override readonly name: string = 'BuildError';
  readonly reason: BuildReason;
  /** The part of the source at fault, such as `bone "spine", rotation, key 3`. */
  readonly item: string;

  constructor(reason: BuildReason, item: string, cause: string) {
    super(`Cannot build ${item}: ${cause}`);
    this.reason = reason;
    this.item = item;
  }
}

export function checkFileSize(bytes: number, item: string): void {
  if (bytes <= LIMITS.fileBytes) return;
  const [size, limit] = [Math.ceil(bytes / MEBIBYTE), LIMITS.fileBytes / MEBIBYTE];
  throw new BuildError('limit', item, `it would take ${size} MiB, and the limit is ${limit} MiB.`);
}

export interface EncodedName {
  readonly bytes: Uint8Array;
  readonly hash: bigint;
}

const utf8 = new TextEncoder();

export function encodeName(name: string, item: string): EncodedName {
  if (!name) throw new BuildError('name', item, 'its name is empty.');
  if (/\p{Surrogate}/u.test(name)) throw new BuildError('name', item, 'its name is not valid Unicode.');
  const bytes = utf8.encode(name);
  return { bytes, hash: hashBytes(bytes) };
}

/** Encodes names that are looked up by their hashes, and gives their indices in the order of those. */
export function encodeUniqueNames(
  names: readonly string[],
  kind: string,
): { encoded: EncodedName[]; byHash: number[] } {
  const seen = new Map<bigint, number>();
  const encoded = names.map((name, index) => {
    const result = encodeName(name, `${kind} ${index}`);
    const other = seen.get(result.hash);
    if (other !== undefined) {
      const clash = names[other] === name ? 'has the same name' : `is named "${names[other]}", which has the same hash`;
      throw new BuildError('name', `${kind} "${name}"`, `${kind} ${other} ${clash}.`);
    }
    seen.set(result.hash, index);
    return result;
  });
  return { encoded, byHash: [...seen.values()].sort((a, b) => (encoded[a].hash < encoded[b].hash ? -1 : 1)) };
}
