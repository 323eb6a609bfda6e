import { decodeText } from '../../base/decodeText.ts';
import { fileError, messageOf } from '../../base/errors.ts';
import { finish, type Steps } from '../../base/steps.ts';
import { quoted } from '../../base/text.ts';
import type { Project } from '../../model/project/project.ts';
import { Fault, pathText } from './fault.ts';
import { locate } from './locate.ts';
import { parseProjectJson } from './parse.ts';
import { checkSize } from './size.ts';
import { loadProject } from './storedProject.ts';

function syntaxCause(text: string, found: string): string {
  if (text.trim() === '') return 'the file is empty.';
  if (found === '') return 'the file ends too soon. It may have been cut short.';
  if (found.startsWith('<<<<<<<')) return 'a merge conflict here has not been resolved.';
  return `${quoted(found)} is not valid JSON here.`;
}

/** Reads a project in short steps, whatever its size. For text that Manikin itself has kept. */
export function* readProjectText(text: string, fileName: string): Steps<Project> {
  try {
    return yield* loadProject(yield* parseProjectJson(text));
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

/** `readProject` in short steps. */
export function* readProjectInSteps(bytes: Uint8Array, fileName: string): Steps<Project> {
  try {
    checkSize(bytes);
  } catch (error) {
    throw fileError(fileName, null, messageOf(error));
  }
  yield 0;
  const text = decodeText(bytes, fileName);
  yield 0;
  return yield* readProjectText(text, fileName);
}

/**
 * Reads a `.manikin` file of this or any earlier version.
 * @throws InputError naming the file, the line, the field and the cause.
 */
export function readProject(bytes: Uint8Array, fileName: string): Project {
  return finish(readProjectInSteps(bytes, fileName));
}
