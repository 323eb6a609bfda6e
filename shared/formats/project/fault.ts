/** The way to a value from the top of a file: field names and list indices. */
export type Path = readonly PropertyKey[];

/** A value that a project may not hold. The reader and the writer each turn it into their own message. */
export class Fault extends Error {
  readonly path: Path;

  constructor(path: Path, cause: string) {
    super(cause);
    this.path = path;
  }
}

export function ensure(holds: boolean, path: Path, cause: string): asserts holds {
  if (!holds) throw new Fault(path, cause);
}

/** `optional` also allows −1, for none. */
export function ensureIndex(index: number, count: number, path: Path, noun: string, optional = false): void {
  ensure(index >= (optional ? -1 : 0) && index < count, path, `there is no ${noun} ${index}.`);
}

/** As in "sequences[0].tracks[2].values". */
export function pathText(path: Path): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step).slice(0, 40)}`))
    .join('')
    .replace(/^\./, '');
}
