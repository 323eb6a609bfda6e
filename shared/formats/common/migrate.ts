/** A stored file's JSON before it is checked, so any field may be missing or of another type. */
export type Unchecked = Readonly<Record<string, unknown>>;

/** Turns the data of one version into that of the next. What it cannot understand it leaves for the check to name. */
export type Migration = (data: Unchecked) => Unchecked;

export function isRecord(value: unknown): value is Unchecked {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Applies a migration to each record of a list. Anything else comes back as it is. */
export function eachRecord(list: unknown, migration: Migration): unknown {
  return Array.isArray(list) ? list.map((item: unknown) => (isRecord(item) ? migration(item) : item)) : list;
}

/** A format's present version: its chain starts at version 1. */
export function latestVersion(chain: readonly Migration[]): number {
  return chain.length + 1;
}

/** Brings data up to the latest version, a step at a time. A version that the chain does not know is left alone. */
export function migrate(data: Unchecked, chain: readonly Migration[]): Unchecked {
  return chain.reduce(
    (current, step, index) => (current.version === index + 1 ? { ...step(current), version: index + 2 } : current),
    data,
  );
}
