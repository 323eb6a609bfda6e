import { type JSONPath, type JSONVisitor, visit } from 'jsonc-parser';
import type { Path } from './fault.ts';

export interface Place {
  readonly line: number;
  /** The text from there to the end of the line, cut short. Empty at the end of the file. */
  readonly found: string;
}

/** The parser recurses, and no file of ours nests nearly so deep. */
const MAX_DEPTH = 200;

/** Thrown to end a visit early. */
const STOP = new Error('The place is found.');

/**
 * Finds the value at a path, or the nearest that holds it; with no path, the first token that is not valid JSON.
 * `JSON.parse` tells neither, so this runs once it has failed or its result has been refused.
 */
export function locate(text: string, target: Path | null): Place {
  let nearest = { offset: 0, line: 0 };
  let depth = 0;

  function stopAt(offset: number, line: number): never {
    nearest = { offset, line };
    throw STOP;
  }

  function onValue(offset: number, line: number, pathOf: () => JSONPath): void {
    if (!target || depth > target.length || !pathOf().every((step, at) => step === target[at])) return;
    if (depth === target.length) stopAt(offset, line);
    nearest = { offset, line };
  }

  const onBegin: JSONVisitor['onArrayBegin'] = (offset, _length, line, _column, pathOf) => {
    onValue(offset, line, pathOf);
    if (++depth > MAX_DEPTH) stopAt(offset, line);
  };
  const onEnd = (): number => depth--;
  const visitor: JSONVisitor = {
    onObjectBegin: onBegin,
    onArrayBegin: onBegin,
    onObjectEnd: onEnd,
    onArrayEnd: onEnd,
    onLiteralValue: (_value, offset, _length, line, _column, pathOf) => onValue(offset, line, pathOf),
    onError: (_code, offset, _length, line) => stopAt(offset, line),
  };
  try {
    visit(text, visitor, { disallowComments: true });
  } catch (error) {
    if (error !== STOP) throw error;
  }
  return { line: nearest.line + 1, found: text.slice(nearest.offset, nearest.offset + 40).split(/[\r\n]/)[0] };
}
