// The kernels' memory is only a cache. Whatever lies in it can be written again from ordinary arrays, so when it is full
// it is emptied. Nothing is ever freed by hand, and no array of a user's is a view of it.

import { FIRST_BLOCK, NUMBERS } from './layout.ts';

const PAGE = 65_536;
const FIRST_PAGES = 32;
const CACHE_LINE = 64;

const memory = new WebAssembly.Memory({ initial: FIRST_PAGES });

export const cache = {
  /** Counts the times that it was emptied. */
  epoch: 0,
  /** The kernels' two f64 arguments. */
  numbers: new Float64Array(memory.buffer, NUMBERS, 2),
  top: FIRST_BLOCK,
  /** The bytes that were put back since it was emptied, and so are in real use. */
  returned: 0,
};

/** The size of the kernels' memory. */
export function cacheBytes(): number {
  return memory.buffer.byteLength;
}

/** It grows only where what is in use would fill half of it. */
function empty(wanted: number): void {
  const needed = 2 * (cache.returned + wanted) + FIRST_BLOCK;
  if (needed > cacheBytes()) memory.grow(Math.ceil((Math.max(needed, 2 * cacheBytes()) - cacheBytes()) / PAGE));
  cache.epoch++;
  cache.numbers = new Float64Array(memory.buffer, NUMBERS, 2);
  cache.top = FIRST_BLOCK;
  cache.returned = 0;
}

export function aligned(bytes: number): number {
  return Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
}

/** Something that kernels work on. It is in their memory while `epoch` is the cache's. */
export abstract class Block {
  epoch = -1;
  address = 0;
  abstract readonly byteLength: number;

  /** Writes the contents at `address`. */
  protected abstract fill(buffer: ArrayBuffer): void;

  /** Puts it in, which may put all others out. */
  load(): void {
    if (this.epoch === cache.epoch) return;
    const size = aligned(this.byteLength);
    if (cache.top + size > cacheBytes()) empty(size);
    if (this.epoch >= 0) cache.returned += size;
    this.address = cache.top;
    cache.top += size;
    this.epoch = cache.epoch;
    this.fill(memory.buffer);
  }
}

export function loadBoth(first: Block, second: Block): void {
  while (first.epoch !== cache.epoch || second.epoch !== cache.epoch) {
    first.load();
    second.load();
  }
}

/** Where a kernel writes a pose. The pose that was last copied from it need not be copied in again. */
export class Slot {
  values: Float32Array = new Float32Array();
  address = 0;
  epoch = -1;
  /** Changes whenever its values do. */
  stamp = 0;

  /** Gives the address after it. */
  place(buffer: ArrayBuffer, address: number, floats: number): number {
    this.values = new Float32Array(buffer, address, floats);
    this.address = address;
    this.epoch = cache.epoch;
    this.touch();
    return address + aligned(4 * floats);
  }

  touch(): void {
    this.stamp = (this.stamp + 1) & 0x3fffffff;
  }
}

/** @param base64 One of compiled.ts. */
export function instantiate<Name extends string>(base64: string): Record<Name, (...integers: number[]) => void> {
  const module = new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Record<Name, () => void>;
}
