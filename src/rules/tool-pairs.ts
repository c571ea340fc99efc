import type { ModelCall } from "../trace/history/model-calls";
import { pairsOf } from "../trace/history/pairs";
import type { Evidence } from "./evidence/evidence";
import type { Finding } from "./finding";
import { findingAt } from "./wording";

/** Every API refuses a broken pair, so only a refused request can hold one. */
export function* brokenPairs(call: ModelCall, { calls }: Evidence): Iterable<Finding> {
  const { exchange, api } = call;
  if (exchange.status !== 400) return;
  const pairs = pairsOf(calls.conversation(call).messages);
  const open = pairs.find(
    ({ broken }) => broken === "unanswered" || (broken === "late" && api !== "responses"),
  );
  if (open) {
    const what = open.result ? "whose result does not come straight after it" : "with no result";
    const message = `Request ${exchange.request} holds a call to ${open.call?.name} (${open.id}) ${what}.`;
    yield findingAt(exchange, "unanswered-call", message);
  }
  const orphan = pairs.find(({ broken }) => broken === "orphaned");
  if (orphan) {
    const twice = pairs.some(({ id, call, result }) => id === orphan.id && call && result);
    const what = twice ? "a second result" : "a result, but no call,";
    const message = `Request ${exchange.request} holds ${what} for ${orphan.id || "an empty id"}.`;
    yield findingAt(exchange, "orphaned-result", message);
  }
}

/** Only the Messages API puts results side by side; the others take one item for each. */
export function* splitResults(call: ModelCall, { calls }: Evidence): Iterable<Finding> {
  if (call.api !== "messages") return;
  const { messages } = calls.conversation(call);
  const asked = messages.findLastIndex(({ role }) => role === "assistant");
  const ids = new Set(messages[asked]?.calls.map(({ id }) => id));
  const answers = messages
    .slice(asked + 1)
    .filter(({ results }) => results.some(({ id }) => ids.delete(id)));
  if (answers.length < 2) return;
  if (call.continues && calls.conversation(call.continues).messages.includes(answers[1]!)) return;
  const message = `Request ${call.exchange.request} answers ${messages[asked]?.calls.length} parallel calls in ${answers.length} separate messages.`;
  yield findingAt(call.exchange, "split-results", message);
}
