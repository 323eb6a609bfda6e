import { basename } from 'node:path';
import { formatOf } from '@manikin/shared/formats/fileTypes';
import type { FileVersion } from '@manikin/shared/host/host';
import type { Settings } from './settings.ts';

/** An export that is forgotten costs one needless backup. */
const MAX_REMEMBERED = 5000;

/** Tells the files that an export may simply replace from those that could be somebody's source, in any run. */
export class ExportedFiles {
  readonly #settings: Settings;
  /** Everything that this run has read, which takes in the buffers and images of models. */
  readonly #read = new Set<FileVersion>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get #exported(): readonly FileVersion[] {
    return this.#settings.values.exported ?? [];
  }

  noteExported(versions: readonly FileVersion[]): Promise<void> {
    return this.#settings.change({ exported: [...new Set([...versions, ...this.#exported])].slice(0, MAX_REMEMBERED) });
  }

  /** An export that has been opened is a source like any other. */
  noteRead(version: FileVersion): void {
    this.#read.add(version);
    if (!this.#exported.includes(version)) return;
    void this.#settings.change({ exported: this.#exported.filter((each) => each !== version) });
  }

  /** True for a file of a kind that opens, or an image that was read, unless an export wrote it and it was never opened. */
  isSource(path: string, version: FileVersion): boolean {
    const name = basename(path);
    if (this.#exported.includes(version)) return false;
    return formatOf(name) !== undefined || (this.#read.has(version) && !/\.(clip|skeleton)$/i.test(name));
  }
}
