import type { Exchange, Wait } from "../trace/exchanges";
import type { Evidence } from "./evidence/evidence";
import type { Finding } from "./finding";
import { findingAt } from "./wording";

/** An interval that has ticked this long without ending the wait is no watchdog. */
const LONGEST_WATCH_MS = 30 * 60_000;

export function* hungCalls(evidence: Evidence): Iterable<Finding> {
  const { exchanges, waits } = evidence.index;
  const endedAt = evidence.trace.at(-1)?.at ?? 0;
  for (const exchange of exchanges) {
    const { fault, request } = exchange;
    if (exchange.end || (fault !== "hang" && fault !== "lost" && fault !== "stall")) continue;
    if (evidence.userActedBetween(exchange.index, Infinity)) continue;
    if (waits.some((wait) => mayGuard(wait, exchange, endedAt))) continue;
    const what = exchange.response ? "stalled in mid-reply" : "never got an answer";
    const message = `Request ${request} ${what}, and no timeout was set to end the wait.`;
    yield findingAt(exchange, "no-timeout", message);
  }
}

/** Whether a timer was running when the call fell silent, and was not called off. */
function mayGuard(wait: Wait, exchange: Exchange, endedAt: number): boolean {
  const last = exchange.chunks.at(-1) ?? exchange.response;
  const silentSince = last?.at ?? exchange.startedAt;
  if (wait.kind === "interval" && wait.end?.how !== "cleared") {
    return endedAt - silentSince < LONGEST_WATCH_MS;
  }
  if (wait.at > silentSince) return false;
  if (!wait.end) return true;
  if (wait.end.index < (last ?? exchange).index) return false;
  // Whoever clears a timer after a silence has stopped waiting, as a caller's own signal does.
  return wait.end.how === "fired" || wait.end.at > silentSince;
}
