import { fieldsOf, isFields, listOf, stringOf, type Fields } from "../requests/lenient";
import { readChatMessages } from "../requests/read-request";
import { append, openAiUsage, type ReplyFormat } from "./reply";

const STOPS = new Map([
  ["stop", "end_turn"],
  ["length", "max_tokens"],
  ["tool_calls", "tool_use"],
  ["function_call", "tool_use"],
  ["content_filter", "refusal"],
]);

/** Of several choices, only the first is read. */
function firstChoice(body: Fields): Fields {
  return fieldsOf(listOf(body.choices).find((choice) => !fieldsOf(choice).index));
}

export const chatFormat: ReplyFormat = {
  assemble(events) {
    const body: Fields = {};
    const message: Fields = {};
    const calls = new Map<unknown, { id: unknown; function: Fields }>();
    let finish_reason: unknown;
    for (const event of events) {
      for (const field of ["id", "model", "usage", "error"])
        body[field] = event[field] || body[field];
      const choice = firstChoice(event);
      const delta = fieldsOf(choice.delta);
      finish_reason ??= choice.finish_reason;
      append(message, "content", delta.content);
      append(message, "refusal", delta.refusal);
      for (const { index, id, function: part } of listOf(delta.tool_calls).map(fieldsOf)) {
        const call = calls.get(index) ?? { id, function: { name: fieldsOf(part).name } };
        calls.set(index, call);
        append(call.function, "arguments", fieldsOf(part).arguments);
      }
    }
    message.tool_calls = [...calls.values()];
    return { ...body, choices: [{ message, finish_reason }] };
  },

  read(body) {
    const choice = firstChoice(body);
    const sent = fieldsOf(choice.message);
    const content = sent.content || sent.refusal;
    const reason = stringOf(choice.finish_reason);
    const { usage } = body;
    return {
      message: readChatMessages([{ ...sent, content, role: "assistant" }])[0]!,
      stop: reason && sent.refusal ? "refusal" : (STOPS.get(reason) ?? (reason || undefined)),
      usage: isFields(usage)
        ? openAiUsage(usage.prompt_tokens, usage.prompt_tokens_details, usage.completion_tokens)
        : undefined,
    };
  },
};
