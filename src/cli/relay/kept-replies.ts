import { LRUCache } from "lru-cache";

/** The size of a reply that the provider may have stored. */
export interface Kept {
  /** With all that led to it. */
  tokens: number;
  output: number;
}

const MOST_IDS = 100_000;
/** Within a JSON string the quotes would be escaped, so nothing that a model says can match. */
const REASONING_ID = /"id": ?"(rs_[\w-]{1,200})"/g;

/** The class shares one account at the provider. This knows which stored ids are whose. */
export class KeptReplies {
  readonly #byOwner = new LRUCache<string, Kept>({ max: MOST_IDS });

  add(address: string, reply: { id: string; text: string }, size: Kept): void {
    const items = [...reply.text.matchAll(REASONING_ID)].map(([, id]) => id!);
    for (const id of [reply.id, ...items]) this.#byOwner.set(keyOf(address, id), size);
  }

  get(address: string, id: string): Kept | undefined {
    return this.#byOwner.get(keyOf(address, id));
  }
}

/** A new string: a slice would hold the whole reply in memory. */
const keyOf = (address: string, id: string) => JSON.stringify([address, id]);
