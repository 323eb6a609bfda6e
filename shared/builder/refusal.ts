import { InputError } from '../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../base/limits.ts';

export type BuildReason =
  | 'field'
  | 'parent'
  | 'name'
  | 'value'
  | 'rotation'
  | 'track'
  | 'time'
  | 'keys'
  | 'rate'
  | 'duration'
  | 'additive'
  | 'rootMotion'
  | 'tolerance'
  | 'limit';

/** A source that cannot be built. */
export class BuildError extends InputError {
  override readonly name: string = 'BuildError';
  readonly reason: BuildReason;
  /** The part of the source at fault, such as `bone "spine", rotation, key 3`. */
  readonly item: string;

  constructor(reason: BuildReason, item: string, cause: string) {
    super(`Cannot build ${item}: ${cause}`);
    this.reason = reason;
    this.item = item;
  }
}

export function checkFileSize(bytes: number, item: string): void {
  if (bytes <= LIMITS.fileBytes) return;
  const [size, limit] = [Math.ceil(bytes / MEBIBYTE), LIMITS.fileBytes / MEBIBYTE];
  throw new BuildError('limit', item, `it would take ${size} MiB, and the limit is ${limit} MiB.`);
}
