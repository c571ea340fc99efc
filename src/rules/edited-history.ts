import type { Message } from "../trace/conversation";
import { sharedStart, type Change } from "../trace/history/changes";
import { isSame } from "../trace/history/message-pool";
import type { ModelCall } from "../trace/history/model-calls";
import type { Evidence } from "./evidence/evidence";
import type { Finding } from "./finding";
import { findingAt } from "./wording";

/** How the APIs refuse reasoning that was changed, or whose history was. */
const BROKEN_REASONING = /cannot be modified|bound to a different|without its required/;
/** What a compaction leaves in the place of what it took out. */
const PLACEHOLDER = /summar|clear|remov|omit|truncat|elid|prun|compact|redact|^\s*[[(<.…]/i;

export function* editedHistory(call: ModelCall, { calls }: Evidence): Iterable<Finding> {
  const { exchange, continues } = call;
  if (exchange.status === 400 && BROKEN_REASONING.test(exchange.responseText)) {
    const message = `Request ${exchange.request} changes the model's reasoning, or what came before it, so the API refused it.`;
    yield findingAt(exchange, "edited-history", message);
    return;
  }
  // Another system prompt may be another agent, which is free to rewrite what it borrows.
  if (!continues || continues.system !== call.system) return;
  const before = calls.conversation(continues).messages;
  if (sharedStart(before, calls.conversation(call).messages) === before.length) return;

  const changes = calls.changes(call);
  if (changes.some(isCompaction)) return;
  // Two conversations can get the same words from the model; they do not share a call's id too.
  const asked = calls.reply(continues.exchange)?.message.calls.length;
  if (!asked && !changes.some(({ kind }) => kind === "resent")) return;
  const edit = changes.find(
    (change) => change.kind === "edited" && !isSame(wordsOf(change.was), wordsOf(change.message)),
  );
  if (edit?.kind !== "edited") return;
  const message = `Request ${exchange.request} rewrites message ${edit.wasAt + 1} of the history that request ${continues.exchange.request} sent.`;
  yield findingAt(exchange, "edited-history", message);
}

/** Making the history smaller is a choice with a gain, so it is no fault. */
function isCompaction(change: Change): boolean {
  if (change.kind !== "edited") return change.kind === "dropped";
  const [was, now] = [wordsOf(change.was).join(""), wordsOf(change.message).join("")];
  return now.length < was.length * 0.9 || (PLACEHOLDER.test(now) && !PLACEHOLDER.test(was));
}

function wordsOf({ text, calls, results }: Message): string[] {
  return [
    text,
    ...calls.map(({ input }) => JSON.stringify(input)),
    ...results.map((result) => result.text),
  ];
}
