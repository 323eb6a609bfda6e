// A file is written whole under a hidden name beside its place, and only then renamed into it.

import { randomUUID } from 'node:crypto';
import { open, realpath, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';
import { nullIfMissing } from './failure.ts';

/** In ms. On Windows, a virus scanner may hold a new file for a moment. */
const RENAME_PATIENCE = 2000;

export const rename = stubborn.retry.rename({ timeout: RENAME_PATIENCE });

export interface Staged {
  readonly temporary: string;
  /** Where it belongs, with links followed. */
  readonly target: string;
}

export interface Output {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** The file whose mode and owner it takes. By default, the one that it replaces. */
  readonly like?: string;
}

export function hiddenPathBeside(path: string): string {
  return join(dirname(path), `.manikin-${randomUUID()}.tmp`);
}

/** Puts the bytes on the disk under a hidden name. A failure leaves nothing. */
export async function stage({ path, bytes, like }: Output, signal?: AbortSignal): Promise<Staged> {
  const target = (await realpath(path).catch(nullIfMissing)) ?? path;
  const old = await stat(like ?? target).catch(nullIfMissing);
  const temporary = hiddenPathBeside(target);
  const file = await open(temporary, 'wx', old?.mode);
  try {
    try {
      await file.writeFile(bytes, { signal });
      await file.sync();
    } finally {
      await file.close();
    }
    if (old) {
      await stubborn.attempt.chown(temporary, old.uid, old.gid);
      await stubborn.attempt.chmod(temporary, old.mode);
    }
    return { temporary, target };
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
