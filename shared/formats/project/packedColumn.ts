// A column of integers as text, at one or two characters a key for smooth motion. Each value is stored as the change in
// its step from the one before, in wrapping 32-bit arithmetic, zigzagged (0, −1, 1, −2… become 0, 1, 2, 3…) and written
// five bits a Base64 digit, lowest first. A digit of 32 or more says that another follows.

const DIGITS = new TextEncoder().encode('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/');
const DIGIT_VALUES = Int8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(code));
const BITS = 5;
const MORE = 1 << BITS;
const MAX_DIGITS = Math.ceil(32 / BITS);

const decoder = new TextDecoder();
/** Reused, since a library has a hundred thousand columns. */
let codes = new Uint8Array();

export function packColumn(column: Int32Array): string {
  if (codes.length < column.length * MAX_DIGITS) codes = new Uint8Array(column.length * MAX_DIGITS);
  let length = 0;
  let last = 0;
  let lastStep = 0;
  for (let key = 0; key < column.length; key++) {
    const value = column[key];
    const step = (value - last) | 0;
    const change = (step - lastStep) | 0;
    let rest = ((change << 1) ^ (change >> 31)) >>> 0;
    for (; rest >= MORE; rest >>>= BITS) codes[length++] = DIGITS[MORE | (rest & (MORE - 1))];
    codes[length++] = DIGITS[rest];
    last = value;
    lastStep = step;
  }
  return decoder.decode(codes.subarray(0, length));
}

/** Null if the text is damaged, or holds more than `maxCount` values. */
export function unpackColumn(text: string, maxCount: number): Int32Array | null {
  const column = new Int32Array(Math.min(text.length, maxCount));
  let count = 0;
  let value = 0;
  let step = 0;
  let zigzag = 0;
  let shift = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = DIGIT_VALUES[text.charCodeAt(at)] ?? -1;
    if (digit < 0 || shift >= 32 || count === maxCount) return null;
    zigzag |= (digit & (MORE - 1)) << shift;
    shift += BITS;
    if (digit >= MORE) continue;
    step = (step + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
    value = (value + step) | 0;
    column[count++] = value;
    zigzag = 0;
    shift = 0;
  }
  return shift === 0 ? column.subarray(0, count) : null;
}
