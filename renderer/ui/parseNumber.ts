/**
 * A typed number, with a decimal point or comma and perhaps a unit after it. Null if it is not one. Where only whole
 * numbers make sense, "1,200" and "1.200" are twelve hundred.
 */
export function parseNumber(text: string, whole = false): number | null {
  const digits = text
    .replace(/\s/g, '')
    .replace('−', '-')
    .replace(/[a-z/°%×]+$/i, '');
  if (whole && /^[+-]?[1-9]\d{0,2}([.,]\d{3})+$/.test(digits)) return Number(digits.replace(/[.,]/g, ''));
  return /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(digits) ? Number(digits.replace(',', '.')) : null;
}
