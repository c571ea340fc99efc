import type { Surroundings } from "../../wire";
import { BoundedMap } from "./bounded-map";

const MOST_PREFIXES = 100_000;

/** Remembers prompt prefixes, by a number that stands for the model and the prefix's text. */
export class PromptCache {
  readonly #prefixes = new BoundedMap<number, { ttlMs: number; usedAt: number; weight: 1 }>(
    MOST_PREFIXES,
  );
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  /** Whether the prefix is cached. A hit starts its lifetime anew. */
  read(key: number): boolean {
    const entry = this.#prefixes.get(key);
    if (!entry) return false;
    const now = this.#surroundings.now();
    if (now - entry.usedAt > entry.ttlMs) return false;
    entry.usedAt = now;
    return true;
  }

  write(key: number, ttlMs: number): void {
    this.#prefixes.set(key, { ttlMs, usedAt: this.#surroundings.now(), weight: 1 });
  }
}
