/** A record with one of these gives each of its fields a line. */
const LONG_FIELDS: ReadonlySet<string> = new Set(['values', 'glb']);

/** Whether a value holds no record, and so fits on a line. */
function isFlat(value: unknown): boolean {
  return typeof value !== 'object' || value === null || (Array.isArray(value) && typeof value[0] !== 'object');
}

function printValue(value: unknown, indent: string, spread = false): string {
  if (isFlat(value)) {
    if (!Array.isArray(value)) return Object.is(value, -0) ? '-0' : JSON.stringify(value);
    // Columns are joined as they are. Vectors go item by item, to keep the sign of a zero.
    const items = typeof value[0] === 'number' && value.length > 4 ? value : value.map((item) => printValue(item, ''));
    return `[${items.join(', ')}]`;
  }
  const inner = `${indent}  `;
  const block = (lines: string[]): string => `\n${inner}${lines.join(`,\n${inner}`)}\n${indent}`;
  if (Array.isArray(value)) return `[${block(value.map((item) => printValue(item, inner)))}]`;
  const entries = Object.entries(value as object).filter(([, field]) => field !== undefined);
  if (entries.length === 0) return '{}';
  const fields = entries.map(
    ([name, field]) => `${JSON.stringify(name)}: ${printValue(field, inner, name === 'positions')}`,
  );
  const isSmall = !spread && entries.every(([name, field]) => isFlat(field) && !LONG_FIELDS.has(name));
  return isSmall ? `{ ${fields.join(', ')} }` : `{${block(fields)}}`;
}

/** JSON laid out for line-by-line diffs: a column or a small record on each line. */
export function printJson(data: object): string {
  return `${printValue(data, '')}\n`;
}
