import { PRACTICE_KEY, type HeaderMap } from "../../trace/events";

const MASK = "••••••••";
const KEY_HEADERS = ["x-api-key", "api-key", "authorization"];
/** Shorter ones are hidden in their header alone: elsewhere they could be any word. */
const SHORTEST_SOUGHT = 8;
/** No server takes a longer header, and a pattern has a limit of its own. */
const LONGEST_SOUGHT = 8192;
const VENDOR_KEY = String.raw`\bsk-[\w-]{20,}`;

/** The key in a header, less its scheme. An unset variable's `undefined` is a bug to show. */
function keyIn(name: string, value: string): string | undefined {
  if (!KEY_HEADERS.includes(name)) return undefined;
  const key = value.replace(/^(Bearer|Basic)\b\s*/i, "");
  return /^(undefined|null|)$/.test(key) ? undefined : key;
}

/** The keys that a run has sent, to be hidden wherever else they turn up. */
export class Secrets {
  readonly #sought = new Set([VENDOR_KEY, PRACTICE_KEY]);
  #pattern: RegExp | undefined;

  learn(headers: HeaderMap): void {
    for (const name of KEY_HEADERS) {
      const key = keyIn(name, headers[name] ?? "");
      if (!key || key.length < SHORTEST_SOUGHT || key.length > LONGEST_SOUGHT) continue;
      const known = this.#sought.size;
      for (const form of [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)]) {
        this.#sought.add(form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
      }
      if (this.#sought.size > known) this.#pattern = undefined;
    }
  }

  /** The stretches of a text before, between and after its keys. */
  around(text: string): string[] {
    this.#pattern ??= new RegExp([...this.#sought].sort((a, b) => b.length - a.length).join("|"));
    return text.split(this.#pattern);
  }

  aroundHeader(name: string, value: string): string[] {
    const key = keyIn(name, value);
    return key ? [value.slice(0, -key.length), ""] : this.around(value);
  }

  mask(text: string): string {
    return this.around(text).join(MASK);
  }

  maskHeader(name: string, value: string): string {
    return this.aroundHeader(name, value).join(MASK);
  }
}
