/** 100000 as "100,000", whatever the machine's locale. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** "1 frame", "12 frames". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Gives `wanted`, or "wanted 2", "wanted 3"… if it is taken or was given before. Letter case is ignored. */
export function createNamer(taken: Iterable<string>): (wanted: string) => string {
  const used = new Set(Array.from(taken, (name) => name.toLowerCase()));
  const lastCopies = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    let copy = lastCopies.get(wanted) ?? 1;
    while (used.has(name.toLowerCase())) name = `${wanted} ${++copy}`;
    lastCopies.set(wanted, copy);
    used.add(name.toLowerCase());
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
