import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { RecoveryCopy, RecoveryUpdate } from '@manikin/shared/host/host';
import { createQueue } from '@manikin/shared/host/queue';
import * as z from 'zod/mini';
import { explainingFailure } from './failure.ts';
import { ensureFolder, writeAtomically } from './write.ts';

const MANIFEST = 'manifest.json';

const MANIFEST_SCHEMA = z.object({
  time: z.number(),
  index: z.string(),
  parts: z.array(z.string()),
  /** The files that the work is bound to, by handle. */
  paths: z.record(z.string(), z.string()),
});

type Manifest = z.infer<typeof MANIFEST_SCHEMA>;

/** Ids and the names of parts become file names, so they must have passed their schema. Calls take turns. */
export interface RecoveryStore {
  update(id: string, update: RecoveryUpdate, paths: Manifest['paths']): Promise<void>;
  remove(id: string): Promise<void>;
  /** Newest first. */
  list(): Promise<RecoveryCopy[]>;
  read(id: string): Promise<{ parts: Record<string, Uint8Array>; paths: Manifest['paths'] }>;
  /** Resolves once everything asked so far is on disk. */
  settled(): Promise<void>;
}

/** Each copy is a folder of parts and a manifest. The manifest is replaced last, so a copy is whole at every moment. */
export function createRecoveryStore(root: string): RecoveryStore {
  const queue = createQueue();

  async function readManifest(id: string): Promise<Manifest> {
    return MANIFEST_SCHEMA.parse(JSON.parse(await readFile(join(root, id, MANIFEST), 'utf8')));
  }

  return {
    update: (id, { added, parts, index }, paths) =>
      queue(async () => {
        const folder = join(root, id);
        await ensureFolder(folder);
        for (const [name, bytes] of Object.entries(added)) await writeAtomically(join(folder, name), bytes);
        const present = new Set(await readdir(folder));
        if (!parts.every((part) => present.has(part))) throw new Error('Part of the recovery copy was removed.');
        const manifest: Manifest = { time: Date.now(), index, parts: [...parts], paths };
        await writeAtomically(join(folder, MANIFEST), Buffer.from(JSON.stringify(manifest)));
        for (const name of [MANIFEST, ...parts]) present.delete(name);
        for (const name of present) await rm(join(folder, name));
      }),

    remove: (id) =>
      queue(async () => {
        await rm(join(root, id, MANIFEST), { force: true });
        await rm(join(root, id), { recursive: true, force: true });
      }),

    list: () =>
      queue(async () => {
        const copies: RecoveryCopy[] = [];
        for (const id of await readdir(root).catch(() => [])) {
          const manifest = await readManifest(id).catch(() => null);
          if (manifest) copies.push({ id, time: manifest.time, index: manifest.index });
        }
        return copies.sort((a, b) => b.time - a.time);
      }),

    read: (id) =>
      queue(() =>
        explainingFailure('The recovery copy', 'read', async () => {
          const { parts: names, paths } = await readManifest(id);
          const parts: Record<string, Uint8Array> = {};
          for (const name of names) parts[name] = new Uint8Array(await readFile(join(root, id, name)));
          return { parts, paths };
        }),
      ),

    settled: () => queue(async () => {}),
  };
}
