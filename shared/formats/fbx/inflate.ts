import { unzlibSync } from 'fflate';
import { fileError } from '../../base/errors.ts';
import { lastAtMost } from '../../base/math/scalar.ts';
import type { BinaryLayout } from './measure.ts';

const ADLER_MODULUS = 65521;
/** The most bytes whose sums cannot overflow 31 bits. */
const ADLER_RUN = 3800;

/** zlib's checksum, which fflate does not check. */
function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; low %= ADLER_MODULUS, high %= ADLER_MODULUS) {
    for (const end = Math.min(at + ADLER_RUN, bytes.length); at < end; at++) {
      low += bytes[at];
      high += low;
    }
  }
  return high * 65536 + low;
}

function inflatesInto(stored: Uint8Array, out: Uint8Array): boolean {
  try {
    const checksum = new DataView(stored.buffer, stored.byteOffset).getUint32(stored.length - 4);
    return unzlibSync(stored, { out }).length === out.length && adler32(out) === checksum;
  } catch {
    return false;
  }
}

/**
 * The same binary FBX with no array compressed. The parser's own inflater takes several times as long.
 * @throws InputError with the byte of an array that is damaged.
 */
export function withArraysInflated(bytes: Uint8Array, layout: BinaryLayout, fileName: string): ArrayBuffer {
  const { records, arrays, wordBytes, isLittleEndian } = layout;
  const ends = arrays.map(({ at, stored }) => at + stored);
  const growths = [0];
  for (const { size, stored } of arrays) growths.push(growths[growths.length - 1] + size - stored);
  const moved = (at: number): number => at + growths[lastAtMost(ends, at) + 1];
  const out = new Uint8Array(moved(bytes.length));
  const view = new DataView(out.buffer);

  let copied = 0;
  for (const { at, size, stored } of arrays) {
    out.set(bytes.subarray(copied, at), moved(copied));
    const to = moved(at);
    if (size > 0 && !inflatesInto(bytes.subarray(at, at + stored), out.subarray(to, to + size))) {
      throw fileError(fileName, `byte ${at}`, 'the file is damaged: an array cannot be decompressed.');
    }
    // Its encoding and its stored size come just before it.
    view.setUint32(to - 8, 0);
    view.setUint32(to - 4, size, isLittleEndian);
    copied = at + stored;
  }
  out.set(bytes.subarray(copied), moved(copied));

  const setWord = (at: number, value: number): void =>
    view.setUint32(isLittleEndian ? at : at + wordBytes - 4, value, isLittleEndian);
  for (const { at, valuesStart, valuesEnd, end } of records) {
    setWord(moved(at), moved(end));
    setWord(moved(at) + 2 * wordBytes, moved(valuesEnd) - moved(valuesStart));
  }
  return out.buffer;
}
