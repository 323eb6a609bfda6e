import { fileError } from './errors.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The line of the first byte that is not UTF-8. */
function faultyLine(bytes: Uint8Array): number {
  const [before] = new TextDecoder().decode(bytes).split('\ufffd', 1);
  return before.split(/\r\n?|\n/).length;
}

/**
 * A text file's contents, without its byte-order mark.
 * @throws InputError that names the line, unless it is UTF-8.
 */
export function decodeText(bytes: Uint8Array, fileName: string): string {
  const refusal = (line: number): Error =>
    fileError(
      fileName,
      `line ${line}`,
      'the text’s encoding is not UTF-8. It may be UTF-16, Windows-1252 or Shift JIS: save the file again as UTF-8.',
    );
  // UTF-16 with no byte-order mark would pass as UTF-8 that is full of zeros.
  if (bytes.subarray(0, 2).includes(0)) throw refusal(1);
  try {
    return utf8.decode(bytes);
  } catch {
    throw refusal(faultyLine(bytes));
  }
}
