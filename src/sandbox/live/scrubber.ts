import { type HeaderMap, PRACTICE_KEY } from "../../trace/events";
import { hideSplitKey } from "./split-key";

export const HIDDEN_KEY = "[key hidden]";

/** A shorter key, such as "ollama", may well be a word of a model's answer. */
const SHORTEST_UNMISTAKABLE = 8;
/** JSON in JSON in JSON puts this many before a character. */
const MOST_BACKSLASHES = 7;
const LONGEST_SPELLING = MOST_BACKSLASHES + "u0000".length;

/** One character as it is, escaped for JSON, or escaped for a URL or HTML. */
function spellings(character: string): string {
  const code = character.charCodeAt(0);
  const hex = code.toString(16);
  const slashes = `\\\\{1,${MOST_BACKSLASHES}}`;
  const escaped = '"\\/'.includes(character) ? `|${slashes}\\x${hex}` : "";
  return `(?:${slashes}u00${hex}${escaped}|%${hex}|&#${code};|&#x${hex};|\\x${hex})`;
}

/** Takes one key, which `parseKey` accepts, out of whatever a server sends back. */
export class Scrubber {
  readonly #key: string;
  readonly #pattern?: RegExp;

  constructor(key: string) {
    this.#key = key;
    // Header names come in lower case, so case is ignored.
    if (key && key !== PRACTICE_KEY)
      this.#pattern = new RegExp([...key].map(spellings).join(""), "gi");
  }

  text(text: string): string {
    return this.#pattern ? text.replace(this.#pattern, HIDDEN_KEY) : text;
  }

  /** Leaves out a header whose name holds the key. */
  headers(headers: Iterable<[string, string]>): HeaderMap {
    const safe = [...headers].filter(([name]) => this.text(name) === name);
    return Object.fromEntries(safe.map(([name, value]) => [name, this.text(value)]));
  }

  /** A response's body as text, a piece at a time. */
  body({ body, ok, headers }: Response): AsyncGenerator<string> {
    const scrubs = !!this.#pattern && (!ok || this.#key.length >= SHORTEST_UNMISTAKABLE);
    const pieces = this.#pieces(body, scrubs);
    const streams = headers.get("content-type")?.includes("event-stream");
    return scrubs && streams ? hideSplitKey(pieces, this.#key, HIDDEN_KEY) : pieces;
  }

  /** A key has no spaces, so only an unfinished word waits for the next chunk. */
  async *#pieces(body: Response["body"], scrubs: boolean): AsyncGenerator<string> {
    if (!body) return;
    const mostHeld = scrubs ? this.#key.length * LONGEST_SPELLING : 0;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let held = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const text = scrubs ? this.text(held + read.value) : read.value;
      let cut = text.length;
      while (text.length - cut < mostHeld && /[!-~]/.test(text.charAt(cut - 1))) cut--;
      held = text.slice(cut);
      if (cut > 0) yield text.slice(0, cut);
    }
    if (held) yield held;
  }
}
