// What travels over the Responses API when tools are in play.
import type { Prompt } from "../call-model";
import type { Block, Reply } from "../messages";
import { postToOpenAi, systemText, usageOf, type CacheCounts } from "./openai";

export type OutputItem =
  | { type: "message"; content: { type: string; text?: string }[] }
  | {
      type: "reasoning";
      id: string;
      summary: unknown[];
      encrypted_content: string;
    }
  | {
      type: "function_call";
      id: string;
      call_id: string;
      name: string;
      arguments: string;
    };

export type InputItem =
  | { role: "user" | "assistant"; content: string }
  | Extract<OutputItem, { type: "reasoning" }>
  | { type: "function_call"; call_id: string; name: string; arguments: string }
  | { type: "function_call_output"; call_id: string; output: string };

export interface ResponsesReply {
  status: string;
  incomplete_details?: { reason: string } | null;
  output: OutputItem[];
  usage: {
    input_tokens: number;
    output_tokens: number;
    input_tokens_details?: CacheCounts;
  };
}

/** Sends `input` with the prompt's system text, tools and token limit. */
export function postResponses(
  prompt: Prompt,
  input: InputItem[],
): Promise<ResponsesReply> {
  return postToOpenAi("/responses", {
    instructions: systemText(prompt) || undefined,
    input,
    tools: prompt.tools?.map(({ name, description, input_schema }) => ({
      type: "function",
      name,
      description,
      parameters: input_schema,
      strict: false,
    })),
    max_output_tokens: prompt.max_tokens,
    store: false,
  });
}

function stopReason({ status, incomplete_details, output }: ResponsesReply) {
  const reason = incomplete_details?.reason;
  const parts = output.flatMap((item) =>
    item.type === "message" ? item.content : [],
  );
  const refused = parts.some(({ type }) => type === "refusal");
  if (refused || reason === "content_filter") return "refusal";
  if (reason === "max_output_tokens") return "max_tokens";
  if (status !== "completed") return reason ?? status;
  const asks = output.some(({ type }) => type === "function_call");
  return asks ? "tool_use" : "end_turn";
}

/** Adds the stop reason and the usage to a reply's translated content. */
export function replyWith(reply: ResponsesReply, content: Block[]): Reply {
  const { input_tokens, output_tokens, input_tokens_details } = reply.usage;
  const usage = usageOf(input_tokens, output_tokens, input_tokens_details);
  // Reasoning with nothing after it cannot be sent back.
  const bare = content.every(({ type }) => type === "thinking");
  return {
    content: bare ? [] : content,
    stop_reason: stopReason(reply),
    usage,
  };
}
