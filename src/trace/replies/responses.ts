import type { Message, StopReason } from "../conversation";
import { newMessage } from "../requests/content";
import { fieldsOf, isFields, listOf, stringOf, type Fields } from "../requests/lenient";
import { readResponsesItems } from "../requests/read-request";
import { append, openAiUsage, type ReplyFormat } from "./reply";

/** The field of an item that each kind of delta adds to. */
const DELTAS = new Map([
  ["response.output_text.delta", "content"],
  ["response.refusal.delta", "content"],
  ["response.reasoning_summary_text.delta", "summary"],
  ["response.function_call_arguments.delta", "arguments"],
]);

const INCOMPLETE = new Map([
  ["max_output_tokens", "max_tokens"],
  ["content_filter", "refusal"],
]);

export const responsesFormat: ReplyFormat = {
  assemble(events) {
    let body: Fields = {};
    let error: unknown;
    const items = new Map<unknown, Fields>();
    for (const event of events) {
      const field = DELTAS.get(stringOf(event.type));
      if (field) append(items.get(event.output_index), field, event.delta);
      else if (isFields(event.item)) items.set(event.output_index, { ...event.item });
      else if (isFields(event.response)) body = event.response;
      else if (event.type === "error") error = event.error ?? event;
    }
    const output = listOf(body.output).length > 0 ? body.output : [...items.values()];
    return { ...body, output, error: error ?? body.error };
  },

  read(body) {
    const message = readResponsesItems(listOf(body.output))[0] ?? newMessage("assistant");
    const { usage } = body;
    return {
      message,
      stop: stopOf(body, message),
      usage: isFields(usage)
        ? openAiUsage(usage.input_tokens, usage.input_tokens_details, usage.output_tokens)
        : undefined,
    };
  },
};

function stopOf(body: Fields, message: Message): StopReason | undefined {
  if (body.status === "incomplete") {
    const reason = stringOf(fieldsOf(body.incomplete_details).reason);
    return INCOMPLETE.get(reason) ?? (reason || "incomplete");
  }
  if (body.status !== "completed") return undefined;
  const parts = listOf(body.output).flatMap((item) => listOf(fieldsOf(item).content));
  if (parts.some((part) => fieldsOf(part).type === "refusal")) return "refusal";
  return message.calls.length > 0 ? "tool_use" : "end_turn";
}
