import { fileError, type InputError } from './errors.ts';

/** Reads white-space-separated words one at a time, counting lines that end in CR LF, LF or CR. */
export class Tokens {
  /** The line of the word last read. */
  line = 1;
  readonly #text: string;
  readonly #fileName: string;
  readonly #word = /\S+/g;
  #counted = 0;

  constructor(text: string, fileName: string) {
    this.#text = text;
    this.#fileName = fileName;
  }

  error(cause: string, line = this.line): InputError {
    return fileError(this.#fileName, `line ${line}`, cause);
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
