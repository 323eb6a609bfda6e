const resolved = new Map<string, string>();

/** A colour token's value, for canvases and three.js: `colour('accent')`, `colour('left')`. */
export function colour(token: string): string {
  const value = resolved.get(token) || getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();
  resolved.set(token, value);
  return value;
}

/** By axis. */
export const AXIS_TOKENS: readonly string[] = ['axis-x', 'axis-y', 'axis-z'];
