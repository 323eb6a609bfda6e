import { causeOf, errorCode } from '@manikin/files/failure';
import { InputError, messageOf } from '@manikin/shared/base/errors';

export const EXIT_CODES = { badInput: 1, badUsage: 2 } as const;

/** A command line that makes no sense, whatever its files hold. */
export class UsageError extends Error {}

/** Names come from files, and must not be able to send commands to a terminal. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');
}

const ERASE_LINE = '\r\x1b[K';

let shownStatus = '';

/** On a terminal, says what is being worked on, in a line that the next output replaces. */
export function showStatus(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (!isTTY || process.env.TERM === 'dumb' || text === shownStatus) return;
  shownStatus = text;
  // A line that wraps could not be erased. Its end is kept, where the progress is.
  process.stderr.write(ERASE_LINE + printable(text).slice(1 - (columns || 80)));
}

export function clearStatus(): void {
  showStatus('');
}

/** A callback that shows a fraction of some work as done. */
export function progressOf(work: string): (fraction: number) => void {
  return (fraction) => showStatus(`${work}… ${Math.floor(100 * fraction)}%`);
}

/** " (3 of 70)", for an index into several items. */
export function placeAmong(index: number, count: number): string {
  return count > 1 ? ` (${index + 1} of ${count})` : '';
}

/** A result, on standard output. */
export function print(line: string): void {
  clearStatus();
  console.log(printable(line));
}

/** Something to know that is not the result, on standard error. */
export function note(line: string): void {
  clearStatus();
  console.error(printable(line));
}

/**
 * Turns a failure to print into one plain error, and lets the work go on.
 * @param printsResult Whether the output is the command's result. If not, a reader may leave early, as `head` does.
 */
export function watchOutput(printsResult: () => boolean): void {
  let hasFailed = false;
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error) => {
    if (hasFailed || (errorCode(error) === 'EPIPE' && !printsResult())) return;
    hasFailed = true;
    fail(new InputError(`the output cannot be written: ${causeOf(error, 'written')}.`));
  });
}

/** Reports an error, and has the command end in failure once it has done the rest of its work. */
export function fail(error: unknown): void {
  note(`error: ${messageOf(error)}`);
  process.exitCode = error instanceof UsageError ? EXIT_CODES.badUsage : EXIT_CODES.badInput;
  const isOurFault = !(error instanceof InputError || error instanceof UsageError);
  if (isOurFault && error instanceof Error) console.error(error.stack);
}

/** An array with an item on each line. */
export function printJson(items: readonly unknown[]): void {
  clearStatus();
  console.log(items.length === 0 ? '[]' : `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`);
}

/** A longer cell pushes its own row along, and not all the others. */
const MAX_COLUMN_WIDTH = 80;

/** Columns of figures are set to the right. Nothing is printed if there are no rows. */
export function printTable(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  if (rows.length === 0) return;
  const lines = [headings, ...rows].map((row) => row.map(String));
  const widths = headings.map((_, column) =>
    lines.reduce((max, line) => (line[column].length > MAX_COLUMN_WIDTH ? max : Math.max(max, line[column].length)), 0),
  );
  const isFigure = headings.map((_, column) =>
    lines.slice(1).every((line) => /^(-?[\d.]+( \w+)?)?$/.test(line[column])),
  );
  const pad = (cell: string, column: number): string =>
    isFigure[column] ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  for (const line of lines) print(line.map(pad).join('  ').trimEnd());
}
