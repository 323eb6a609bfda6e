import { fileError } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import { formatCount } from '../../base/text.ts';

// The parser allocates whatever a file claims. These passes come before it, and refuse first.

const HEADER_BYTES = 27;
const MAX_DEPTH = 64;
/** The most that deflate can shrink anything. */
const MAX_DEFLATE_RATIO = 1032;
const SCALAR_BYTES: Readonly<Record<string, number>> = { C: 1, Z: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
const ELEMENT_BYTES: Readonly<Record<string, number>> = { b: 1, c: 1, i: 4, f: 4, d: 8, l: 8 };

function tooManyValues(): string {
  return `its records and values are past the limit of ${formatCount(LIMITS.fbxValues)}.`;
}

/** Where things are in a binary file, in bytes. */
export interface BinaryLayout {
  readonly isLittleEndian: boolean;
  /** Of each of the three numbers that start a record: its end, its count of values, and their size. */
  readonly wordBytes: number;
  readonly records: {
    readonly at: number;
    readonly valuesStart: number;
    readonly valuesEnd: number;
    readonly end: number;
  }[];
  /** The compressed ones, in order: where the data starts, and its size inflated and as stored. */
  readonly arrays: { readonly at: number; readonly size: number; readonly stored: number }[];
}

/** @throws InputError with the byte, unless the records nest properly and their arrays inflate to within the limit. */
export function measureBinary(bytes: Uint8Array, fileName: string): BinaryLayout {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = HEADER_BYTES;
  const fail = (cause: string): never => {
    throw fileError(fileName, `byte ${Math.min(at, bytes.length)}`, cause);
  };
  const skip = (count: number, end: number): number => {
    if (at + count > bytes.length) fail('the file is cut short.');
    if (at + count > end) fail('the file is damaged: a record runs past its end.');
    at += count;
    return at - count;
  };
  skip(0, bytes.length);
  const isLittleEndian = bytes[22] === 0;
  const word = (end: number): number => view.getUint32(skip(4, end), isLittleEndian);
  const isWide = view.getUint32(23, isLittleEndian) >= 7500;
  const offset = (end: number): number =>
    isWide ? Number(view.getBigUint64(skip(8, end), isLittleEndian)) : word(end);
  const layout: BinaryLayout = { isLittleEndian, wordBytes: isWide ? 8 : 4, records: [], arrays: [] };
  let [values, inflated] = [0, 0];

  const skipProperty = (end: number): void => {
    const type = String.fromCharCode(bytes[skip(1, end)]);
    if (type in SCALAR_BYTES) skip(SCALAR_BYTES[type], end);
    else if (type === 'S' || type === 'R') skip(word(end), end);
    else if (type in ELEMENT_BYTES) {
      const [size, encoding, stored] = [word(end) * ELEMENT_BYTES[type], word(end), word(end)];
      const fits =
        encoding === 0 ? size === stored : encoding === 1 && stored > 0 && size <= stored * MAX_DEFLATE_RATIO;
      if (!fits) fail('the file is damaged: an array’s length does not match its data.');
      inflated += size;
      if (inflated > LIMITS.fileBytes) fail(`its arrays inflate past the limit of ${LIMITS.fileBytes / MEBIBYTE} MiB.`);
      if (encoding === 1) layout.arrays.push({ at, size, stored });
      skip(stored, end);
    } else fail('the file is damaged: a value has no known type.');
  };

  /** Gives false at the empty record that ends a list. */
  const skipRecord = (outerEnd: number, depth: number): boolean => {
    const start = at;
    const [end, propertyCount, propertyBytes] = [offset(outerEnd), offset(outerEnd), offset(outerEnd)];
    const nameBytes = bytes[skip(1, outerEnd)];
    if (end === 0) return false;
    if (end > bytes.length) fail('the file is cut short or damaged: a record runs past its end.');
    if (end > outerEnd || depth > MAX_DEPTH) fail('the file is damaged: its records do not nest.');
    skip(nameBytes, end);
    const propertiesEnd = at + propertyBytes;
    if (propertiesEnd > end || propertyCount > propertyBytes) fail('the file is damaged: a record runs past its end.');
    values += 1 + propertyCount;
    if (values > LIMITS.fbxValues) fail(tooManyValues());
    layout.records.push({ at: start, valuesStart: at, valuesEnd: propertiesEnd, end });
    for (let index = 0; index < propertyCount; index++) skipProperty(propertiesEnd);
    if (at !== propertiesEnd) fail('the file is damaged: a record’s values do not fill it.');
    while (at < end && skipRecord(end, depth + 1));
    at = end;
    return true;
  };
  while (skipRecord(bytes.length, 0));
  return layout;
}

/** The line, counted from 1, that holds a character. */
export function lineAt(text: string, at: number): string {
  let line = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < at; end = text.indexOf('\n', end + 1)) line++;
  return `line ${line}`;
}

/**
 * A colon starts each record of a text file, and a comma each further value.
 * @throws InputError past the limit, or with the line of a brace out of place, at which the parser would never stop.
 */
export function measureText(text: string, fileName: string): void {
  const arrayStart = /\*\s*\d+\s*{\s*a\s*:/y;
  let [values, depth] = [0, 0];
  const damaged = (at: number, cause: string): Error => fileError(fileName, lineAt(text, at), `the file is ${cause}.`);
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === ',' || mark === ':') {
      if (++values > LIMITS.fbxValues) throw fileError(fileName, null, tooManyValues());
    } else if (mark === '"' || mark === ';') {
      at = text.indexOf(mark === '"' ? '"' : '\n', at + 1);
      if (at < 0) break;
    } else if (mark === '{' || mark === '}') {
      depth += mark === '{' ? 1 : -1;
      if (depth < 0 || depth > MAX_DEPTH) throw damaged(at, 'damaged: its braces do not pair');
    } else if (mark === '*') {
      arrayStart.lastIndex = at;
      if (!arrayStart.test(text)) throw damaged(at, 'cut short or damaged: an array has no values');
    }
  }
  if (depth > 0) throw damaged(text.length, 'cut short');
}
