const HASH_SEED = 0xcbf29ce484222325n;
const WORD_FACTOR_HIGH = 0x9e3779b9;
const WORD_FACTOR_LOW = 0x7f4a7c15;
const BYTE_FACTOR = 0x100000001b3n;

/** The upper 32 bits of the product of two unsigned 32-bit integers. */
function multiplyHigh(a: number, b: number): number {
  const lower = (a & 0xffff) * b;
  return Math.floor(((a >>> 16) * b + Math.floor(lower / 0x10000)) / 0x10000);
}

/** The 64-bit hash behind checksums, identities and name look-ups. */
export function hashBytes(bytes: Uint8Array, seed: bigint = HASH_SEED): bigint {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const tail = bytes.length - (bytes.length % 8);
  // Whole words are mixed in two halves, since BigInt would allocate at every step.
  let high = Number(seed >> 32n) | 0;
  let low = Number(seed & 0xffffffffn) | 0;
  for (let at = 0; at < tail; at += 8) {
    low ^= view.getInt32(at, true);
    high ^= view.getInt32(at + 4, true);
    const carry = multiplyHigh(low, WORD_FACTOR_LOW);
    high = (Math.imul(high, WORD_FACTOR_LOW) + Math.imul(low, WORD_FACTOR_HIGH) + carry) | 0;
    low = Math.imul(low, WORD_FACTOR_LOW) ^ high;
  }
  let state = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  for (let at = tail; at < bytes.length; at++) state = BigInt.asUintN(64, (state ^ BigInt(bytes[at])) * BYTE_FACTOR);
  return state;
}

/** Hashes each piece with the previous result as its seed. This is not the hash of the pieces joined. */
export function hashChain(pieces: readonly Uint8Array[]): bigint {
  return pieces.reduce((state, piece) => hashBytes(piece, state), HASH_SEED);
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}
