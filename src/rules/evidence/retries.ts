import type { Exchange } from "../../trace/exchanges";
import type { Evidence } from "./evidence";

/** A request that repeats one that failed. */
export interface Retry {
  failed: Exchange;
  again: Exchange;
  /** From the failure to the repeat. */
  waitedMs: number;
  /** An official SDK's own retry, which is not the harness's doing. */
  bySdk: boolean;
  /** Where `failed` was itself a retry. */
  before?: Retry;
}

export function retriesIn(evidence: Evidence): Retry[] {
  const { exchanges } = evidence.index;
  const troubled = (group: Exchange[]) =>
    group.length > 1 && group.some((exchange) => evidence.failed(exchange));
  if (!troubled(exchanges)) return [];
  // Lengths come first, so that few bodies need unpacking.
  return groupBy(exchanges, ({ method, url, bodyLength }) => `${method} ${url} ${bodyLength}`)
    .filter(troubled)
    .flatMap((group) => groupBy(group, ({ body }) => body))
    .flatMap((twins) => retriesAmong(twins, evidence))
    .sort((a, b) => a.again.request - b.again.request);
}

function retriesAmong(twins: Exchange[], evidence: Evidence): Retry[] {
  const retries: Retry[] = [];
  for (const [at, again] of twins.entries()) {
    const failed = twins[at - 1];
    if (!failed) continue;
    const failure = failed.ok ? failed.end : (failed.response ?? failed.end);
    const settled = (failure?.index ?? Infinity) < again.index;
    // Where equal requests run side by side, a trace cannot tell a retry from another caller.
    if (!settled && !gaveUpOn(failed, again)) return [];
    if (!evidence.failed(failed) || evidence.userActedBetween(failed.index, again.index)) continue;
    const last = retries.at(-1);
    retries.push({
      failed,
      again,
      waitedMs: again.startedAt - (failed.response ?? failure ?? { at: failed.startedAt }).at,
      bySdk: Number(again.headers["x-stainless-retry-count"]) > 0,
      before: last?.again === failed ? last : undefined,
    });
  }
  return retries;
}

/** A harness may leave a call open and try again, as when it races the call against a timer. */
function gaveUpOn({ fault, startedAt, response, chunks }: Exchange, again: Exchange): boolean {
  if (fault === "error-event") return (chunks[0]?.index ?? Infinity) < again.index;
  const hangs = fault === "hang" || fault === "lost" || fault === "stall";
  return hangs && again.startedAt > (response?.at ?? startedAt);
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
