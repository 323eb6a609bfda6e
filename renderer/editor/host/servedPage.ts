import type { RecoveryUpdate } from '@manikin/shared/host/host';
import { createQueue } from '@manikin/shared/host/queue';
import { RECOVERY_HEADER, RECOVERY_ROUTE, SERVED_META, type ServedCopies } from '@manikin/shared/host/recoveryServer';

// What a page gains from being served by `manikin --browser`. That server may be stopped at any time.

/** In ms. A server that is suspended, rather than stopped, never answers. */
const LIST_TIMEOUT = 5000;
/** A request can outlive its page only if it is under 64 KiB, with the form around it. */
const MAX_KEEPALIVE_BYTES = 50_000;

function servedFiles(): string[] | undefined {
  return globalThis.document?.querySelector?.<HTMLMetaElement>(`meta[name="${SERVED_META}"]`)?.content.split(' ');
}

/** Brings every file of the page into the browser's cache, so that all of the editor works once the server has stopped. */
export async function fetchServedFiles(): Promise<void> {
  const fetchWhole = async (file: string): Promise<unknown> => (await fetch(file, { priority: 'low' })).arrayBuffer();
  await Promise.allSettled((servedFiles() ?? []).map(fetchWhole));
}

async function request(path: string, init: RequestInit = {}): Promise<Response> {
  if (!servedFiles()) throw new Error('This page has no server that keeps work.');
  const response = await fetch(RECOVERY_ROUTE + path, { ...init, headers: { [RECOVERY_HEADER]: '1' } });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** The server's recovery copies, which the same browser finds on any port. Only `read` fails when there is no server. */
export class ServerCopies {
  readonly #queue = createQueue();
  /** Every part of this page's latest copy, since the server may have missed any update. */
  #parts = new Map<string, Uint8Array>();
  #sent: ReadonlySet<string> = new Set();
  #latest: RecoveryUpdate | undefined;

  list(): Promise<ServedCopies> {
    const served = async (): Promise<ServedCopies> =>
      (await request('', { signal: AbortSignal.timeout(LIST_TIMEOUT) })).json();
    return served().catch(() => ({ copies: [], discarded: {} }));
  }

  async read(id: string): Promise<Record<string, Uint8Array>> {
    const parts: Record<string, Uint8Array> = {};
    for (const part of (await (await request(id)).formData()).getAll('part') as File[]) {
      parts[part.name] = new Uint8Array(await part.arrayBuffer());
    }
    return parts;
  }

  update(id: string, update: RecoveryUpdate): void {
    const parts = new Map(update.parts.map((name) => [name, update.added[name] ?? this.#parts.get(name)]));
    this.#parts = parts;
    this.#latest = update;
    const send = async (): Promise<void> => {
      const body = new FormData();
      const description = JSON.stringify({ parts: update.parts, index: update.index });
      const unsent = [...parts].filter(([name]) => !this.#sent.has(name));
      const size = unsent.reduce((sum, [, bytes]) => sum + bytes.length, description.length);
      body.set('update', description);
      for (const [name, bytes] of unsent) body.append('part', new Blob([bytes as Uint8Array<ArrayBuffer>]), name);
      this.#sent = new Set();
      await request(id, { method: 'PUT', body, keepalive: size < MAX_KEEPALIVE_BYTES });
      this.#sent = new Set(update.parts);
    };
    // A second try sends every part, in case another tab has discarded the copy.
    const sendLatest = async (): Promise<void> => (this.#latest === update ? send().catch(send) : undefined);
    if (servedFiles()) this.#queue(sendLatest).catch(() => {});
  }

  /** Gives whether the server was told. `everywhere` also ends the copy in the browser's storage for other ports. */
  remove(id: string, everywhere: boolean): Promise<boolean> {
    const send = async (): Promise<boolean> => {
      this.#sent = new Set();
      await request(everywhere ? `${id}?discard` : id, { method: 'DELETE', keepalive: true });
      return true;
    };
    return this.#queue(send).catch(() => !servedFiles());
  }
}
