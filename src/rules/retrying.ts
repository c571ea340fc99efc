import type { Exchange } from "../trace/exchanges";
import { apiOfExchange } from "../trace/history/model-calls";
import type { Evidence } from "./evidence/evidence";
import type { Retry } from "./evidence/retries";
import type { Finding } from "./finding";
import { duration, findingAt } from "./wording";

/** A 404 from a service of the course's may be a poll for something that is not there yet. */
const HOPELESS = [400, 401, 402, 403, 405, 413, 415, 422];
/** Equal waits this long are polling, or a back-off that starts at its cap. */
const PATIENT_MS = 10_000;

export function* retryFaults(evidence: Evidence, retries: Retry[]): Iterable<Finding> {
  for (const retry of retries) {
    if (retry.bySdk) continue;
    const finding = hopeless(retry, evidence) ?? early(retry) ?? hasty(retry);
    if (finding) yield finding;
  }
}

function hopeless({ failed, again }: Retry, evidence: Evidence): Finding | undefined {
  const why = whyHopeless(failed);
  if (!why) return;
  // A fresh key, or a change made on the server in between, can mend the same request.
  if (headersOf(failed) !== headersOf(again)) return;
  const between = evidence.index.exchanges.slice(failed.request, again.request - 1);
  const mended = between.some(({ ok, method }) => ok && method !== "GET");
  if (mended && !apiOfExchange(again)) return;
  const message = `Request ${again.request} repeats request ${failed.request}, which got a ${failed.status}${why.note}.`;
  return findingAt(again, "hopeless-retry", message);
}

function whyHopeless(exchange: Exchange): { note: string } | undefined {
  const { status, fault, counters } = exchange;
  if (fault === "quota") return { note: " because the quota is used up" };
  if (counters.some(({ cost, limit }) => cost > limit)) {
    return { note: " because it is larger than the whole limit" };
  }
  if (HOPELESS.includes(status) || (status === 404 && apiOfExchange(exchange))) return { note: "" };
}

/** The headers, less those that only label a try. */
function headersOf({ headers }: Exchange): string {
  const label = /^x-stainless-|idempoten|request-id|attempt|retry/;
  return JSON.stringify(Object.entries(headers).filter(([name]) => !label.test(name)));
}

function early({ failed, again, waitedMs }: Retry): Finding | undefined {
  const askedMs = failed.ok ? undefined : failed.retryAfterMs;
  // Timers drop fractions of a millisecond.
  if (askedMs === undefined || waitedMs > askedMs - 1) return;
  const message = `Request ${again.request} left ${duration(waitedMs)} after request ${failed.request} got a ${failed.status}; retry-after asked for ${duration(askedMs)}.`;
  return findingAt(again, "early-retry", message);
}

function hasty(retry: Retry): Finding | undefined {
  const { failed, again, waitedMs, before } = retry;
  if (!needsBackOff(retry)) return;
  // Jitter can make one wait nothing, but not two in a row.
  if (waitedMs === 0 && before?.waitedMs === 0 && needsBackOff(before)) {
    const message = `Requests ${failed.request} and ${again.request} each retry with no wait at all, though the server is answering ${failed.status}.`;
    return findingAt(again, "no-back-off", message);
  }
  // Only the first three waits count: later ones may all stand at the cap.
  const first = before?.before;
  if (!first || first.before || waitedMs >= PATIENT_MS) return;
  if (![first, before].every((other) => needsBackOff(other) && other.waitedMs === waitedMs)) return;
  const message = `Requests ${first.again.request}, ${before.again.request} and ${again.request} each retry after the same ${duration(waitedMs)}: the wait does not grow.`;
  return findingAt(again, "no-back-off", message);
}

/** The server is in trouble, and has not said how long to wait. */
function needsBackOff({ failed, bySdk }: Retry): boolean {
  const busy = failed.status === 429 || failed.status >= 500;
  return busy && !bySdk && failed.retryAfterMs === undefined;
}
