import { basename } from 'node:path';
import { readBytes } from '@manikin/files/read';
import { InputError } from '@manikin/shared/base/errors';
import { evaluateRot } from '@manikin/shared/evaluate/manedit/evaluate';
import { extensionOf } from '@manikin/shared/formats/fileRules';
import { readRot } from '@manikin/shared/formats/rot/read';
import { about } from '../inputs.ts';
import { printJson, UsageError } from '../terminal.ts';

async function samplesOf(path: string, times: readonly number[]): Promise<unknown[]> {
  switch (extensionOf(path)) {
    case 'rot': {
      if (!times.every(Number.isInteger)) throw new UsageError('A .ROT is evaluated at whole milliseconds.');
      const file = readRot(await readBytes(path), basename(path));
      return times.map((elapsed) => evaluateRot(file, elapsed));
    }
    case 'clip':
      return (await import('../playClip.ts')).playClip(path, times);
    default:
      throw new InputError('only .ROT and .clip files can be evaluated. Make one with "convert" or "build".');
  }
}

export async function evaluate(path: string, { at }: { at: readonly number[] }): Promise<void> {
  printJson(await about(path, () => samplesOf(path, at)));
}
