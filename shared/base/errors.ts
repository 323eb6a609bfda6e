/** A fault in what the user gave or asked for. Its message is written to be shown as it is. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** An error that names the file and, where known, the place in it: "WALK.ROT, line 3: …". */
export function fileError(fileName: string, place: string | null, cause: string): InputError {
  return new InputError(`${fileName}${place === null ? '' : `, ${place}`}: ${cause}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
