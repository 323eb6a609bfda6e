import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { contentTypeOf } from '@manikin/files/contentType';
import { protocol } from 'electron';

/** The page has an origin of its own. Under file: it could read any file, and its scripts would not be cached. */
export const PAGE_ORIGIN = 'manikin://editor';

const PAGE_FOLDER = join(import.meta.dirname, '../renderer');

/** Must be called before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'manikin', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function servePage(): void {
  protocol.handle('manikin', async ({ url }) => {
    // Parsing has removed every "..", and nothing is decoded after it, so the path stays in the folder.
    const path = join(PAGE_FOLDER, new URL(url).pathname);
    const bytes = await readFile(path).catch(() => null);
    if (!bytes) return new Response(null, { status: 404 });
    return new Response(bytes, { headers: { 'Content-Type': contentTypeOf(path) } });
  });
}
