/** Rough sizes in V8, in bytes. */
const OBJECT_BYTES = 32;
const FIELD_BYTES = 8;
const TYPED_ARRAY_BYTES = 160;

function idOf(item: unknown): unknown {
  return typeof item === 'object' && item !== null ? Reflect.get(item, 'id') : undefined;
}

function listBytes(before: readonly unknown[], after: readonly unknown[]): number {
  const changed = [...before.keys()].filter((at) => typeof before[at] === 'object' && before[at] !== after[at]);
  // An item that only moved is still shared, and one with an id is compared with its own later version.
  const hasMoves = changed.length > 1 || before.length !== after.length;
  const later = new Map(hasMoves ? after.map((item) => [idOf(item) ?? item, item]) : []);
  const laterOf = (at: number): unknown => later.get(idOf(before[at]) ?? before[at]) ?? after[at];
  return changed.reduce((sum, at) => sum + bytesHeldOnlyBy(before[at], laterOf(at)), before.length * FIELD_BYTES);
}

/** Roughly the memory that one version of immutable plain data holds and the next does not. It visits only what differs. */
export function bytesHeldOnlyBy(before: unknown, after: unknown): number {
  if (before === after || typeof before !== 'object' || before === null) return 0;
  if (ArrayBuffer.isView(before)) return TYPED_ARRAY_BYTES + before.byteLength;
  if (Array.isArray(before)) return OBJECT_BYTES + listBytes(before, Array.isArray(after) ? after : []);
  let bytes = OBJECT_BYTES;
  for (const [key, value] of Object.entries(before)) {
    // A sequence only points at its rig, which the project's list of rigs holds.
    bytes += FIELD_BYTES + (key === 'rig' ? 0 : bytesHeldOnlyBy(value, Reflect.get(Object(after), key)));
  }
  return bytes;
}
