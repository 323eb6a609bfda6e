import { InputError } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import { createFileNamer, type FileNamer, isAmong } from './fileNames.ts';
import type { ExportedFile, ExportReport } from './report.ts';

/** What an export has made so far. */
export class ExportFolder {
  readonly files: ExportedFile[] = [];
  readonly reports: ExportReport[] = [];
  readonly notes: string[] = [];
  readonly nameFile: FileNamer;
  readonly isTaken: (name: string, extension: string) => boolean;

  /** @param takenNames Files that are there already, and belong to another character. */
  constructor(takenNames: readonly string[]) {
    this.nameFile = createFileNamer(takenNames);
    this.isTaken = isAmong(takenNames);
  }

  /** Adds a file that has its name already. Characters may share one. */
  put(file: ExportedFile): void {
    if (file.bytes.length > LIMITS.fileBytes) {
      const limit = LIMITS.fileBytes / MEBIBYTE;
      throw new InputError(`${file.name} would be over ${limit} MiB, too large to open again. Export less at a time.`);
    }
    if (!this.files.some(({ name }) => name === file.name)) this.files.push(file);
  }

  /** Adds a file under a safe form of a user's name, and gives that. */
  add(name: string, extension: string, bytes: Uint8Array): string {
    const file = { name: this.nameFile(name, extension), bytes };
    this.put(file);
    return file.name;
  }
}
