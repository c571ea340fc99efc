import { endpointOf } from "../../runtime/live/link";
import type { RunResult } from "../../runtime/program";
import type { Trace } from "../../trace/events";
import { TraceIndex } from "../../trace/exchanges";
import { apiOf } from "../../trace/requests/read-request";
import type { Broker } from "./broker";
import type { Budget, Caps, Spending } from "./budget";

export const figure = (amount: number) => amount.toLocaleString("en-US");
const count = (amount: number, noun: string) =>
  `${figure(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export function capMessage(cap: keyof Caps, { caps, tokensLeft }: Budget, wanted: number): string {
  const start = `Stopped at the live cap of ${count(caps[cap], cap.slice(0, -1))}.`;
  if (cap === "requests") return `${start} Look for a loop that never gives up.`;
  return `${start} The next request could take ${figure(wanted)}, its input and its maximum output together, and ${figure(tokensLeft)} were left.`;
}

export function spendingText({ requests, tokens, reserved }: Spending, caps: Caps): string {
  const used = `${figure(requests)} of ${count(caps.requests, "request")} and ${figure(tokens + reserved)} of ${count(caps.tokens, "token")}`;
  return reserved > 0 ? `${used} (${figure(reserved)} reserved, with no usage reported)` : used;
}

/** Says what in a live run was not the real model's doing. */
export function liveNotes(
  { trace, unplayedScript }: Pick<RunResult, "unplayedScript"> & { trace: Trace },
  { plan, lastFailure }: Broker,
): string[] {
  const endpoints = new Map(plan.endpoints);
  const calls = new TraceIndex(trace).exchanges.filter(({ url }) => apiOf(url));
  const elsewhere = calls.filter((call) => !endpoints.has(endpointOf(call)));
  const hosts = [...new Set(elsewhere.map(({ url }) => new URL(url).host))].join(" and ");
  const meddled = calls.filter(
    (call) =>
      endpoints.has(endpointOf(call)) &&
      (call.fault || call.counters.some(({ refused }) => refused)),
  );
  const madeUp = calls.filter((call) => endpoints.has(endpointOf(call)) && call.ok && !call.live);
  return [
    lastFailure && `The connection to the provider failed: ${lastFailure}`,
    elsewhere.length > 0 &&
      `${count(elsewhere.length, "model call")} to ${hosts} stayed simulated, since live mode is not set up for that provider.`,
    madeUp.length > 0 &&
      `${count(madeUp.length, "model call")} stayed simulated, for a model that only this course has.`,
    meddled.length > 0 &&
      `${count(meddled.length, "model call")} met a fault or a rate limit from the setup, not from the provider.`,
    unplayedScript && "The real model answered in place of the replies that the setup scripts.",
  ].filter((note) => typeof note === "string");
}
