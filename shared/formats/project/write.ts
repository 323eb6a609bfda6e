import { InputError } from '../../base/errors.ts';
import type { Project } from '../../model/project/project.ts';
import { Fault, pathText } from './fault.ts';
import { printJson } from './print.ts';
import { checkSize } from './size.ts';
import { loadProject, parseStored, storeProject } from './storedProject.ts';

/**
 * Writes the whole document as a `.manikin` file, having put it through every check that reading makes.
 * @throws InputError if the file could not be reopened.
 */
export function writeProject(project: Project): Uint8Array {
  try {
    const stored = parseStored(storeProject(project));
    loadProject(stored);
    const bytes = new TextEncoder().encode(printJson(stored));
    checkSize(bytes);
    return bytes;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const [list, at] = error.path;
    const sequence = list === 'sequences' && typeof at === 'number' ? ` ("${project.sequences[at].name}")` : '';
    const place = error.path.length > 0 ? `${pathText(error.path)}${sequence}: ` : '';
    throw new InputError(`The project was not saved, as it could not be reopened: ${place}${error.message}`);
  }
}
