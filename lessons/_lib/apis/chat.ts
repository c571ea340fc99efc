import { callsOf, textOf, type Message } from "../messages";
import type { ChatMessage } from "./chat-wire";
import { resultText } from "./openai";
import { overChat } from "./over-chat";

function toChat(message: Message): ChatMessage[] {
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

/** Stands where `callModel` does, and speaks Chat Completions. */
export const callChat = overChat(toChat);
