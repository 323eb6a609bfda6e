import type { Section } from './container.ts';
import { hashBytes } from './hash.ts';

/** Reads a section of names, which its references must cover in order and without gaps. */
export class NameReader {
  private readonly names: Section;
  private next = 0;

  constructor(names: Section) {
    this.names = names;
  }

  /** The name whose offset and length are at `at` in `ranges`, and whose hash is at `hashAt` in `hashes`. */
  read(ranges: Section, at: number, hashes: Section = ranges, hashAt: number = at + 8): string {
    ranges.within(at, this.next, this.next, "a name's offset");
    const size = ranges.within(at + 4, 1, this.names.bytes.length - this.next, "a name's length");
    const name = this.names.slice(this.next, size);
    const text = name.text();
    if (hashes.u64(hashAt) !== hashBytes(name.bytes)) hashes.refuse(hashAt, 'a name does not match its hash.');
    this.next += size;
    return text;
  }

  finish(): void {
    if (this.next < this.names.bytes.length) this.names.refuse(this.next, 'bytes follow the last name.');
  }
}
