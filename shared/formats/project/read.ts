import { fileError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import type { Project } from '../../model/project/project.ts';
import { Fault, pathText } from './fault.ts';
import { locate } from './locate.ts';
import { checkSize } from './size.ts';
import { loadProject, parseStored } from './storedProject.ts';

function syntaxCause(text: string, found: string): string {
  if (text.trim() === '') return 'the file is empty.';
  if (found === '') return 'the file ends too soon. It may have been cut short.';
  if (found.startsWith('<<<<<<<')) return 'a merge conflict here has not been resolved.';
  if (text.slice(0, 8).includes('\0')) return 'this is not plain text. If it is UTF-16, save it as UTF-8.';
  return `${quoted(found)} is not valid JSON here.`;
}

/**
 * Reads a `.manikin` file of this or any earlier version.
 * @throws InputError naming the file, the line, the field and the cause.
 */
export function readProject(bytes: Uint8Array, fileName: string): Project {
  let text = '';
  try {
    checkSize(bytes);
    text = new TextDecoder().decode(bytes);
    return loadProject(parseStored(JSON.parse(text)));
  } catch (error) {
    if (error instanceof SyntaxError) {
      const { line, found } = locate(text, null);
      throw fileError(fileName, `line ${line}`, syntaxCause(text, found));
    }
    if (!(error instanceof Fault)) throw error;
    const place = error.path.length > 0 ? `line ${locate(text, error.path).line}, ${pathText(error.path)}` : null;
    throw fileError(fileName, place, error.message);
  }
}
