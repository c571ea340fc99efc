import type { Counter } from "../../../trace/events";
import type { Exchange } from "../../../trace/exchanges";

/** One rate limit over the whole run. */
export interface Gauge {
  counter: Counter;
  /** How full it is from each of these moments on. */
  levels: { at: number; used: number }[];
  refusals: number[];
}

export function gaugesOf(exchanges: Exchange[]): Gauge[] {
  const gauges = new Map<string, Gauge & { changes: [at: number, by: number][] }>();
  for (const { counters, startedAt } of exchanges) {
    for (const counter of counters) {
      const { match, unit, limit, perMs, cost, refused } = counter;
      const key = [unit, limit, perMs, match].join();
      if (!gauges.has(key)) gauges.set(key, { counter, levels: [], refusals: [], changes: [] });
      const gauge = gauges.get(key)!;
      if (refused) gauge.refusals.push(startedAt);
      else gauge.changes.push([startedAt, cost], [startedAt + perMs, -cost]);
    }
  }
  return [...gauges.values()].map(({ changes, ...gauge }) => {
    let used = 0;
    changes.sort(([a, byA], [b, byB]) => a - b || byA - byB);
    return { ...gauge, levels: changes.map(([at, by]) => ({ at, used: (used += by) })) };
  });
}
