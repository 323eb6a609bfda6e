// `npm run bench [TOPIC...]`: runs each bench/TOPIC.bench.ts in a process of its own.

import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';

const SUFFIX = '.bench.ts';

const topics = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith(SUFFIX))
  .map((name) => name.slice(0, -SUFFIX.length));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : topics;
const unknown = wanted.find((topic) => !topics.includes(topic));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The topics are: ${topics.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`);
const failed: string[] = [];
for (const topic of wanted) {
  console.log(`\n${topic}`);
  const file = join(import.meta.dirname, topic + SUFFIX);
  const { status } = spawnSync(process.execPath, ['--expose-gc', '--import', 'tsx', file], { stdio: 'inherit' });
  if (status !== 0) failed.push(topic);
}
console.log(failed.length > 0 ? `\nMissed a target or failed: ${failed.join(', ')}.` : '\nEvery target was met.');
process.exitCode = failed.length > 0 ? 1 : 0;
