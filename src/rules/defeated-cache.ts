import type { Tool } from "../trace/conversation";
import { sharedStart } from "../trace/history/changes";
import { isSame } from "../trace/history/message-pool";
import type { ModelCall } from "../trace/history/model-calls";
import type { Evidence } from "./evidence/evidence";
import type { Finding } from "./finding";
import { findingAt } from "./wording";

const SHORTEST_LIFE_MS = 5 * 60_000;
/** OpenAI caches any prompt this long, and older models do not report the write. */
const AUTOMATIC_TOKENS = 1024;

interface Cause {
  what: string;
  /** One change may be meant, such as a new mode or a compaction; a run of them is not. */
  turns: number;
}

/** Gives a rule to call with each model call of one trace, in order. */
export function defeatedCache(): (call: ModelCall, evidence: Evidence) => Iterable<Finding> {
  const misses = new Map<ModelCall, number>();
  let latest: ModelCall | undefined;

  return function* (call, evidence) {
    if (!evidence.calls.reply(call.exchange)?.usage) return;
    let earlier = call.continues ?? latest;
    while (earlier && !earlier.exchange.ok) earlier = earlier.continues;
    latest = call;
    if (!earlier || !missed(call, earlier, evidence)) return;
    const cause = causeOf(call, earlier, evidence);
    if (!cause) return;
    const turns = (misses.get(earlier) ?? 0) + 1;
    misses.set(call, turns);
    if (turns !== cause.turns) return;
    const message = `Request ${call.exchange.request} misses what request ${earlier.exchange.request} cached, because ${cause.what}.`;
    yield findingAt(call.exchange, "cache-defeated", message);
  };
}

function missed(call: ModelCall, earlier: ModelCall, { calls }: Evidence): boolean {
  const { exchange } = earlier;
  const [was, now] = [calls.reply(exchange)?.usage, calls.reply(call.exchange)?.usage];
  if (!was || !now || earlier.model !== call.model) return false;
  if ((exchange.response?.index ?? Infinity) > call.exchange.index) return false;
  if (call.exchange.startedAt - exchange.startedAt >= SHORTEST_LIFE_MS) return false;
  const cached = was.cacheRead + was.cacheWrite;
  if (call.api === "messages" && call.continues) return now.cacheRead < cached;
  const automatic = call.api !== "messages" && was.input >= AUTOMATIC_TOKENS;
  return now.cacheRead === 0 && (cached > 0 || automatic);
}

function causeOf(call: ModelCall, earlier: ModelCall, { calls }: Evidence): Cause | undefined {
  if (!isSame(call.tools, earlier.tools)) {
    if (isSame(byName(call.tools), byName(earlier.tools))) {
      return { what: "its tools come in another order", turns: 1 };
    }
    return call.continues && { what: "its tools change on every turn", turns: 2 };
  }
  if (call.system !== earlier.system) {
    // Separate conversations may differ in an id by design, but hardly in the time of day.
    const stamp = call.continues ? /[\da-f-]*\d[\da-f-]*/g : /\d\d?:\d\d[\d:.]*|\d{13}/g;
    if (call.system.replace(stamp, "0") === earlier.system.replace(stamp, "0")) {
      return { what: "a time or number in its system prompt has changed", turns: 1 };
    }
    return call.continues && { what: "its system prompt changes on every turn", turns: 2 };
  }
  if (!call.continues) return;
  const before = calls.conversation(earlier).messages;
  if (sharedStart(before, calls.conversation(call).messages) > 0) return;
  return { what: "the start of its history changes on every turn", turns: 3 };
}

function byName(tools: Tool[]): Tool[] {
  return tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}
