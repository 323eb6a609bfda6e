import { LIMITS, MEBIBYTE } from '../../base/limits.ts';
import { formatCount } from '../../base/text.ts';
import { ensure } from './fault.ts';

/** An empty record takes 3 bytes of a file but some 60 of memory, so the file's size alone does not bound parsing. */
const MAX_CONTAINERS = 5_000_000;

/** Refuses a project's text that is too large to parse. */
export function checkSize(bytes: Uint8Array): void {
  ensure(bytes.length <= LIMITS.fileBytes, [], `the file is past the limit of ${LIMITS.fileBytes / MEBIBYTE} MiB.`);
  let containers = 0;
  for (const opening of new TextEncoder().encode('[{')) {
    let at = bytes.indexOf(opening);
    for (; at >= 0 && containers <= MAX_CONTAINERS; containers++) at = bytes.indexOf(opening, at + 1);
  }
  ensure(
    containers <= MAX_CONTAINERS,
    [],
    `the file is past the limit of ${formatCount(MAX_CONTAINERS)} lists and records.`,
  );
}
