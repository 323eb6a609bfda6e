import { createHash } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isFolder } from '@manikin/files/read';
import type { FileRef } from '@manikin/shared/host/host';

const DIGEST_LENGTH = 32;

export function digest(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex').slice(0, DIGEST_LENGTH);
}

/** As `digest`, for a file of any size. */
export async function digestOfStream(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex').slice(0, DIGEST_LENGTH);
}

/** One spelling for each file, also for one that does not exist yet. */
async function canonicalPath(path: string): Promise<string> {
  const real = await realpath(path).catch(() => null);
  return real ?? join(await realpath(dirname(path)).catch(() => dirname(path)), basename(path));
}

interface Target {
  readonly path: string;
  /** When it was chosen. */
  readonly kind: FileRef['kind'];
}

/** The files and folders that the user has chosen: all that the page can reach. */
export class Grants {
  readonly #paths = new Map<string, string>();
  readonly #targets = new Map<string, Target>();

  async grant(path: string): Promise<FileRef> {
    const handle = digest(await canonicalPath(path));
    this.#paths.set(handle, path);
    return { handle, name: basename(path), kind: (await isFolder(path)) ? 'folder' : 'file' };
  }

  grantAll(paths: readonly string[]): Promise<FileRef[]> {
    return Promise.all(paths.map((path) => this.grant(path)));
  }

  /** For a place that was chosen to be written to. */
  async grantTarget(path: string): Promise<FileRef> {
    const file = await this.grant(path);
    this.#targets.set(file.handle, { path, kind: file.kind });
    return file;
  }

  /** Gives back a handle from an earlier run, even if its folder has gone since. */
  restore(handle: string, path: string): void {
    this.#paths.set(handle, path);
  }

  pathOf(handle: string): string {
    const path = this.#paths.get(handle);
    if (path === undefined) throw new Error('No such file was chosen.');
    return path;
  }

  targetOf(handle: string): Target {
    const target = this.#targets.get(handle);
    if (!target) throw new Error('No such place was chosen for writing.');
    return target;
  }
}
