// Brings a checkout up to date. It imports only Node's own modules, since it runs before anything is installed.
import './requireNode.js';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const SOURCES = [
  'package-lock.json',
  'assets',
  'build',
  'cli',
  'electron',
  'files',
  'importers',
  'renderer',
  'shared',
  'three',
];
/** The last file that each target of the build writes. */
const OUTPUTS = ['renderer/index.html', 'electron/preload.cjs', 'cli/main.js', 'types/shared/index.d.ts'];

/** @param {string} path From the root. */
function readJson(path) {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), 'utf8')) : null;
}

/**
 * Output goes to standard error, which keeps standard output for the command that was asked for.
 * @param {string} commandLine
 */
function run(commandLine) {
  const { status } = spawnSync(commandLine, { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs the packages, unless each is there in its locked version. */
export function ensureInstalled() {
  const { packages } = readJson('package-lock.json');
  const isCurrent = Object.entries(packages).every(
    ([path, { version, optional, link }]) =>
      !path.startsWith('node_modules/') ||
      optional ||
      (link ? existsSync(join(ROOT, path)) : readJson(`${path}/package.json`)?.version === version),
  );
  if (isCurrent) return;
  console.error('Installing packages…');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}

/**
 * In ms. A folder's own time shows files that were removed from it.
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const names = readdirSync(path).filter((name) => name !== 'node_modules');
  return Math.max(stats.mtimeMs, ...names.map((name) => lastChange(join(path, name))));
}

/** Installs and builds, as far as the sources have changed since the last build. */
export function ensureBuilt() {
  ensureInstalled();
  const changed = Math.max(...SOURCES.map((source) => lastChange(join(ROOT, source))));
  if (OUTPUTS.every((output) => lastChange(join(ROOT, 'dist', output)) > changed)) return;
  console.error('Building…');
  run('node build/build.js');
}
