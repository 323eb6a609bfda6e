import { joinBytes } from '@manikin/shared/base/joinBytes';
import { chunksOf, isBytes, isLarge, isParcel, type Parcel, replacing } from '@manikin/shared/host/bulk';

/** Holds the chunks of large messages while they are on their way from the page or to it. Each is taken once. */
export class ChunkStore {
  readonly #chunks = new Map<unknown, Uint8Array>();
  #count = 0;

  put(chunk: unknown): number {
    if (!isBytes(chunk)) throw new Error('A chunk must be bytes.');
    this.#chunks.set(++this.#count, chunk);
    return this.#count;
  }

  take(number: unknown): Uint8Array {
    const chunk = this.#chunks.get(number);
    if (!chunk) throw new Error('There is no such chunk.');
    this.#chunks.delete(number);
    return chunk;
  }

  /** For when the page has gone. */
  clear(): void {
    this.#chunks.clear();
  }

  /** A message from the page, with its bytes back in place. */
  received(message: unknown): unknown {
    return replacing(message, isParcel, ({ parcelChunks }) => joinBytes(parcelChunks.map((each) => this.take(each))));
  }

  /** A message for the page, which fetches the bytes of a large one itself. */
  toSend(message: unknown): unknown {
    const parcelOf = (bytes: Uint8Array): Parcel => ({
      parcelChunks: Array.from(chunksOf(bytes), (each) => this.put(each)),
    });
    return isLarge(message) ? replacing(message, isBytes, parcelOf) : message;
  }
}
