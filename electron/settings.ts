import { readFileSync } from 'node:fs';
import { writeAtomically } from '@manikin/files/write';
import { createQueue } from '@manikin/shared/host/queue';
import * as z from 'zod/mini';

const SCHEMA = z.object({
  /** Paths, newest first. */
  recents: z.array(z.string()),
  /** Where the last dialog ended. */
  folder: z.optional(z.string()),
  bounds: z.optional(z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() })),
  /** Digests of exported files, newest first. Replacing one of those loses nothing. */
  exported: z.optional(z.array(z.string())),
  maximized: z.optional(z.boolean()),
});

type Values = z.infer<typeof SCHEMA>;

/** What the main process remembers between runs. They are conveniences, so trouble with their file stops nothing. */
export class Settings {
  #values: Values;
  readonly #path: string;
  readonly #queue = createQueue();

  constructor(path: string) {
    this.#path = path;
    try {
      this.#values = SCHEMA.parse(JSON.parse(readFileSync(path, 'utf8')));
    } catch {
      this.#values = { recents: [] };
    }
  }

  get values(): Readonly<Values> {
    return this.#values;
  }

  change(changes: Partial<Values>): Promise<void> {
    this.#values = { ...this.#values, ...changes };
    const bytes = Buffer.from(JSON.stringify(this.#values, null, 2));
    return this.#queue(() => writeAtomically(this.#path, bytes)).catch(() => {});
  }

  /** Resolves once every change so far is on disk. */
  settled(): Promise<void> {
    return this.#queue(async () => {});
  }
}
