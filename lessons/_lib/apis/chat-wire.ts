// What travels over Chat Completions, as far as this course uses it.
import type { Prompt } from "../call-model";
import type { Usage } from "../messages";
import { postToOpenAi, systemText, usageOf, type CacheCounts } from "./openai";

export interface ChatCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string | null;
  tool_calls?: ChatCall[];
  tool_call_id?: string;
  refusal?: string | null;
}

export interface ChatReply {
  choices: { message: ChatMessage; finish_reason: string }[];
  usage: {
    prompt_tokens: number;
    completion_tokens: number;
    prompt_tokens_details?: CacheCounts;
  };
}

/** Sends `history` with the prompt's system text, tools and token limit. */
export function postChat(
  prompt: Partial<Prompt>,
  history: ChatMessage[],
): Promise<ChatReply> {
  const system = systemText(prompt);
  const tools = prompt.tools?.map(({ name, description, input_schema }) => ({
    type: "function",
    function: { name, description, parameters: input_schema },
  }));
  return postToOpenAi("/chat/completions", {
    messages: system
      ? [{ role: "system", content: system }, ...history]
      : history,
    tools: tools?.length ? tools : undefined,
    max_completion_tokens: prompt.max_tokens,
  });
}

export function chatUsage({ usage }: ChatReply): Usage {
  const { prompt_tokens, completion_tokens, prompt_tokens_details } = usage;
  return usageOf(prompt_tokens, completion_tokens, prompt_tokens_details);
}
