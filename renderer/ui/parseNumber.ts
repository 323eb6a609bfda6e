/** A typed number, with a decimal point or comma and perhaps a unit after it. Null if it is not one. */
export function parseNumber(text: string): number | null {
  const match = /^([+-]?(?:\d+[.,]?\d*|[.,]\d+))[a-z/°%×]*$/i.exec(text.replace(/\s/g, '').replace('−', '-'));
  return match ? Number(match[1].replace(',', '.')) : null;
}
