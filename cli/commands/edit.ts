import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileError } from '@manikin/shared/base/errors';
import { runDesktopEditor } from '../editor/desktop.ts';
import { servePage } from '../editor/serve.ts';
import { fail, print, UsageError } from '../terminal.ts';

/** Every chunk of the built command is in dist/cli. */
const PACKAGE_ROOT = join(import.meta.dirname, '../..');

export async function edit(paths: readonly string[], { browser = false }: { browser?: boolean }): Promise<void> {
  const missing = paths.filter((path) => !existsSync(path));
  if (missing.includes(paths[0]) && /^[a-z-]+$/.test(paths[0])) {
    throw new UsageError(`"${paths[0]}" is neither a command nor a file. "manikin --help" lists the commands.`);
  }
  for (const path of missing) fail(fileError(path, null, 'there is no such file or folder.'));
  const found = paths.filter((path) => !missing.includes(path)).map((path) => resolve(path));
  if (paths.length > 0 && found.length === 0) return;

  const obstacle = browser ? undefined : await runDesktopEditor(PACKAGE_ROOT, found);
  if (obstacle === null) return;
  const { address } = await servePage(join(PACKAGE_ROOT, 'dist/renderer'));
  const opening = obstacle ? `${obstacle}, so the editor` : 'The editor';
  print(
    `${opening} is served at ${address} (${found.length > 0 ? 'drop your files on the page; ' : ''}Ctrl+C stops it).`,
  );
}
