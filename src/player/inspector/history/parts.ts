import { estimateTokens } from "../../../sim/catalog/tokens";
import type { Message, Tool, Usage } from "../../../trace/conversation";
import type { Change } from "../../../trace/history/changes";
import { isSame } from "../../../trace/history/message-pool";
import type { ModelCall, ModelCalls } from "../../../trace/history/model-calls";
import { pairsOf, type Pair } from "../../../trace/history/pairs";

export type Fate = Change["kind"];

/** One block of the history view. */
export type Part =
  | { kind: "tools"; fate: Fate; tools: Tool[]; cached?: boolean }
  | { kind: "message"; fate: Fate; message: Message; was?: Message; at?: number; cached?: boolean }
  | { kind: "cache-end"; tokens: number }
  | { kind: "reply" };

export type NumberedPair = Pair & { number: number };

/** What one model call held, set against the call that it continues. */
export interface Prompt {
  parts: Part[];
  /** The pairs that each message has a half of, by its place. */
  pairs: Map<number | undefined, NumberedPair[]>;
  broken: number;
  /** How many messages met each fate. */
  fates: Record<Fate, number>;
  /** What became of the tools and the system prompt, where they are not as before. */
  shifts: string[];
  /** The part to scroll to: the one before what is broken, or else before what has changed. */
  highlight: number;
}

export function promptOf(call: ModelCall, calls: ModelCalls): Prompt {
  const changes = calls.changes(call);
  const parts = preambleOf(call);
  const shifts = parts.flatMap((part) =>
    call.continues && "fate" in part && part.fate !== "resent"
      ? `${part.kind === "tools" ? "tools" : "system prompt"} ${part.fate === "new" ? "added" : part.fate}`
      : [],
  );
  const fates = { new: 0, resent: 0, edited: 0, dropped: 0 };
  for (const change of changes) {
    const { kind: fate, ...rest } = change;
    parts.push({ kind: "message", fate, ...rest });
    fates[fate]++;
  }
  markCached(parts, calls.reply(call.exchange)?.usage, call.continues !== undefined);
  parts.push({ kind: "reply" });

  const pairs: Prompt["pairs"] = new Map();
  let broken = 0;
  pairsOf(calls.conversation(call).messages).forEach((found, i) => {
    const pair = { ...found, number: i + 1 };
    if (pair.broken === "late" && call.api === "responses") pair.broken = undefined;
    if (pair.broken) broken++;
    for (const at of new Set([pair.callAt, pair.resultAt])) {
      if (at !== undefined && !pairs.get(at)?.push(pair)) pairs.set(at, [pair]);
    }
  });

  const tests: ((part: Part) => boolean | undefined)[] = [
    (part) => part.kind === "message" && pairs.get(part.at)?.some((pair) => pair.broken),
    (part) => "fate" in part && part.fate !== "resent",
    (part) => part.kind === "reply",
  ];
  const news = tests.map((test) => parts.findIndex(test)).find((at) => at >= 0)!;
  const highlight = Math.max(0, news - (parts[news - 1]?.kind === "cache-end" ? 2 : 1));
  return { parts, pairs, broken, fates, shifts, highlight };
}

/** The tools and the system prompt, in the order in which a cache reads them. */
function preambleOf({ tools, system, continues: before }: ModelCall): Part[] {
  const parts: Part[] = [];
  const hadTools = before?.tools ?? [];
  if (tools.length + hadTools.length > 0) {
    const fate = fateOf(hadTools.length > 0, tools.length > 0, isSame(hadTools, tools));
    parts.push({ kind: "tools", fate, tools: tools.length > 0 ? tools : hadTools });
  }
  const hadSystem = before?.system ?? "";
  if (system || hadSystem) {
    const fate = fateOf(hadSystem !== "", system !== "", system === hadSystem);
    const saying = (text: string): Message => ({ role: "system", text, calls: [], results: [] });
    const was = fate === "edited" ? saying(hadSystem) : undefined;
    parts.push({ kind: "message", fate, message: saying(system || hadSystem), was });
  }
  return parts;
}

function fateOf(had: boolean, has: boolean, same: boolean): Fate {
  return same ? "resent" : !had ? "new" : has ? "edited" : "dropped";
}

const sizes = new WeakMap<object, number>();

function sizeOf(part: Part): number {
  if (!("fate" in part) || part.fate === "dropped") return 0;
  const content = part.kind === "tools" ? part.tools : part.message;
  if (!sizes.has(content)) {
    const said = Array.isArray(content) ? content : [content.text, content.calls, content.results];
    sizes.set(content, estimateTokens(JSON.stringify(said)));
  }
  return sizes.get(content)!;
}

/** An API says how many tokens it read from its cache, not which: the edge is placed by length. */
function markCached(parts: Part[], usage: Usage | undefined, continued: boolean): void {
  if (!usage?.cacheRead) return;
  const share = usage.cacheRead / (usage.cacheRead + usage.cacheWrite + usage.input);
  let left = share * parts.reduce((sum, part) => sum + sizeOf(part), 0);
  let edge = 0;
  for (const part of parts) {
    const size = sizeOf(part);
    const changed = continued && "fate" in part && part.fate !== "resent";
    if (edge > 0 && (changed || left < size / 2)) break;
    if ("fate" in part) part.cached = size > 0;
    left -= size;
    edge++;
  }
  parts.splice(edge, 0, { kind: "cache-end", tokens: usage.cacheRead });
}
