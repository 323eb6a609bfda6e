import { asBytes, type Bytes } from '../../base/bytes.ts';
import { decodeText } from '../../base/decodeText.ts';
import { fileError, type InputError } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import { range } from '../../base/math/scalar.ts';
import { formatCount, plural, quoted } from '../../base/text.ts';
import { Tokens } from '../../base/tokens.ts';
import {
  PAIR_COUNT,
  RAW_ROW_LENGTH,
  ROOT_VALUES,
  ROW_LENGTH,
  type RotDialect,
  type RotFile,
  rotIntervalCount,
} from '../../evaluate/manedit/rotFile.ts';

const END_OF_DOS_TEXT = '\x1a';
const EXAMPLE_HEADER = 'a header such as "HS 12 1600 1200"';

class RotTokens extends Tokens {
  integer(word: string, limit: number, hint = ''): number {
    if (!/^[+-]?\d+$/.test(word)) {
      const isDecimal = /^[+-]?(\d+[.,]\d*|[.,]\d+|\d+(?=e))(e[+-]?\d+)?$/i.test(word.slice(0, 40));
      const problem = isDecimal ? 'is a decimal, but .ROT files hold whole numbers only' : 'is not a whole number';
      throw this.error(`${quoted(word)} ${problem}.${isDecimal ? '' : hint}`);
    }
    const value = Number(word);
    if (Math.abs(value) > limit) throw this.error(`${quoted(word)} is past the limit of ±${formatCount(limit)}.`);
    return value + 0;
  }

  headerField(name: string): number {
    const word = this.next();
    if (word === undefined) throw this.error(`the file ends before the header's ${name}.`);
    return this.integer(word, LIMITS.value, ` The ${name} belongs here, in ${EXAMPLE_HEADER}, with no title above it.`);
  }
}

function readSignature(tokens: RotTokens): { dialect: RotDialect; typeLetter: string } {
  const word = tokens.next();
  if (word === undefined) throw tokens.error(`the file is empty. It should start with ${EXAMPLE_HEADER}.`);
  const signature = word.toUpperCase();
  if (/^[GH][A-Z]$/.test(signature)) return { dialect: signature[0] === 'G' ? 'G' : 'H', typeLetter: signature[1] };
  if (/^I[IC]$/.test(signature)) return { dialect: 'raw', typeLetter: signature[1] };
  if (/^I[A-Z]$/.test(signature)) {
    throw tokens.error(`the signature ${quoted(word)} is not supported. Of the I family, only II and IC are known.`);
  }
  if (/^[GH]$/.test(signature)) throw tokens.error(`the signature ${quoted(word)} lacks its type letter (I, C or S).`);
  if (/^[A-Z]$/.test(signature)) return { dialect: 'bare', typeLetter: signature };
  throw tokens.error(
    `${quoted(word)} is not a signature. Start the file with ${EXAMPLE_HEADER}, with no title above it.`,
  );
}

/** For each value of a frame in the file, its column in an H row. */
function columnsOfDialect(dialect: 'G' | 'bare', components: number): number[] {
  const pairs = range(dialect === 'G' ? PAIR_COUNT : PAIR_COUNT - 1).map((pair) => ROOT_VALUES + 2 * pair);
  return [0, 1, ...pairs.flatMap((first) => (components === 3 ? [first, first + 1] : [first]))];
}

function readHeader(tokens: RotTokens): Omit<RotFile, 'row'> & { columns: number[] } {
  const { dialect, typeLetter } = readSignature(tokens);
  const frameCount = tokens.headerField('frame count');
  if (frameCount < 1) throw tokens.error(`the frame count is ${frameCount}, but a sequence needs at least 1 frame.`);
  if (frameCount > LIMITS.frames) {
    throw tokens.error(`${plural(frameCount, 'frame')} is past the limit of ${formatCount(LIMITS.frames)}.`);
  }
  const duration = tokens.headerField('duration');
  const least = rotIntervalCount({ typeLetter, frameCount });
  if (duration < least) {
    throw tokens.error(
      `a duration of ${duration} ms is too short for ${plural(frameCount, 'frame')}. The least that works is ${least} ms.`,
    );
  }
  const header = { dialect, typeLetter, frameCount, duration };
  if (dialect === 'raw') {
    const rawHeader: number[] = [];
    while (tokens.lineContinues()) rawHeader.push(tokens.headerField('next number'));
    return { ...header, speed: 0, rawHeader, columns: range(RAW_ROW_LENGTH) };
  }
  const speed = tokens.headerField('speed');
  const columns =
    dialect === 'H' ? range(ROW_LENGTH) : columnsOfDialect(dialect, tokens.headerField('component count'));
  return { ...header, speed, rawHeader: [], columns };
}

/** Where a wrong count most likely comes from: in a file with a row a line, the first line of another length. */
function findOddRow(text: string, rowLength: number): { line: number; count: number } | undefined {
  const rows = text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ line: index + 1, count: line.match(/\S+/g)?.length ?? 0 }))
    .filter(({ count }) => count > 0)
    .slice(1);
  const odd = rows.filter(({ count }) => count !== rowLength);
  return odd.length * 2 <= rows.length ? odd[0] : undefined;
}

/**
 * Reads a `.ROT` file of any dialect.
 * @throws InputError naming the file, the line and the cause.
 */
export function readRot(contents: Bytes, fileName = 'The .ROT file'): RotFile {
  const bytes = asBytes(contents, fileName);
  if (bytes.length > LIMITS.rotFileBytes) {
    throw fileError(fileName, null, `the file is past the limit of ${LIMITS.rotFileBytes / MEBIBYTE} MiB for a .ROT.`);
  }
  let text = decodeText(bytes, fileName).trimEnd();
  while (text.endsWith(END_OF_DOS_TEXT)) text = text.slice(0, -1).trimEnd();
  const tokens = new RotTokens(text, fileName);
  const { columns, ...header } = readHeader(tokens);

  const countError = (cause: string): InputError => {
    const promise = `The header promises ${plural(header.frameCount, 'frame')} of ${columns.length} values.`;
    const odd = findOddRow(text, columns.length);
    if (!odd) return tokens.error(`${cause}. ${promise}`);
    return tokens.error(`this row has ${plural(odd.count, 'value')}, so ${cause}. ${promise}`, odd.line);
  };
  const width = header.dialect === 'raw' ? RAW_ROW_LENGTH : ROW_LENGTH;
  const values = new Int32Array(header.frameCount * width);
  for (let frame = 0; frame < header.frameCount; frame++) {
    for (let index = 0; index < columns.length; index++) {
      const word = tokens.next();
      if (word === undefined) {
        const missing = (header.frameCount - frame) * columns.length - index;
        throw countError(`the file ends ${plural(missing, 'value')} short`);
      }
      values[frame * width + columns[index]] = tokens.integer(word, LIMITS.rotValue);
    }
  }
  const extra = tokens.next();
  if (extra !== undefined) throw countError(`extra values follow the last frame, starting with ${quoted(extra)}`);
  return { ...header, row: (frame) => values.slice(frame * width, (frame + 1) * width) };
}
