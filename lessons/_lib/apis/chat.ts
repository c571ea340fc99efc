import type { Send } from "../call-model";
import {
  callsOf,
  textOf,
  type Block,
  type Message,
  type Reply,
} from "../messages";
import {
  chatUsage,
  postChat,
  type ChatMessage,
  type ChatReply,
} from "./chat-wire";
import { parseArguments, resultText } from "./openai";

export function toChat(message: Message): ChatMessage[] {
  const { role, content } = message;
  if (typeof content === "string") return [{ role, content }];
  const text = textOf(message);
  const tool_calls = callsOf(message).map(({ id, name, input }) => ({
    id,
    type: "function" as const,
    function: { name, arguments: JSON.stringify(input) },
  }));
  if (tool_calls.length > 0)
    return [{ role, content: text || null, tool_calls }];

  const results = content
    .filter((block) => block.type === "tool_result")
    .map((result): ChatMessage => ({
      role: "tool",
      tool_call_id: result.tool_use_id,
      content: resultText(result),
    }));
  return text ? [...results, { role, content: text }] : results;
}

export function fromChat(reply: ChatReply): Reply {
  const [{ message, finish_reason }] = reply.choices;
  const calls = message.tool_calls ?? [];
  const content: Block[] = [];
  if (message.content) content.push({ type: "text", text: message.content });
  for (const { id, function: call } of calls) {
    const input = parseArguments(call.arguments);
    content.push({ type: "tool_use", id, name: call.name, input });
  }

  let stop_reason = finish_reason;
  if (message.refusal || finish_reason === "content_filter")
    stop_reason = "refusal";
  else if (finish_reason === "length") stop_reason = "max_tokens";
  else if (finish_reason === "stop" || finish_reason === "tool_calls") {
    stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
  }
  return { content, stop_reason, usage: chatUsage(reply) };
}

/** Stands where `callModel` does, and speaks Chat Completions. */
export const callChat: Send = async (prompt) =>
  fromChat(await postChat(prompt, prompt.messages.flatMap(toChat)));
