import type { Conversation, Message } from "../../../trace/conversation";

/** Enough for an agent and its sub-agents to take turns. */
const MOST_THREADS = 16;

/**
 * Keeps every conversation in memory that grows with the transcripts, not with their square: a
 * conversation that continues an earlier one is a longer view of the same thread of messages.
 */
export class CallLog {
  readonly calls: Conversation[] = [];
  #threads: Message[][] = [];

  add({ system, messages, tools }: Conversation): void {
    const thread = this.#threadOf(messages);
    const { length } = messages;
    const before = this.calls.at(-1);
    this.calls.push({
      system: before?.system === system ? before.system : system,
      get messages() {
        return thread.slice(0, length);
      },
      tools: before && isSame(before.tools, tools) ? before.tools : tools,
    });
  }

  #threadOf(messages: Message[]): Message[] {
    let closest: Message[] = [];
    let shared = 0;
    for (const thread of this.#threads) {
      let same = 0;
      while (same < thread.length && isSame(thread[same], messages[same])) same++;
      if (same > shared) [closest, shared] = [thread, same];
    }
    const thread = shared === closest.length ? closest : closest.slice(0, shared);
    for (let i = shared; i < messages.length; i++) thread.push(messages[i]!);
    const others = this.#threads.filter((other) => other !== thread);
    this.#threads = [thread, ...others].slice(0, MOST_THREADS);
    return thread;
  }
}

function isSame(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  if (Array.isArray(one) !== Array.isArray(other)) return false;
  const keys = Object.keys(one) as (keyof object)[];
  return (
    keys.length === Object.keys(other).length && keys.every((key) => isSame(one[key], other[key]))
  );
}
