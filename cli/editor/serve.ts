import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, sep } from 'node:path';
import { contentTypeOf } from '@manikin/files/contentType';
import { errorCode } from '@manikin/files/failure';

const HOST = '127.0.0.1';
/** A browser keeps preferences and recovered work by address, so the port stays the same where it can. */
const USUAL_PORT = 41995;

/** Serves the files that are now in a folder to this machine alone, and gives the address. */
export async function serveFolder(folder: string): Promise<string> {
  const names = await readdir(folder, { recursive: true });
  const files = new Map(names.map((name) => [`/${name.replaceAll(sep, '/')}`, join(folder, name)]));
  files.set('/', join(folder, 'index.html'));

  const server = createServer(async ({ url = '' }, response) => {
    const path = files.get(url.split('?')[0]);
    const bytes = path && (await readFile(path).catch(() => null));
    if (!bytes) return void response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': contentTypeOf(path), 'Cache-Control': 'no-cache' }).end(bytes);
  });
  await once(server.listen(USUAL_PORT, HOST), 'listening').catch((error: unknown) => {
    if (!['EADDRINUSE', 'EACCES'].includes(errorCode(error) ?? '')) throw error;
    return once(server.listen(0, HOST), 'listening');
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
