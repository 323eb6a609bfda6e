import {
  FILE_KINDS,
  HEADER_SIZE,
  HeaderField,
  SkeletonTag,
  skeletonIdentity,
  TABLE_ENTRY_SIZE,
} from '@manikin/shared/runtime/clip/format';
import { hashBytes, hashChain } from '@manikin/shared/runtime/clip/hash';

/** A copy of a damaged `.skeleton` or `.clip` with its identity and checksum put right, so that only the damage shows. */
export function reseal(damaged: Uint8Array): Uint8Array {
  const bytes = damaged.slice();
  if (bytes.length < HEADER_SIZE) return bytes;
  const view = new DataView(bytes.buffer);
  const tableEnd = HEADER_SIZE + view.getUint32(HeaderField.sectionCount, true) * TABLE_ENTRY_SIZE;
  const sections = new Map<number, Uint8Array>();
  for (let at = HEADER_SIZE; at + TABLE_ENTRY_SIZE <= Math.min(tableEnd, bytes.length); at += TABLE_ENTRY_SIZE) {
    const start = view.getUint32(at + 8, true);
    sections.set(view.getUint32(at, true), bytes.subarray(start, start + view.getUint32(at + 16, true)));
  }
  const section = (tag: number): Uint8Array => sections.get(tag) ?? new Uint8Array();
  const identity =
    view.getUint16(HeaderField.kind, true) === FILE_KINDS.skeleton.code
      ? skeletonIdentity(section(SkeletonTag.parents).length / 2, section)
      : hashChain([...sections.values()]);
  view.setBigUint64(HeaderField.identity, identity, true);
  view.setBigUint64(HeaderField.checksum, hashBytes(bytes.subarray(HEADER_SIZE)), true);
  return bytes;
}
