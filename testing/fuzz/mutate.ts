/** Gives a whole number from 0 to below its argument. */
export type Random = (below: number) => number;

type Mutation<Data> = (data: Data, random: Random) => Data;

const EXTREMES = [
  0,
  1,
  2,
  255,
  1024,
  1025,
  65535,
  99_999,
  100_000,
  100_001,
  2_097_152,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 - 1,
];
/** NaN, both infinities, the largest number, the smallest and −1, as the bits of 32-bit floats. */
const FLOAT_BITS = [0x7fc00000, 0x7f800000, 0xff800000, 0x7f7fffff, 1, 0xbf800000];
const ODD_NUMBERS = ['-1', '-0', '0.5', '1e-320', '1e30', '1e308', '1e999', '-2147483648', '9'.repeat(400), 'NaN', ''];
const ODD_WORDS = [
  'null',
  'true',
  '[]',
  '{}',
  '""',
  '__proto__',
  'constructor',
  '\0',
  '\x1a',
  '\ufeff',
  '波',
  '{',
  '}',
];

function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[random(items.length)];
}

function replaceOne(text: string, pattern: RegExp, random: Random, replace: (all: string[]) => string): string {
  const found = [...text.matchAll(pattern)];
  if (found.length === 0) return text;
  // Headers are a small part of a file, but decide how the rest is read.
  const { index, 0: old } = found[random(random(4) === 0 ? Math.min(found.length, 8) : found.length)];
  return text.slice(0, index) + replace(found.map(([each]) => each)) + text.slice(index + old.length);
}

const NUMBER = /-?\d+(\.\d+)?/g;
const WORD = /[A-Za-z]\w*/g;
const LINE = /.*\r?\n/g;

const TEXT_MUTATIONS: readonly Mutation<string>[] = [
  (text, random) => replaceOne(text, NUMBER, random, () => String(pick(EXTREMES, random))),
  (text, random) => replaceOne(text, NUMBER, random, () => pick(ODD_NUMBERS, random)),
  (text, random) => replaceOne(text, NUMBER, random, (all) => pick(all, random)),
  (text, random) => replaceOne(text, WORD, random, (all) => pick(all, random)),
  (text, random) => replaceOne(text, /"[^"]*"|\[[^[\]]*\]|[^\s,]+/g, random, () => pick(ODD_WORDS, random)),
  (text, random) => replaceOne(text, LINE, random, (all) => pick(all, random).repeat(pick([0, 0, 1, 2, 3000], random))),
];

function withWord(bytes: Uint8Array, random: Random, value: number): Uint8Array {
  const copy = bytes.slice();
  if (copy.length >= 4) new DataView(copy.buffer).setUint32(4 * random(copy.length >> 2), value, true);
  return copy;
}

const BYTE_MUTATIONS: readonly Mutation<Uint8Array>[] = [
  (bytes, random) => bytes.slice(0, random(bytes.length)),
  (bytes, random) => {
    const [at, from] = [random(bytes.length), random(bytes.length)];
    const parts = [bytes.subarray(0, at), bytes.subarray(from, from + random(64)), bytes.subarray(at + random(64))];
    return new Uint8Array(Buffer.concat(parts));
  },
  (bytes, random) => {
    const copy = bytes.slice();
    copy[random(copy.length)] ^= 1 << random(8);
    return copy;
  },
];

const FIELD_MUTATIONS: readonly Mutation<Uint8Array>[] = [
  (bytes, random) => withWord(bytes, random, pick(EXTREMES, random)),
  (bytes, random) => withWord(bytes, random, pick(FLOAT_BITS, random)),
  (bytes, random) => withWord(bytes, random, random(2 ** 32)),
];

/** One to three changes. Most respect the file's numbers, words and lines, so that they get past its first checks. */
export function mutate(original: Uint8Array, isText: boolean, random: Random): Uint8Array {
  let bytes = original;
  for (let left = pick([1, 1, 2, 3], random); left > 0; left--) {
    if (random(4) === 0) bytes = pick(BYTE_MUTATIONS, random)(bytes, random);
    else if (!isText) bytes = pick(FIELD_MUTATIONS, random)(bytes, random);
    else bytes = new TextEncoder().encode(pick(TEXT_MUTATIONS, random)(new TextDecoder().decode(bytes), random));
  }
  return bytes;
}
