import type { Path } from './fault.ts';

type Expected = 'value' | 'valueOrEnd' | 'key' | 'keyOrEnd' | 'colon' | 'commaOrEnd';

/** Where a scan of JSON text stopped. */
export interface Place {
  readonly line: number;
  /** The text from there to the end of the line, cut short. Empty at the end of the file. */
  readonly found: string;
}

const SPACE = /[ \t\r\n]*/y;
const PLAIN_TOKEN = /[{}[\]:,]|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in strings
const STRING_BREAK = /["\x00-\x1f]|\\(?:["\\/bfnrt]|u[\da-fA-F]{4})?/g;

/** Where the token at `start` ends, or −1 if there is none. */
function tokenEnd(text: string, start: number): number {
  if (text[start] !== '"') {
    PLAIN_TOKEN.lastIndex = start;
    return PLAIN_TOKEN.test(text) ? PLAIN_TOKEN.lastIndex : -1;
  }
  STRING_BREAK.lastIndex = start + 1;
  let found = STRING_BREAK.exec(text)?.[0] ?? '';
  while (found.length > 1) found = STRING_BREAK.exec(text)?.[0] ?? '';
  return found === '"' ? STRING_BREAK.lastIndex : -1;
}

/** What may follow a token, or null if the token may not stand here. Keeps `path` up to date. */
function advance(expected: Expected, token: string, path: (string | number)[]): Expected | null {
  const last = path.length - 1;
  const step = path[last];
  if (expected.endsWith('OrEnd') && last >= 0 && token === (typeof step === 'number' ? ']' : '}')) {
    path.pop();
    return 'commaOrEnd';
  }
  switch (expected) {
    case 'key':
    case 'keyOrEnd':
      if (token[0] !== '"') return null;
      path[last] = token.slice(1, -1);
      return 'colon';
    case 'colon':
      return token === ':' ? 'value' : null;
    case 'commaOrEnd':
      if (token !== ',' || last < 0) return null;
      if (typeof step === 'string') return 'key';
      path[last] = step + 1;
      return 'value';
    case 'value':
    case 'valueOrEnd':
      if (token !== '[' && token !== '{') return ']}:,'.includes(token) ? null : 'commaOrEnd';
      path.push(token === '[' ? 0 : '');
      return token === '[' ? 'valueOrEnd' : 'keyOrEnd';
  }
}

function offsetOf(text: string, target: Path | null): number {
  const path: (string | number)[] = [];
  let expected: Expected | null = 'value';
  let nearest = { depth: 0, offset: 0 };
  for (let at = 0; ; ) {
    SPACE.lastIndex = at;
    SPACE.test(text);
    const start = SPACE.lastIndex;
    const onTheWay = target && path.length === nearest.depth + 1 && path.every((step, depth) => step === target[depth]);
    if (onTheWay && expected.startsWith('value')) nearest = { depth: path.length, offset: start };
    if (nearest.depth === target?.length) return nearest.offset;
    at = tokenEnd(text, start);
    expected = at < 0 ? null : advance(expected, text.slice(start, at), path);
    if (expected === null) return target ? nearest.offset : start;
  }
}

/**
 * Finds the value at a path, or the nearest that holds it; with no path, the first token that is not valid JSON.
 * `JSON.parse` tells neither, so this runs once it has failed or its result has been refused.
 */
export function locate(text: string, path: Path | null): Place {
  const offset = offsetOf(text, path);
  const lineEnd = /\r\n|\r|\n/g;
  let line = 1;
  while (lineEnd.test(text) && lineEnd.lastIndex <= offset) line++;
  return { line, found: text.slice(offset, offset + 40).split(/[\r\n]/)[0] };
}
