import type { Trace } from "../../../trace/events";
import { ROW_LENGTH, rowEnd } from "./long-lines";

export interface Span {
  kind: "stdout" | "stderr" | "input";
  text: string;
}

export interface Line {
  spans: Span[];
  /** The index of the event that began the line. */
  event: number;
  /** Whether this is the rest of a line too long for one row. */
  continues: boolean;
}

// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\u001b\[[\d;?]*[A-Za-z]/g;

/** Turns what a program wrote and read into the lines that a terminal would show. */
export class Screen {
  #closed: Line[] = [];
  #open: Line | undefined;
  #width = 0;
  /** After a carriage return, the next text takes the line's place. */
  #returned = false;
  #read = 0;

  /** Reads on from where the last call stopped. */
  linesOf(events: Trace, length: number): Line[] {
    for (; this.#read < length; this.#read++) {
      const event = events[this.#read]!;
      if (event.type === "output") this.#write(event.stream, event.text);
      else if (event.type === "input") this.#write("input", `${event.text}\n`);
      else if (event.type === "signal") this.#write("input", "^C\n");
    }
    const open = this.#open;
    return this.#closed.concat(open ? { ...open, spans: [...open.spans] } : []);
  }

  #write(kind: Span["kind"], text: string): void {
    for (const piece of text.replace(TERMINAL_CODES, "").split(/([\r\n])/)) {
      if (piece === "\n") this.#close();
      else if (piece === "\r") this.#returned = true;
      else if (piece) this.#append(kind, piece);
    }
  }

  #append(kind: Span["kind"], text: string): void {
    if (this.#returned) this.#reset();
    for (let from = 0; from < text.length;) {
      const continues = this.#width >= ROW_LENGTH || from > 0;
      if (continues) this.#close();
      const { spans } = (this.#open ??= { spans: [], event: this.#read, continues });
      const part = text.slice(from, (from = rowEnd(text, from, ROW_LENGTH - this.#width)));
      const before = spans.at(-1)?.kind === kind ? spans.pop()!.text : "";
      spans.push({ kind, text: before + part });
      this.#width += part.length;
    }
  }

  #close(): void {
    this.#closed.push(this.#open ?? { spans: [], event: this.#read, continues: false });
    this.#reset();
  }

  #reset(): void {
    this.#open = undefined;
    this.#width = 0;
    this.#returned = false;
  }
}

export function textOf(lines: Line[]): string {
  const parts = lines.map(
    ({ spans, continues }, i) =>
      (continues || i === 0 ? "" : "\n") + spans.map((span) => span.text).join(""),
  );
  return parts.join("");
}
