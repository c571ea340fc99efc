import type { Message } from "../conversation";
import { sharedStart } from "./changes";
import type { MessagePool } from "./message-pool";

/** Just under 2^45, so that the products below stay exact in a double. */
const MODULUS = 35_184_372_088_777;

/**
 * Finds which earlier call a call continues, however conversations interleave. It keeps a few
 * numbers for each call, never its messages.
 */
export class Lineage<Call> {
  readonly #pool: MessagePool;
  /** By the hash of a call's messages, and of those with its reply added. */
  readonly #asked = new Map<number, Call[]>();
  readonly #answered = new Map<number, Call[]>();
  readonly #byReply = new Map<Message, Call[]>();
  readonly #hashes = new Map<Call, number>();
  readonly #latest = { messages: [] as Message[], hashes: [] as number[] };

  constructor(pool: MessagePool) {
    this.#pool = pool;
  }

  /**
   * Notes a call, and gives the call that reached furthest into its messages. `akin` tells whether
   * an earlier call has the same system prompt and tools.
   */
  add(call: Call, messages: Message[], akin: (earlier: Call) => boolean): Call | undefined {
    const hashes = this.#hashStarts(messages);
    const hash = hashes.at(-1) ?? 0;
    const best = (calls?: Call[]) => calls && (calls.findLast(akin) ?? calls.at(-1));
    let found: Call | undefined;
    for (let at = messages.length - 1; at >= 0 && !found; at--) {
      found =
        this.#asked.get(hashes[at]!)?.findLast(akin) ??
        best(this.#answered.get(hashes[at]!)) ??
        best(this.#byReply.get(messages[at]!));
    }
    this.#hashes.set(call, hash);
    file(this.#asked, hash, call);
    return found;
  }

  addReply(call: Call, reply: Message): void {
    // Many harnesses send a reply back without its reasoning.
    const { thinking, ...bare } = reply;
    for (const form of thinking === undefined ? [reply] : [reply, bare]) {
      const message = this.#pool.shareOne(form);
      file(this.#answered, this.#extend(this.#hashes.get(call) ?? 0, message), call);
      file(this.#byReply, message, call);
    }
  }

  /** A hash of the messages up to each place. */
  #hashStarts(messages: Message[]): number[] {
    const { hashes } = this.#latest;
    hashes.length = sharedStart(this.#latest.messages, messages);
    for (const message of messages.slice(hashes.length)) {
      hashes.push(this.#extend(hashes.at(-1) ?? 0, message));
    }
    this.#latest.messages = messages;
    return hashes;
  }

  #extend(hash: number, message: Message): number {
    const number = this.#pool.numberOf(message);
    return (((hash * 251) % MODULUS) * 241 + (Math.imul(number, 0x9e3779b1) >>> 0)) % MODULUS;
  }
}

/** Only the latest calls under a key are kept, so that a look-up takes constant time. */
function file<Key, Call>(map: Map<Key, Call[]>, key: Key, call: Call): void {
  map.set(key, [...(map.get(key)?.slice(-15) ?? []), call]);
}
