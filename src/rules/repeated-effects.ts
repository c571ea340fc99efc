import type { ModelCall } from "../trace/history/model-calls";
import type { Deed } from "./evidence/deeds";
import type { Evidence } from "./evidence/evidence";
import type { Retry } from "./evidence/retries";
import { changesServer, harmOf, idempotencyKeyOf } from "./evidence/side-effects";
import type { Finding } from "./finding";
import { findingAt } from "./wording";

/** A request took effect, its answer was lost, and the retry took effect again. */
export function* repeatedRequests({ index }: Evidence, retries: Retry[]): Iterable<Finding> {
  const handled = new Set(index.effects.map(({ request }) => request));
  for (const retry of retries) {
    const { again } = retry;
    if (!handled.has(again.request) || again.status >= 400 || !changesServer(again)) continue;
    let earlier: Retry | undefined = retry;
    while (earlier && !handled.has(earlier.failed.request)) earlier = earlier.before;
    const first = earlier?.failed;
    // A handler that answered with an error has said that it did nothing.
    if (!first || (first.status >= 400 && first.fault !== "error-event")) continue;
    const key = idempotencyKeyOf(again);
    if (key && key === idempotencyKeyOf(first)) continue;
    const message = `Request ${again.request} repeats request ${first.request}, which had already taken effect, with ${key ? "a different" : "no"} idempotency key.`;
    yield findingAt(again, "repeated-effect", message);
  }
}

/** A model call failed, and the harness went back further than that call and ran a tool again. */
export function* repeatedTools(evidence: Evidence, deeds: Deed[]): Iterable<Finding> {
  const done = new Map<string, Deed>();
  for (const deed of deeds) {
    const { effect, ask } = deed;
    const asked = evidence.calls.reply(ask.by.exchange)!.message.calls;
    const harm = harmOf(effect, asked, evidence.index);
    if (!harm) continue;
    const first = done.get(harm);
    done.set(harm, deed);
    if (!first || evidence.userActedBetween(first.effect.index, effect.index)) continue;
    const failure = first.ask.followers.find(
      ({ exchange }) =>
        exchange.index > first.effect.index &&
        exchange.index < effect.index &&
        evidence.failed(exchange),
    );
    const again = ask === first.ask ? deed.alone && !deed.owed : restarts(deed, first, evidence);
    if (!failure || !again) continue;
    yield {
      rule: "repeated-effect",
      message: `After request ${failure.exchange.request} failed, the harness ran ${effect.name} a second time with the same input.`,
      request: effect.request ?? failure.exchange.request,
      source: effect.source,
    };
  }
}

/** Whether the model asked again only because the harness had thrown the first run away. */
function restarts({ ask }: Deed, first: Deed, { calls }: Evidence): boolean {
  const before = calls.conversation(first.ask.by).messages;
  const wentOn = (call: ModelCall) =>
    calls.reply(call.exchange)?.stop && calls.conversation(call).messages.length > before.length;
  if (first.ask.followers.some(wentOn)) return false;
  const now = calls.conversation(ask.by).messages;
  const began = ask.by.exchange.index > first.effect.index;
  return began && now.length === before.length && now[0] === before[0];
}
