import { decodeText } from '../../base/decodeText.ts';
import type { ExportedFile } from '../export/report.ts';
import { mergeScene } from './godotText.ts';
import { textFile } from './source.ts';
import { mergeMeta } from './unityMeta.ts';

/**
 * What to write into a folder, so that what an engine and the user have put in an earlier export's files stays.
 * @param read Gives a file of the folder, or null if there is none.
 */
export async function keepingEarlier(
  files: readonly ExportedFile[],
  read: (name: string) => Promise<Uint8Array | null>,
): Promise<ExportedFile[]> {
  const written: ExportedFile[] = [];
  for (const file of files) {
    const { name, bytes, onRepeat } = file;
    const earlier = onRepeat && (await read(name));
    if (!earlier) written.push(file);
    else if (onRepeat !== 'keep') {
      const merge = onRepeat === 'mergeMeta' ? mergeMeta : mergeScene;
      written.push(textFile(name, merge(decodeText(earlier, name), decodeText(bytes, name), name), onRepeat));
    }
  }
  return written;
}
