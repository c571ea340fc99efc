import type { Block, Reply } from "../messages";
import { chatUsage, type ChatReply } from "./chat-wire";
import { parseArguments } from "./openai";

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
