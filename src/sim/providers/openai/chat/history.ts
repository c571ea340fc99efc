import { invalid } from "../../shared/rejection";
import type { ChatMessage } from "./request";

/** Every call needs one tool message straight after it, and every tool message its call. */
export function checkHistory(messages: ChatMessage[]): void {
  for (let index = 0; index < messages.length;) {
    const { role, content, refusal, tool_calls } = messages[index]!;
    if (role === "tool") {
      throw invalid(
        "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
        `messages.[${index}].role`,
      );
    }
    const hasCalls = role === "assistant" && tool_calls;
    if (!hasCalls && content == null && refusal == null) {
      throw invalid(
        "Invalid value for 'content': expected a string, got null.",
        `messages.[${index}].content`,
      );
    }
    index = hasCalls ? checkResults(messages, index) : index + 1;
  }
}

/** Gives the index of the first message after the results. */
function checkResults(messages: ChatMessage[], caller: number): number {
  const answeredAt = new Map<string, number>();
  for (const { id } of messages[caller]!.tool_calls!) answeredAt.set(id, 0);

  let index = caller + 1;
  for (; messages[index]?.role === "tool"; index++) {
    const id = messages[index]!.tool_call_id!;
    const earlier = answeredAt.get(id);
    if (earlier !== 0) {
      const fault = earlier
        ? `Duplicate value for 'tool_call_id' of '${id}', in messages[${earlier}] and messages[${index}].`
        : `'tool_call_id' of '${id}' not found in 'tool_calls' of previous message.`;
      throw invalid(`Invalid parameter: ${fault}`, `messages.[${index}].tool_call_id`);
    }
    answeredAt.set(id, index);
  }
  if (index - caller - 1 === answeredAt.size) return index;

  const unanswered = [...answeredAt.keys()].filter((id) => answeredAt.get(id) === 0);
  throw invalid(
    `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: ${unanswered.join(", ")}`,
    `messages.[${Math.min(index, messages.length - 1)}].role`,
  );
}
