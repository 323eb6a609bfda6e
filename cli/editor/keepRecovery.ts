import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createRecoveryStore, type RecoveryStore } from '@manikin/files/recoveryStore';
import { LIMITS } from '@manikin/shared/base/limits';
import type { RecoveryUpdate } from '@manikin/shared/host/host';
import { RECOVERY_HEADER, RECOVERY_ROUTE, type ServedCopies } from '@manikin/shared/host/recoveryServer';
import { CALL_SCHEMAS } from '@manikin/shared/host/schemas';

const COOKIE = 'manikin-recovery';
/** In seconds: the longest that browsers allow. Every visit renews it. */
const COOKIE_LIFETIME = 400 * 24 * 60 * 60;
const MAX_REQUEST_BYTES = 2 * LIMITS.fileBytes;
/** The empty file "ID.discarded" is dated when that copy was given up. */
const DISCARDED = '.discarded';

/** Inside the desktop editor's own folder. */
export function usualRecoveryFolder(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const folders: Partial<Record<NodeJS.Platform, string>> = {
    win32: APPDATA,
    darwin: join(homedir(), 'Library', 'Application Support'),
  };
  const settings = folders[process.platform] ?? (XDG_CONFIG_HOME || join(homedir(), '.config'));
  return join(settings, 'Manikin', 'browser-recovery');
}

async function discardTimes(folder: string): Promise<ServedCopies['discarded']> {
  const times: Record<string, number> = {};
  for (const name of await readdir(folder).catch(() => [])) {
    if (name.endsWith(DISCARDED)) times[name.slice(0, -DISCARDED.length)] = (await stat(join(folder, name))).mtimeMs;
  }
  return times;
}

async function readUpdate(request: IncomingMessage): Promise<RecoveryUpdate> {
  if (!(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES)) throw new Error('The copy is too large.');
  const headers = { 'Content-Type': request.headers['content-type'] ?? '' };
  const form = await new Response(Buffer.concat(await request.toArray()), { headers }).formData();
  const added: Record<string, Uint8Array> = {};
  for (const part of form.getAll('part') as File[]) added[part.name] = new Uint8Array(await part.arrayBuffer());
  return CALL_SCHEMAS.updateRecovery.parse([{ ...JSON.parse(String(form.get('update'))), added, handles: [] }])[0];
}

/**
 * Answers the page's requests about recovery copies. A cookie, which unlike other storage holds for every port, names the
 * browser's own folder, so that other programs and users of this machine cannot ask for its work.
 */
export function recoveryKeeper(root: string): (request: IncomingMessage) => Promise<Response> {
  const stores = new Map<string, RecoveryStore>();

  return async (request) => {
    if (!request.headers[RECOVERY_HEADER]) return new Response(null, { status: 403 });
    const secret = new RegExp(`(?:^|; )${COOKIE}=([\\w-]+)`).exec(request.headers.cookie ?? '')?.[1] ?? randomUUID();
    const cookie = `${COOKIE}=${secret}; Path=${RECOVERY_ROUTE}; Max-Age=${COOKIE_LIFETIME}; HttpOnly; SameSite=Strict`;
    const init = { headers: { 'Set-Cookie': cookie, 'Cache-Control': 'no-store' } };
    const folder = join(root, createHash('sha256').update(secret).digest('hex').slice(0, 32));
    const store = stores.get(folder) ?? createRecoveryStore(folder);
    stores.set(folder, store);

    const [name, query] = (request.url ?? '').slice(RECOVERY_ROUTE.length).split('?');
    if (name === '') {
      const served: ServedCopies = { copies: await store.list(), discarded: await discardTimes(folder) };
      return Response.json(served, init);
    }
    const [id] = CALL_SCHEMAS.readRecovery.parse([name]);
    if (request.method === 'GET') {
      const form = new FormData();
      for (const [part, bytes] of Object.entries((await store.read(id)).parts)) {
        form.append('part', new Blob([bytes as Uint8Array<ArrayBuffer>]), part);
      }
      return new Response(form, init);
    }
    await mkdir(folder, { recursive: true, mode: 0o700 });
    if (request.method === 'PUT') await store.update(id, await readUpdate(request), {});
    if (request.method === 'DELETE') await store.remove(id);
    if (request.method === 'DELETE' && query === 'discard') await writeFile(join(folder, id + DISCARDED), '');
    return new Response(null, init);
  };
}
