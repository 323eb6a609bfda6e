// JSON laid out for line-by-line diffs: a column or a small record on each line.

/** A record with one of these gives each of its fields a line. */
const LONG_FIELDS: ReadonlySet<string> = new Set(['values', 'glb']);

/** Stands for a gap. JSON escapes this character, so no text of the user's can pass for it. */
const GAP_MARK = '\0';

/** A record that was left out of the text, for the caller to print in its place. */
export interface Gap {
  readonly record: object;
  readonly indent: string;
}

/** Whether a value holds no record, and so fits on a line. */
function isFlat(value: unknown): boolean {
  return typeof value !== 'object' || value === null || (Array.isArray(value) && typeof value[0] !== 'object');
}

function printFlat(value: unknown): string {
  if (!Array.isArray(value)) return Object.is(value, -0) ? '-0' : JSON.stringify(value);
  // Columns are joined as they are. Vectors go item by item, to keep the sign of a zero.
  const items = typeof value[0] === 'number' && value.length > 4 ? value : value.map(printFlat);
  return `[${items.join(', ')}]`;
}

/** `indent` is that of the line on which the data starts. The text is cut at each record that `isGap` picks. */
export function printWithGaps(data: object, indent: string, isGap: (record: object) => boolean): (string | Gap)[] {
  const gaps: Gap[] = [];

  function print(value: unknown, indent: string, spread = false): string {
    if (isFlat(value)) return printFlat(value);
    const inner = `${indent}  `;
    const block = (lines: string[]): string => `\n${inner}${lines.join(`,\n${inner}`)}\n${indent}`;
    if (Array.isArray(value)) return `[${block(value.map((item) => print(item, inner)))}]`;
    const record = value as object;
    if (isGap(record)) {
      gaps.push({ record, indent });
      return GAP_MARK;
    }
    const entries = Object.entries(record).filter(([, field]) => field !== undefined);
    if (entries.length === 0) return '{}';
    const fields = entries.map(
      ([name, field]) => `${JSON.stringify(name)}: ${print(field, inner, name === 'positions')}`,
    );
    const isSmall = !spread && entries.every(([name, field]) => isFlat(field) && !LONG_FIELDS.has(name));
    return isSmall ? `{ ${fields.join(', ')} }` : `{${block(fields)}}`;
  }

  return print(data, indent)
    .split(GAP_MARK)
    .flatMap((text, at) => (at < gaps.length ? [text, gaps[at]] : [text]));
}

export function printJson(data: object, indent = ''): string {
  return printWithGaps(data, indent, () => false).join('');
}
