import type { Steps } from '../../base/steps.ts';
import { isRecord } from '../common/migrate.ts';

// As `print.ts` lays a project out. JSON allows no line break inside a string, so these are never a user's text.
const LIST_START = '\n  "sequences": [';
const LIST_END = '\n  ]';
const ITEM_END = '\n    },';
const PLACEHOLDER = 'the sequences';

/** Null unless the text is in our own layout. */
function* parseBySequence(text: string): Steps<object | null> {
  const start = text.indexOf(LIST_START) + LIST_START.length;
  if (start < LIST_START.length) return null;
  const sequences: unknown[] = [];
  let at = start;
  for (;;) {
    const itemEnd = text.indexOf(ITEM_END, at);
    const item = text.slice(at, itemEnd < 0 ? text.length : itemEnd + ITEM_END.length - 1);
    const listEnd = item.indexOf(LIST_END);
    if (listEnd < 0 && itemEnd < 0) return null;
    sequences.push(JSON.parse(listEnd < 0 ? item : item.slice(0, listEnd)));
    at += listEnd < 0 ? item.length + 1 : listEnd;
    yield 0;
    if (listEnd >= 0) break;
  }
  const rest: unknown = JSON.parse(`${text.slice(0, start)}"${PLACEHOLDER}"${text.slice(at)}`);
  return isRecord(rest) && JSON.stringify(rest.sequences) === `["${PLACEHOLDER}"]` ? { ...rest, sequences } : null;
}

/** `JSON.parse` for a project's text, a sequence a step, since a large library in one step would freeze the window. */
export function* parseProjectJson(text: string): Steps<unknown> {
  try {
    const data = yield* parseBySequence(text);
    if (data) return data;
  } catch (error) {
    // The text is laid out in some other way, or the whole of it will fail too.
    if (!(error instanceof SyntaxError)) throw error;
  }
  return JSON.parse(text);
}
