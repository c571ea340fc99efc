import type { Message } from "../conversation";

/**
 * Keeps one object for each distinct message. A history that is resent on every turn is then held
 * once, and messages compare with `===`.
 */
export class MessagePool {
  readonly #byContent = new Map<string, Message>();
  readonly #numbers = new Map<Message, number>();
  /** What last followed each message: nearly always right, and cheaper than a look-up by content. */
  readonly #next = new Map<Message | undefined, Message>();

  share(messages: Message[]): Message[] {
    let previous: Message | undefined;
    return messages.map((message) => {
      let shared = this.#next.get(previous);
      if (!shared || !isSame(shared, message)) {
        shared = this.shareOne(message);
        this.#next.set(previous, shared);
      }
      return (previous = shared);
    });
  }

  shareOne(message: Message): Message {
    const { role, text, calls, results, thinking, attachments } = message;
    const key = JSON.stringify([role, text, calls, results, thinking, attachments]);
    const known = this.#byContent.get(key);
    if (known) return known;
    this.#byContent.set(key, message);
    this.#numbers.set(message, this.#numbers.size + 1);
    return message;
  }

  /** Shared messages are numbered from 1. */
  numberOf(message: Message): number {
    return this.#numbers.get(message) ?? 0;
  }
}

/** Equality of JSON values, whatever the order of their keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    return a.every((item, i) => isSame(item, b[i]));
  }
  const keys = Object.keys(a) as (keyof typeof a)[];
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
}
