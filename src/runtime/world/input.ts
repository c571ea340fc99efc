/** One reader of standard input, such as a readline interface. */
export interface InputReader {
  /** `asking` holds up the clock; `listening` gets a line only when nothing else is left to do. */
  wants(): "asking" | "listening" | undefined;
  line(text: string): void;
  end(): void;
  /** Says whether this reader dealt with Ctrl-C. */
  interrupt(): boolean;
}

/** Standard input: lines wait here until the program asks for one. */
export class Input {
  readonly readers = new Set<InputReader>();
  /** No more lines will come after the queued ones. */
  ended = false;
  /** The program asked for a line that it will never get, and so ends cleanly. */
  abandoned = false;
  #lines: string[] = [];
  #next = 0;

  queue(lines: string[]): void {
    this.#lines = this.#lines.concat(lines.flatMap((line) => String(line).split(/\r?\n/)));
  }

  take(): string | undefined {
    return this.#next < this.#lines.length ? this.#lines[this.#next++] : undefined;
  }

  readerThatIs(state: "asking" | "listening"): InputReader | undefined {
    for (const reader of this.readers) if (reader.wants() === state) return reader;
  }
}
