import { InputError, messageOf } from '@manikin/shared/base/errors';

export const EXIT_CODES = { badInput: 1, badUsage: 2 } as const;

/** A command line that makes no sense, whatever its files hold. */
export class UsageError extends Error {}

/** Names come from files, and must not be able to send commands to a terminal. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');
}

/** A result, on standard output. */
export function print(line: string): void {
  console.log(printable(line));
}

/** Something to know that is not the result, on standard error. */
export function note(line: string): void {
  console.error(printable(line));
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
  console.log(items.length === 0 ? '[]' : `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`);
}

/** Columns of figures are set to the right. Nothing is printed if there are no rows. */
export function printTable(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  if (rows.length === 0) return;
  const lines = [headings, ...rows].map((row) => row.map(String));
  const widths = headings.map((_, column) => lines.reduce((most, line) => Math.max(most, line[column].length), 0));
  const isFigure = headings.map((_, column) =>
    lines.slice(1).every((line) => /^(-?[\d.]+( \w+)?)?$/.test(line[column])),
  );
  const pad = (cell: string, column: number): string =>
    isFigure[column] ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  for (const line of lines) print(line.map(pad).join('  ').trimEnd());
}
