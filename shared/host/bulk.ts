// A message between the page and the main process is copied in one go, which for a large file would freeze the window.
// So the bytes of a large message travel apart from it, in chunks, and the message holds their numbers.

export const CHUNK_BYTES = 4 * 1024 * 1024;

/** Stands for bytes in a message. */
export interface Parcel {
  readonly parcelChunks: readonly number[];
}

export function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array;
}

export function isParcel(value: unknown): value is Parcel {
  return typeof value === 'object' && value !== null && Array.isArray(Reflect.get(value, 'parcelChunks'));
}

/** A copy of a message, with `replace` applied to each value in it that `picks` takes. */
export function replacing<Item>(
  message: unknown,
  picks: (value: unknown) => value is Item,
  replace: (item: Item) => unknown,
): unknown {
  if (picks(message)) return replace(message);
  if (typeof message !== 'object' || message === null || ArrayBuffer.isView(message)) return message;
  if (Array.isArray(message)) return message.map((item) => replacing(item, picks, replace));
  return Object.fromEntries(Object.entries(message).map(([key, item]) => [key, replacing(item, picks, replace)]));
}

export function itemsIn<Item>(message: unknown, picks: (value: unknown) => value is Item): Item[] {
  const items: Item[] = [];
  replacing(message, picks, (item) => items.push(item));
  return items;
}

export function isLarge(message: unknown): boolean {
  return itemsIn(message, isBytes).reduce((sum, { length }) => sum + length, 0) > CHUNK_BYTES;
}

/** Copies, since a view would take its whole buffer with it. */
export function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield new Uint8Array(bytes.subarray(at, at + CHUNK_BYTES));
}
