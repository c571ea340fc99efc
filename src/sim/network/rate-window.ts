import type { Counter } from "../../trace/events";
import type { LimitState } from "../wire";

/** A sliding window over what was let through. */
export class RateWindow {
  #entries: { at: number; cost: number }[] = [];
  #used = 0;

  constructor(readonly rule: Pick<Counter, "match" | "unit" | "limit" | "perMs">) {}

  /** How long until `cost` fits: 0 for now, undefined for never. */
  waitFor(cost: number, now: number): number | undefined {
    const { limit, perMs } = this.rule;
    while (this.#entries[0] && this.#entries[0].at + perMs <= now) {
      this.#used -= this.#entries.shift()!.cost;
    }
    let excess = this.#used + cost - limit;
    if (excess <= 0) return 0;
    const freeing = this.#entries.find((entry) => (excess -= entry.cost) <= 0);
    return freeing && freeing.at + perMs - now;
  }

  /** Counts the request, unless it was refused. */
  settle(cost: number, now: number, refused: boolean): LimitState {
    if (!refused) {
      this.#entries.push({ at: now, cost });
      this.#used += cost;
    }
    const last = this.#entries.at(-1);
    const resetMs = last ? last.at + this.rule.perMs - now : 0;
    return { ...this.rule, used: this.#used, cost, refused, resetMs };
  }
}
