import { InputError } from '@manikin/shared/base/errors';
import { BuildError } from '@manikin/shared/builder/refusal';
import { BuiltFileError } from '@manikin/shared/runtime/clip/container';
import { transferHandlers } from 'comlink';

/** Each before the class that it extends. An error of any other class arrives as the nearest of these. */
const CLASSES = [BuildError, BuiltFileError, InputError, RangeError, TypeError, Error];

interface SentError {
  /** A place in `CLASSES`, or −1 for a thrown value that is no error. */
  readonly kind: number;
  readonly fields: unknown;
}

function serialize({ value }: { readonly value: unknown }): [SentError, Transferable[]] {
  if (!(value instanceof Error)) return [{ kind: -1, fields: value }, []];
  const { name, message, stack } = value;
  const plain = Object.entries(value).filter(([, field]) => Object(field) !== field);
  const fields = { ...Object.fromEntries(plain), name, message, stack };
  return [{ kind: CLASSES.findIndex((each) => value instanceof each), fields }, []];
}

function deserialize({ kind, fields }: SentError): never {
  if (kind < 0) throw fields;
  const { message, stack, ...own } = fields as Error;
  const error = Object.assign(new Error(message), own, { stack });
  throw Object.setPrototypeOf(error, CLASSES[kind].prototype);
}

/** Makes errors cross between threads with their class and their fields. Both sides must call it. */
export function keepErrorClasses(): void {
  const handler = transferHandlers.get('throw');
  if (handler) transferHandlers.set('throw', { canHandle: handler.canHandle, serialize, deserialize });
}
