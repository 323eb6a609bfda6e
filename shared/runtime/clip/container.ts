import { asBytes, type Bytes } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import {
  alignSection,
  FILE_KINDS,
  type FileKind,
  HEADER_SIZE,
  HeaderField,
  MAGIC,
  TABLE_ENTRY_SIZE,
} from './format.ts';
import { hashBytes } from './hash.ts';

/** A built file that is damaged, or is not one of ours. */
export class BuiltFileError extends InputError {
  override readonly name: string = 'BuiltFileError';
  /** The first byte found to be wrong, counted from the start of the file. */
  readonly offset: number;

  constructor(fileName: string, offset: number, cause: string) {
    super(`${fileName}, byte ${offset}: ${cause}`);
    this.offset = offset;
  }
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A run of a file's bytes. Offsets are from its own start, and refusals give them from the file's. */
export class Section {
  readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly fileName: string;
  private readonly start: number;

  constructor(bytes: Uint8Array, fileName: string, start: number) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.fileName = fileName;
    this.start = start;
  }

  refuse(at: number, cause: string): never {
    throw new BuiltFileError(this.fileName, this.start + at, cause);
  }

  slice(at: number, size = this.bytes.length - at): Section {
    return new Section(this.bytes.subarray(at, at + size), this.fileName, this.start + at);
  }

  u16(at: number): number {
    return this.view.getUint16(at, true);
  }

  u32(at: number): number {
    return this.view.getUint32(at, true);
  }

  u64(at: number): bigint {
    return this.view.getBigUint64(at, true);
  }

  f32(at: number): number {
    return this.view.getFloat32(at, true);
  }

  /** A u32 that must lie in `least..most`. */
  within(at: number, least: number, most: number, what: string): number {
    const value = this.u32(at);
    if (value >= least && value <= most) return value;
    return this.refuse(at, `${what} is ${value}, and must be ${least === most ? least : `${least} to ${most}`}.`);
  }

  floats(): Float32Array {
    return new Float32Array(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length >>> 2);
  }

  words(): Int32Array {
    return new Int32Array(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length >>> 2);
  }

  text(): string {
    try {
      return utf8.decode(this.bytes);
    } catch {
      return this.refuse(0, 'a name is not valid UTF-8.');
    }
  }
}

function checkHeader(file: Section, kind: FileKind): void {
  const { bytes } = file;
  const foreign = MAGIC.findIndex((byte, at) => at < bytes.length && bytes[at] !== byte);
  if (foreign >= 0) file.refuse(foreign, `this is not a built ${kind}, which starts with "MANI".`);
  if (bytes.length < HEADER_SIZE) file.refuse(bytes.length, 'the file ends inside its header.');

  const { code, version } = FILE_KINDS[kind];
  if (file.u16(HeaderField.kind) !== code) file.refuse(HeaderField.kind, `this built file is not a ${kind}.`);
  const found = file.u16(HeaderField.version);
  if (found !== version) {
    file.refuse(HeaderField.version, `this is a version ${found} ${kind}, and only version ${version} can be read.`);
  }
  file.within(HeaderField.headerSize, HEADER_SIZE, HEADER_SIZE, 'the header size');
  if (file.u16(HeaderField.reserved) !== 0) file.refuse(HeaderField.reserved, 'a reserved field is not zero.');

  const size = file.u64(HeaderField.fileSize);
  if (size < HEADER_SIZE || size > LIMITS.fileBytes) {
    const limit = LIMITS.fileBytes / MEBIBYTE;
    file.refuse(
      HeaderField.fileSize,
      `the file size is ${size} bytes, and must be ${HEADER_SIZE} bytes to ${limit} MiB.`,
    );
  }
  if (size > bytes.length) file.refuse(bytes.length, `the file is cut short: its header says ${size} bytes.`);
}

/** The frame that skeletons and clips share: a header, a table, and tagged sections. */
export class Container {
  /** A private, aligned copy, so that nothing can change what has been checked. */
  readonly file: Section;
  private readonly entries = new Map<number, { readonly at: number; readonly section: Section }>();
  private readonly taken = new Set<number>();

  constructor(contents: Bytes, fileName: string, kind: FileKind) {
    const bytes = asBytes(contents, fileName);
    const given = new Section(bytes, fileName, 0);
    checkHeader(given, kind);
    this.file = new Section(new Uint8Array(bytes.subarray(0, given.u32(HeaderField.fileSize))), fileName, 0);
    if (hashBytes(this.file.bytes.subarray(HEADER_SIZE)) !== this.file.u64(HeaderField.checksum)) {
      this.file.refuse(HeaderField.checksum, 'the contents do not match their checksum, so the file is damaged.');
    }
    this.readTable();
  }

  private readTable(): void {
    const { file } = this;
    const size = file.bytes.length;
    const room = Math.floor((size - HEADER_SIZE) / TABLE_ENTRY_SIZE);
    const count = file.within(HeaderField.sectionCount, 1, Math.min(room, 32), 'the section count');
    let end = HEADER_SIZE + count * TABLE_ENTRY_SIZE;
    let tag = 0;
    for (let index = 0; index < count; index++) {
      const at = HEADER_SIZE + index * TABLE_ENTRY_SIZE;
      tag = file.within(at, tag + 1, 0xffffffff, 'a section tag');
      file.within(at + 4, 0, 0, 'a reserved field');
      const start = alignSection(end);
      if (file.u64(at + 8) !== BigInt(start)) file.refuse(at + 8, `section ${tag} must start at byte ${start}.`);
      const length = Number(file.u64(at + 16));
      if (length === 0 || start + length > size) file.refuse(at + 16, `section ${tag} is empty or passes the end.`);
      for (; end < start; end++) if (file.bytes[end] !== 0) file.refuse(end, 'padding is not zero.');
      this.entries.set(tag, { at, section: file.slice(start, length) });
      end = start + length;
    }
    if (end !== size) file.refuse(end, 'bytes follow the last section.');
  }

  has(tag: number): boolean {
    return this.entries.has(tag);
  }

  /** A section, which must have `size` bytes if that is given. An absent section is empty. */
  take(tag: number, size?: number): Section {
    const entry = this.entries.get(tag);
    this.taken.add(tag);
    if (!entry) {
      if (size) this.file.refuse(HeaderField.sectionCount, `section ${tag} is missing.`);
      return this.file.slice(0, 0);
    }
    const { length } = entry.section.bytes;
    if (size !== undefined && length !== size) {
      this.file.refuse(entry.at + 16, `section ${tag} has ${length} bytes, and must have ${size}.`);
    }
    return entry.section;
  }

  /** In tag order. */
  contents(): Uint8Array[] {
    return Array.from(this.entries.values(), ({ section }) => section.bytes);
  }

  /** Refuses sections that were not taken, and a stored identity other than the one that the contents give. */
  finish(identity: bigint): void {
    for (const [tag, { at }] of this.entries) {
      if (!this.taken.has(tag)) this.file.refuse(at, `section ${tag} does not belong in this file.`);
    }
    if (this.file.u64(HeaderField.identity) !== identity) {
      this.file.refuse(HeaderField.identity, 'the identity does not match the contents.');
    }
  }
}
