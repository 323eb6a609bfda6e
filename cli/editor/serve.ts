import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, sep } from 'node:path';
import { contentTypeOf } from '@manikin/files/contentType';
import { errorCode } from '@manikin/files/failure';
import { messageOf } from '@manikin/shared/base/errors';
import { RECOVERY_ROUTE, SERVED_META } from '@manikin/shared/host/recoveryServer';
import { recoveryKeeper, usualRecoveryFolder } from './keepRecovery.ts';

const HOST = '127.0.0.1';
/** A browser keeps preferences and its leave to write files by address, so the port stays the same where it can. */
const USUAL_PORT = 41995;
/** The files here have their contents' hash in their names. */
const ASSETS = '/assets/';

export interface ServeOptions {
  /** If it is taken, a free one is used. */
  readonly port?: number;
  readonly recoveryFolder?: string;
}

export interface Served {
  readonly address: string;
  readonly server: Server;
}

/** Lets the page reach this server, and lists its files, so that it can fetch them all while the server still runs. */
function asServed(page: string, assets: readonly string[]): string {
  const meta = `<meta name="${SERVED_META}" content="${assets.map(encodeURI).join(' ')}" />`;
  return page.replace('connect-src ', "connect-src 'self' ").replace('</head>', `${meta}</head>`);
}

/** Serves the page that is now in a folder to this machine alone, and keeps its recovery copies. */
export async function servePage(
  folder: string,
  { port = USUAL_PORT, recoveryFolder = usualRecoveryFolder() }: ServeOptions = {},
): Promise<Served> {
  const names = await readdir(folder, { recursive: true });
  const files = new Map(names.map((name) => [`/${name.replaceAll(sep, '/')}`, join(folder, name)]));
  files.set('/', join(folder, 'index.html'));
  const assets = [...files.keys()].filter((name) => name.startsWith(ASSETS));
  const keepRecovery = recoveryKeeper(recoveryFolder);

  async function answer(request: IncomingMessage): Promise<Response> {
    const [name] = (request.url ?? '').split('?');
    if (name.startsWith(RECOVERY_ROUTE)) {
      // Another site can point a name of its own at this machine.
      const isLocal = [HOST, 'localhost'].includes(request.headers.host?.split(':')[0] ?? '');
      return isLocal ? keepRecovery(request) : new Response(null, { status: 403 });
    }
    const path = files.get(name);
    const bytes = path && (await readFile(path).catch(() => null));
    if (!bytes) return new Response(null, { status: 404 });
    const caching = name.startsWith(ASSETS) ? 'max-age=31536000, immutable' : 'no-cache';
    const headers = { 'Content-Type': contentTypeOf(path), 'Cache-Control': caching };
    return new Response(path === files.get('/') ? asServed(bytes.toString(), assets) : bytes, { headers });
  }

  const server = createServer(async (request, response) => {
    const reply = await answer(request).catch((error) => new Response(messageOf(error), { status: 400 }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(Buffer.from(await reply.arrayBuffer()));
  });
  await once(server.listen(port, HOST), 'listening').catch((error: unknown) => {
    if (!['EADDRINUSE', 'EACCES'].includes(errorCode(error) ?? '')) throw error;
    return once(server.listen(0, HOST), 'listening');
  });
  return { address: `http://${HOST}:${(server.address() as AddressInfo).port}/`, server };
}
