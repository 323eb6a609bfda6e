/** 100000 as "100,000", whatever the machine's locale. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** "1 frame", "12 frames". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `wanted`, or "wanted 2", "wanted 3"… if taken. Letter case is ignored, as many file systems ignore it. */
export function uniqueName(wanted: string, taken: Iterable<string>): string {
  const used = new Set(Array.from(taken, (name) => name.toLowerCase()));
  let name = wanted;
  for (let copy = 2; used.has(name.toLowerCase()); copy++) name = `${wanted} ${copy}`;
  return name;
}

/** "rightUpperArm" as "Right upper arm". */
export function sentenceCase(camelCase: string): string {
  const words = camelCase.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
