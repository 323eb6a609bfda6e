import { InputError } from '../../base/errors.ts';
import { finish, type Steps } from '../../base/steps.ts';
import { totalKeys } from '../../edit/project.ts';
import type { Project } from '../../model/project/project.ts';
import { Fault, pathText } from './fault.ts';
import { joinPieces, type Piece, ProjectPrinter } from './pieces.ts';
import { checkSize } from './size.ts';

/** Up to this many keys, a file lists them as plain numbers. A larger project's are packed. */
export const MAX_PLAIN_KEYS = 2_000_000;

function* explainingFaults<Result>(project: Project, steps: Steps<Result>): Steps<Result> {
  try {
    return yield* steps;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const [list, at] = error.path;
    const sequence = list === 'sequences' && typeof at === 'number' ? ` ("${project.sequences[at].name}")` : '';
    const place = error.path.length > 0 ? `${pathText(error.path)}${sequence}: ` : '';
    throw new InputError(`The project was not saved, as it could not be reopened: ${place}${error.message}`);
  }
}

/**
 * Writes one version of a document after another, each through every check that reading makes.
 * Its steps throw an InputError if the result could not be reopened.
 */
export class ProjectWriter {
  readonly #packed = new ProjectPrinter('packed');

  /** A packed `.manikin` file in pieces. What has not changed since the last call is the same objects again. */
  pieces(project: Project): Steps<Piece[]> {
    return explainingFaults(project, this.#packed.print(project));
  }

  file(project: Project): Steps<Uint8Array> {
    return explainingFaults(project, this.#file(project));
  }

  *#file(project: Project): Steps<Uint8Array> {
    const printer = totalKeys(project.sequences) > MAX_PLAIN_KEYS ? this.#packed : new ProjectPrinter('plain');
    const bytes = joinPieces(yield* printer.print(project));
    yield 1;
    checkSize(bytes);
    return bytes;
  }
}

/**
 * Writes the whole document as a `.manikin` file.
 * @throws InputError if the file could not be reopened.
 */
export function writeProject(project: Project): Uint8Array {
  return finish(new ProjectWriter().file(project));
}
