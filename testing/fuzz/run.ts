// `npm run fuzz -- [READER...] [--cases N] [--seed N]`: each damaged file must open, or be refused with its place.

import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runInNewContext } from 'node:vm';
import { InputError } from '@manikin/shared/base/errors';
import { mutate, type Random } from './mutate.ts';
import { READERS, type Reader } from './readers.ts';

/** In ms: of processor time for a case, and by the clock before it is stopped as hung. */
const TIME_CAP = 3000;
const HANG_TIME = 30_000;
/** In MB: the process's peak, and what one case may add in typed arrays, whether or not it touches them. */
const MEMORY_CAP = 768;
const BUFFER_CAP = 128;

const FAILURES = join(import.meta.dirname, '../../test-results/fuzz');

/** Each case has a stream of its own, so it does not depend on how many ran before it. */
function randomFor(caseName: string): Random {
  let drawn = 0;
  return (below) => createHash('md5').update(`${caseName} ${drawn++}`).digest().readUInt32LE() % (below || 1);
}

async function tryOne(reader: Reader, bytes: Uint8Array): Promise<'opened' | 'refused'> {
  let use: ReturnType<Reader['open']>;
  try {
    use = reader.open(bytes);
  } catch (error) {
    if (error instanceof InputError && reader.place.test(error.message)) return 'refused';
    throw error;
  }
  await use();
  return 'opened';
}

async function underCaps<Result>(work: () => Promise<Result>): Promise<Result> {
  const [started, buffers] = [process.cpuUsage(), process.memoryUsage().arrayBuffers];
  const result = await runInNewContext('work()', { work }, { timeout: HANG_TIME });
  const time = process.cpuUsage(started).user / 1000;
  const added = (process.memoryUsage().arrayBuffers - buffers) / 1e6;
  const peak = process.resourceUsage().maxRSS / 1000;
  if (time > TIME_CAP) throw new Error(`It took ${time} ms.`);
  if (added > BUFFER_CAP || peak > MEMORY_CAP) throw new Error(`It allocated ${added} MB, and the peak is ${peak} MB.`);
  return result;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { cases: { type: 'string', default: '20000' }, seed: { type: 'string', default: '1' } },
});

for (const name of positionals.length > 0 ? positionals : Object.keys(READERS)) {
  if (!Object.hasOwn(READERS, name)) throw new Error(`The readers are ${Object.keys(READERS).join(', ')}.`);
  const reader = READERS[name]();
  const counts = { opened: 0, refused: 0, failed: 0 };
  for (let number = 0; number < Number(values.cases) && counts.failed < 10; number++) {
    const caseName = `seed${values.seed}-case${number}.${name}`;
    const random = randomFor(caseName);
    const damaged = mutate(reader.samples[random(reader.samples.length)], !reader.reseal, random);
    const bytes = reader.reseal && random(8) > 0 ? reader.reseal(damaged) : damaged;
    try {
      counts[await underCaps(() => tryOne(reader, bytes))]++;
    } catch (error) {
      counts.failed++;
      process.exitCode = 1;
      mkdirSync(FAILURES, { recursive: true });
      writeFileSync(join(FAILURES, caseName), bytes);
      console.error(`test-results/fuzz/${caseName}: ${String((error as Error).stack ?? error).slice(0, 600)}`);
    }
  }
  console.log(`${name}: ${counts.opened} opened, ${counts.refused} refused, ${counts.failed} failed`);
}
