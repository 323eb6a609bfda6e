import {
  alignSection,
  FILE_KINDS,
  type FileKind,
  HEADER_SIZE,
  HeaderField,
  MAGIC,
  TABLE_ENTRY_SIZE,
} from '../runtime/clip/format.ts';
import { bytesOf, hashBytes, hashChain } from '../runtime/clip/hash.ts';
import { checkFileSize } from './refusal.ts';

/** Contents by tag. Empty ones are left out of the file. */
export type Sections = Record<number, ArrayBufferView>;

/** A whole file. Its identity, unless given, is the chained hash of its sections. */
export function writeContainer(kind: FileKind, sections: Sections, identity?: bigint): Uint8Array {
  // Integer keys are listed in ascending order, as tags must be.
  const present = Object.entries(sections).filter(([, content]) => content.byteLength > 0);
  const contents = present.map(([, content]) => bytesOf(content));
  let size = HEADER_SIZE + present.length * TABLE_ENTRY_SIZE;
  const starts = contents.map((content) => {
    const start = alignSection(size);
    size = start + content.length;
    return start;
  });
  checkFileSize(size, `the ${kind}`);

  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  for (const [index, [tag]] of present.entries()) {
    const at = HEADER_SIZE + index * TABLE_ENTRY_SIZE;
    view.setUint32(at, Number(tag), true);
    view.setUint32(at + 8, starts[index], true);
    view.setUint32(at + 16, contents[index].length, true);
    bytes.set(contents[index], starts[index]);
  }
  bytes.set(MAGIC);
  view.setUint16(HeaderField.kind, FILE_KINDS[kind].code, true);
  view.setUint16(HeaderField.version, FILE_KINDS[kind].version, true);
  view.setUint32(HeaderField.headerSize, HEADER_SIZE, true);
  view.setUint32(HeaderField.sectionCount, present.length, true);
  view.setUint32(HeaderField.fileSize, size, true);
  view.setBigUint64(HeaderField.checksum, hashBytes(bytes.subarray(HEADER_SIZE)), true);
  view.setBigUint64(HeaderField.identity, identity ?? hashChain(contents), true);
  return bytes;
}
