import { fileError } from './errors.ts';
import { described } from './shape.ts';

/** A file's contents, as Node or `fetch` gives them. */
export type Bytes = Uint8Array | ArrayBufferLike;

/** A view of the same memory. A promise or a `Response` given by mistake is refused by name. */
export function asBytes(contents: Bytes, fileName: string): Uint8Array {
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  if (typeof contents?.byteLength === 'number') return new Uint8Array(contents);
  throw fileError(fileName, null, `its contents must be a Uint8Array or an ArrayBuffer, not ${described(contents)}.`);
}
