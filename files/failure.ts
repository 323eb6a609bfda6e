import { basename } from 'node:path';
import { fileError, InputError, messageOf } from '@manikin/shared/base/errors';

type Action = 'read' | 'written';

const NO_PERMISSION = { read: 'you have no permission to read it', written: 'it or its folder is read-only' };

const CAUSES: Readonly<Record<string, string | Readonly<Record<Action, string>> | undefined>> = {
  ENOENT: { read: 'there is no such file or folder', written: 'its folder does not exist' },
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'the disk has no room for a file of this size',
  EISDIR: 'it is a folder',
  EEXIST: 'a file of that name is in the way',
  ENOTDIR: 'part of its path is not a folder',
  ENAMETOOLONG: 'its name is too long',
  ELOOP: 'its links lead in a circle',
  EPIPE: 'its reader has gone',
  EBUSY: 'another program is using it',
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** In plain words. */
export function causeOf(error: unknown, action: Action): string {
  const cause = CAUSES[errorCode(error) ?? ''] ?? messageOf(error);
  return typeof cause === 'string' ? cause : cause[action];
}

/** Runs file-system work, and turns its failure into an `InputError` that names the file and the cause in plain words. */
export async function explainingFailure<Result>(
  path: string,
  action: Action,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw fileError(basename(path), null, `cannot be ${action}: ${causeOf(error, action)}.`);
  }
}

/** For `catch`: null where a file is missing. Other failures stay failures. */
export function nullIfMissing(error: unknown): null {
  if (errorCode(error) === 'ENOENT') return null;
  throw error;
}
