/** Reads white-space-separated words one at a time, counting lines that end in CR LF, LF or CR. */
export class Tokens {
  /** The line of the word last read. */
  line = 1;
  readonly #text: string;
  readonly #word = /\S+/g;
  #counted = 0;

  constructor(text: string) {
    this.#text = text;
  }

  next(): string | undefined {
    this.#word.lastIndex = this.#counted;
    const match = this.#word.exec(this.#text);
    if (!match) return undefined;
    for (let at = this.#counted; at < match.index; at++) {
      if (this.#text[at] === '\n' || (this.#text[at] === '\r' && this.#text[at + 1] !== '\n')) this.line++;
    }
    this.#counted = this.#word.lastIndex;
    return match[0];
  }

  /** Whether another word follows on the same line. */
  lineContinues(): boolean {
    const sameLine = /[^\S\r\n]*\S/y;
    sameLine.lastIndex = this.#counted;
    return sameLine.test(this.#text);
  }
}

/** A word from a user's file, cut short and made printable, for a message. */
export function quoted(word: string): string {
  return JSON.stringify(word.length > 24 ? `${word.slice(0, 24)}…` : word);
}
