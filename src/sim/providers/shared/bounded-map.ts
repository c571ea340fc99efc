/** For conversations that a server holds, in characters of JSON. */
export const STORE_BUDGET = 32 * 1024 * 1024;

/** A map that forgets its oldest entries once their weights add up to more than its budget. */
export class BoundedMap<Key, Value extends { weight: number }> {
  readonly #entries = new Map<Key, Value>();
  readonly #budget: number;
  #weight = 0;

  constructor(budget: number) {
    this.#budget = budget;
  }

  get(key: Key): Value | undefined {
    return this.#entries.get(key);
  }

  set(key: Key, value: Value): void {
    this.delete(key);
    if (this.#weight + value.weight > this.#budget) this.#makeRoom(value.weight);
    this.#entries.set(key, value);
    this.#weight += value.weight;
  }

  delete(key: Key): void {
    const value = this.#entries.get(key);
    if (!value) return;
    this.#weight -= value.weight;
    this.#entries.delete(key);
  }

  /** Frees a quarter at once: finding a Map's first key means passing every deleted one. */
  #makeRoom(needed: number): void {
    for (const key of this.#entries.keys()) {
      if (this.#weight + needed <= this.#budget * 0.75) return;
      this.delete(key);
    }
  }
}
