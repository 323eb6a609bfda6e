import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as core from '../index.ts';

const page = readFileSync(new URL('../../docs/runtime.md', import.meta.url), 'utf8');

/** As the page shows it: typed arrays as lists, and numbers to four decimal places. */
function shown(value: unknown) {
  const replacer = (_: string, part: unknown) => {
    if (ArrayBuffer.isView(part)) return Array.from(part as Float32Array);
    return typeof part === 'number' ? Number(part.toFixed(4)) : part;
  };
  return JSON.parse(JSON.stringify(value, replacer));
}

it("runs the runtime guide's examples, and gets every result that they show", () => {
  const program = Array.from(page.matchAll(/^```js\r?\n(.*?)^```/gms), ([, code]) => code)
    .join('\n')
    .replace(/^import (\{.*\}) from 'manikin\/core';/gm, 'const $1 = core;')
    .replace(
      /^(.*); \/\/ => (.*)$/gm,
      (line, actual, wanted) => `check(${actual}, ${wanted}, ${JSON.stringify(line)});`,
    );
  expect.assertions(page.split('; // => ').length);
  expect(program).toContain('check(');
  const check = (actual: unknown, wanted: unknown, line: string) => expect(shown(actual), line).toEqual(wanted);
  new Function('core', 'check', `'use strict';${program}`)(core, check);
});
