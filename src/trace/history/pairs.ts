import type { Message, ToolCall, ToolResult } from "../conversation";

/** A tool call and its result; `callAt` and `resultAt` are places in the list of messages. */
export interface Pair {
  id: string;
  call?: ToolCall;
  callAt?: number;
  result?: ToolResult;
  resultAt?: number;
  /**
   * `unanswered`: a call with no result. `orphaned`: a result with no call, or a second result.
   * `late`: other talk stands between the two, which only the Responses API accepts.
   */
  broken?: "unanswered" | "orphaned" | "late";
}

/** Joins each result to the latest open call of its id, as an id may come again in a later turn. */
export function pairsOf(messages: Message[]): Pair[] {
  const pairs: Pair[] = [];
  const open = new Map<string, Pair>();
  /** Calls made before this place have been passed over by other talk. */
  let passed = 0;
  messages.forEach((message, at) => {
    for (const result of message.results) {
      const pair = open.get(result.id);
      open.delete(result.id);
      if (!pair) pairs.push({ id: result.id, result, resultAt: at, broken: "orphaned" });
      else {
        pair.result = result;
        pair.resultAt = at;
        pair.broken = pair.callAt! < passed ? "late" : undefined;
      }
    }
    const newTurn = messages[at - 1]?.role !== "assistant";
    if (message.role === "assistant" ? newTurn : message.text !== "") passed = at;
    for (const call of message.calls) {
      const pair: Pair = { id: call.id, call, callAt: at, broken: "unanswered" };
      open.set(call.id, pair);
      pairs.push(pair);
    }
  });
  return pairs;
}
