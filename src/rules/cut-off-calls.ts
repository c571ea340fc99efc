import type { Deed } from "./evidence/deeds";
import type { Evidence } from "./evidence/evidence";
import { changesServer, namesFile } from "./evidence/side-effects";
import type { Finding } from "./finding";

export function* cutOffCalls(evidence: Evidence, deeds: Deed[]): Iterable<Finding> {
  const reported = new Set<unknown>();
  for (const deed of deeds) {
    const { cut, by } = deed.ask;
    if (!cut || reported.has(cut) || !ranCutCall(deed, evidence)) continue;
    reported.add(cut);
    const { request, source } = by.exchange;
    const stop = evidence.calls.reply(by.exchange)?.stop;
    const how = stop ? `was cut off by ${stop}` : "broke off";
    yield {
      rule: "cut-off-call",
      message: `The reply to request ${request} ${how} inside a call to ${cut.name}, and the harness ran that call.`,
      request,
      source: deed.effect.source ?? source,
    };
  }
}

function ranCutCall({ effect, ask, owed, alone }: Deed, { index, calls }: Evidence): boolean {
  if (owed !== undefined) return !owed;
  // With no name to go by, nothing else may explain the effect, and a result must have gone back.
  if (!alone || calls.reply(ask.by.exchange)?.message.calls.length !== 1) return false;
  const answered = ask.followers.some((follower) =>
    calls
      .conversation(follower)
      .messages.at(-1)
      ?.results.some(({ id, isError }) => id === ask.cut?.id && !isError),
  );
  if (!answered) return false;
  if (effect.kind === "file") return namesFile(ask.cut!, effect);
  const exchange = index.exchange(effect.request ?? 0);
  return effect.kind === "route" && exchange !== undefined && changesServer(exchange);
}
