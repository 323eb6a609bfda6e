import { randomUUID } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { explainingFailure } from '@manikin/files/failure';
import { ensureFolder, writeAtomically } from '@manikin/files/write';
import type { HostCalls, RecoveryCopy } from '@manikin/shared/host/host';
import { createQueue } from '@manikin/shared/host/queue';
import * as z from 'zod/mini';
import type { Grants } from './grants.ts';

const MANIFEST = 'manifest.json';

const MANIFEST_SCHEMA = z.object({
  time: z.number(),
  index: z.string(),
  parts: z.array(z.string()),
  /** By handle. */
  paths: z.record(z.string(), z.string()),
});

type Manifest = z.infer<typeof MANIFEST_SCHEMA>;

export interface Recovery {
  readonly calls: Pick<
    HostCalls,
    'updateRecovery' | 'clearRecovery' | 'recoveryCopies' | 'readRecovery' | 'discardRecovery'
  >;
  /** For a new page, which is offered the last one's copy and keeps one of its own. */
  startNewCopy(): void;
  /** Resolves once everything asked so far is on disk. */
  settled(): Promise<void>;
}

/** Each copy is a folder of parts and a manifest. The manifest is replaced last, so a copy is whole at every moment. */
export function createRecovery(root: string, grants: Grants): Recovery {
  const queue = createQueue();
  let ownId = randomUUID();

  async function readManifest(id: string): Promise<Manifest> {
    return MANIFEST_SCHEMA.parse(JSON.parse(await readFile(join(root, id, MANIFEST), 'utf8')));
  }

  function remove(id: string): Promise<void> {
    return queue(async () => {
      await rm(join(root, id, MANIFEST), { force: true });
      await rm(join(root, id), { recursive: true, force: true });
    });
  }

  const calls: Recovery['calls'] = {
    updateRecovery: ({ added, parts, handles, index }) => {
      const folder = join(root, ownId);
      return queue(async () => {
        const paths = Object.fromEntries(handles.map((handle) => [handle, grants.pathOf(handle)]));
        await ensureFolder(folder);
        for (const [name, bytes] of Object.entries(added)) await writeAtomically(join(folder, name), bytes);
        const present = new Set(await readdir(folder));
        if (!parts.every((part) => present.has(part))) throw new Error('Part of the recovery copy was removed.');
        const manifest: Manifest = { time: Date.now(), index, parts: [...parts], paths };
        await writeAtomically(join(folder, MANIFEST), Buffer.from(JSON.stringify(manifest)));
        for (const name of [MANIFEST, ...parts]) present.delete(name);
        for (const name of present) await rm(join(folder, name));
      });
    },

    clearRecovery: () => remove(ownId),
    discardRecovery: remove,

    recoveryCopies: () =>
      queue(async () => {
        const copies: RecoveryCopy[] = [];
        for (const id of await readdir(root).catch(() => [])) {
          const manifest = id !== ownId && (await readManifest(id).catch(() => null));
          if (manifest) copies.push({ id, time: manifest.time, index: manifest.index });
        }
        return copies.sort((a, b) => b.time - a.time);
      }),

    readRecovery: (id) =>
      explainingFailure('The recovery copy', 'read', async () => {
        const { parts, paths } = await readManifest(id);
        for (const [handle, path] of Object.entries(paths)) grants.restore(handle, path);
        const contents: Record<string, Uint8Array> = {};
        for (const part of parts) contents[part] = new Uint8Array(await readFile(join(root, id, part)));
        return contents;
      }),
  };

  return {
    calls,
    startNewCopy: () => {
      ownId = randomUUID();
    },
    settled: () => queue(async () => {}),
  };
}
