import type { ToolCall } from "../../trace/conversation";
import type { Effect } from "../../trace/exchanges";
import type { ModelCall } from "../../trace/history/model-calls";
import { isFields, listOf } from "../../trace/requests/lenient";
import type { Evidence } from "./evidence";

/** A reply that asked for tools, from when it came until the model next answers after it. */
export interface Ask {
  by: ModelCall;
  /** Its whole calls that no traced tool has been run for. */
  owed: ToolCall[];
  /** The call in which the reply broke off. */
  cut?: ToolCall;
  /** The requests that carried the conversation on, failed ones too. */
  followers: ModelCall[];
}

/** An effect, and the reply that most likely led to it. */
export interface Deed {
  effect: Effect;
  ask: Ask;
  /** Where the effect is a traced tool with a call's name: whether a whole call accounts for it. */
  owed?: boolean;
  /** Whether no other reply was waiting for its tools at the time. */
  alone: boolean;
}

/** Replies that nothing follows, as at the end of a turn budget, stay open; old ones are let go. */
const MOST_OPEN = 256;

export function deedsIn(evidence: Evidence): Deed[] {
  const { index, calls } = evidence;
  if (index.effects.length === 0) return [];
  const asks = new Map<ModelCall, Ask>();
  let open: Ask[] = [];
  const deeds: Deed[] = [];

  const steps = index.effects.map((effect): [number, () => void] => [
    effect.index,
    () => {
      const deed = attribute(effect, open);
      if (deed) deeds.push(deed);
    },
  ]);
  for (const call of calls) {
    let earlier = call.continues;
    while (earlier && !asks.has(earlier) && evidence.failed(earlier.exchange)) {
      earlier = earlier.continues;
    }
    const followed = earlier && asks.get(earlier);
    followed?.followers.push(call);
    const ask = askOf(call, evidence);
    if (ask) asks.set(call, ask);
    if (!call.exchange.ok) continue;
    const answered = () => {
      open = open.filter((other) => other !== followed).slice(-MOST_OPEN);
      if (ask) open.push(ask);
    };
    steps.push([call.exchange.response!.index, answered]);
  }
  for (const [, step] of steps.sort(([a], [b]) => a - b)) step();
  return deeds;
}

function attribute(effect: Effect, open: Ask[]): Deed | undefined {
  const alone = open.length === 1;
  if (effect.kind === "tool") {
    const named = (call?: ToolCall) => call?.name === effect.name;
    const owing = open.findLast(({ owed }) => owed.some(named));
    owing?.owed.splice(owing.owed.findIndex(named), 1);
    const ask = owing ?? open.findLast(({ cut }) => named(cut));
    if (ask) return { effect, ask, owed: Boolean(owing), alone };
  }
  const ask = open.at(-1);
  return ask && { effect, ask, alone };
}

function askOf(call: ModelCall, { calls }: Evidence): Ask | undefined {
  const reply = calls.reply(call.exchange);
  const last = reply?.message.calls.at(-1);
  if (!reply || !last) return undefined;
  const outOfRoom = reply.stop === "max_tokens" || reply.stop === "model_context_window_exceeded";
  const cut = outOfRoom || (!reply.stop && isUnfinished(last, call)) ? last : undefined;
  const owed = reply.message.calls.filter((other) => other !== cut);
  return { by: call, owed, cut, followers: [] };
}

/** A stream may also break just after a call's last byte; running that call is no fault. */
function isUnfinished({ name, input }: ToolCall, { tools }: ModelCall): boolean {
  if (!isFields(input)) return true;
  const required = listOf(tools.find((tool) => tool.name === name)?.schema.required);
  return required.length > 0 && Object.keys(input).length === 0;
}
