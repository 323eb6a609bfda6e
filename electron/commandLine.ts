import { resolve } from 'node:path';

/**
 * The files and folders named on a command line. Switches are Chromium's, and after `--` everything is a path.
 * @param runsAppFolder Whether this is a bare Electron, whose first path is the app itself.
 */
export function pathArguments(argv: readonly string[], workingFolder: string, runsAppFolder: boolean): string[] {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const paths = [...argv.slice(1, end).filter((argument) => !argument.startsWith('-')), ...argv.slice(end + 1)];
  return paths.slice(runsAppFolder ? 1 : 0).map((path) => resolve(workingFolder, path));
}
