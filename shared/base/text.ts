/** 100000 as "100,000", whatever the machine's locale. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** "1 frame", "12 frames". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * Gives out names that differ from `taken` and from each other: the one wanted, or else "wanted 2", "wanted 3"…
 * Letter case tells names apart, as it does in glTF and in engines. Files are named by `createFileNamer`.
 */
export function createNamer(taken: Iterable<string> = [], separator = ' '): (wanted: string) => string {
  const used = new Set(taken);
  const lastCopies = new Map<string, number>();
  return (wanted) => {
    let [name, copy] = [wanted, lastCopies.get(wanted) ?? 1];
    while (used.has(name)) name = `${wanted}${separator}${++copy}`;
    used.add(name);
    lastCopies.set(wanted, copy);
    return name;
  };
}

export function uniqueName(wanted: string, taken: Iterable<string>): string {
  return createNamer(taken)(wanted);
}

/** "rightUpperArm" as "Right upper arm". */
export function sentenceCase(camelCase: string): string {
  const words = camelCase.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A word from a user's file, cut short and made printable, for a message. */
export function quoted(word: string): string {
  return JSON.stringify(word.length > 24 ? `${word.slice(0, 24)}…` : word);
}
