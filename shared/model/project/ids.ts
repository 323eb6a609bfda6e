// Ids are counted ("s1", "s2"…), so that edits are pure and the same input gives the same file. None is given out twice.

const PREFIXES = { sequence: 's', transition: 't', pose: 'p', layer: 'l' } as const;

export type IdKind = keyof typeof PREFIXES;

/** The number in the last id given out, of each kind. */
export type LastIds = Readonly<Record<IdKind, number>>;

export const NO_IDS: LastIds = { sequence: 0, transition: 0, pose: 0, layer: 0 };

const ID_KINDS = Object.keys(PREFIXES) as IdKind[];

/** Keeps counting exact. An id with a longer number, typed into a file, is taken as a word. */
export const MAX_ID_NUMBER = 999_999_999_999;

/** Counts on past ids that were not given out here, such as those typed into a file. */
export function countPast(lastIds: LastIds, kind: IdKind, ids: readonly string[]): LastIds {
  const numbers = ids.map((id) => Number(id.slice(1))).filter((each) => Number.isInteger(each) && each < MAX_ID_NUMBER);
  const last = numbers.reduce((max, each) => Math.max(max, each), lastIds[kind]);
  return last === lastIds[kind] ? lastIds : { ...lastIds, [kind]: last };
}

/** New ids, and the counts to store with whatever takes them. */
export function issueIds(
  lastIds: LastIds,
  kind: IdKind,
  existing: readonly { readonly id: string }[],
  count = 1,
): { ids: string[]; lastIds: LastIds } {
  const last = countPast(
    lastIds,
    kind,
    existing.map(({ id }) => id),
  )[kind];
  const ids = Array.from({ length: count }, (_, at) => `${PREFIXES[kind]}${last + 1 + at}`);
  return { ids, lastIds: { ...lastIds, [kind]: last + count } };
}

/** The higher count of each kind. It is `first` itself where that is behind in none. */
export function laterIds(first: LastIds, second: LastIds): LastIds {
  const behind = ID_KINDS.filter((kind) => second[kind] > first[kind]);
  return behind.length === 0 ? first : { ...first, ...Object.fromEntries(behind.map((kind) => [kind, second[kind]])) };
}
