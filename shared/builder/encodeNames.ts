import { hashBytes } from '../runtime/clip/hash.ts';
import { BuildError } from './refusal.ts';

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
