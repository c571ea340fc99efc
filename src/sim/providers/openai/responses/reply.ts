import type * as Sdk from "openai/resources/responses/responses";
import type { ModelInfo } from "../../../catalog/catalog";
import type { Backend } from "../../shared/backend";
import type { Generation } from "../../shared/generation";
import type { Ids } from "../../shared/ids";
import type { CacheUse } from "../caching";
import { incompleteReason, isWordedRefusal } from "../ending";
import { effortOf } from "../models";
import { encryptedContent, itemId, mintStem, reasoningId, responseId } from "./item-ids";
import type { ResponsesRequest } from "./request";

export type OutputItem =
  Sdk.ResponseReasoningItem | Sdk.ResponseOutputMessage | Sdk.ResponseFunctionToolCall;

/** `output_text` is the SDK's own addition, and is not on the wire. */
export interface WireResponse extends Omit<Sdk.Response, "output_text" | "output" | "usage"> {
  output: OutputItem[];
  store: boolean;
  usage: Sdk.ResponseUsage | null;
}

export interface Answered {
  body: ResponsesRequest;
  model: ModelInfo;
  promptTokens: number;
  cacheUse: CacheUse;
  generation: Generation;
  showsThinking: boolean;
}

export function responseOf(answered: Answered, backend: Backend): WireResponse {
  const { body, model, promptTokens, cacheUse, generation } = answered;
  const stem = mintStem(backend.ids, promptTokens);
  const reason = incompleteReason(generation) as Sdk.Response.IncompleteDetails["reason"];
  const now = backend.unixTime();
  return {
    id: responseId(stem),
    object: "response",
    created_at: now,
    completed_at: reason ? null : now,
    status: reason ? "incomplete" : "completed",
    error: null,
    incomplete_details: reason ? { reason } : null,
    model: model.snapshot,
    output: outputOf(answered, stem, backend.ids),
    usage: {
      input_tokens: promptTokens,
      input_tokens_details: cacheUse,
      output_tokens: generation.outputTokens,
      output_tokens_details: { reasoning_tokens: generation.thinkingTokens },
      total_tokens: promptTokens + generation.outputTokens,
    },
    access_programs: null,
    background: false,
    instructions: body.instructions ?? null,
    max_output_tokens: body.max_output_tokens ?? null,
    metadata: body.metadata ?? {},
    parallel_tool_calls: body.parallel_tool_calls ?? true,
    previous_response_id: body.previous_response_id ?? null,
    prompt_cache_key: body.prompt_cache_key ?? null,
    reasoning: {
      effort: effortOf(model, body.reasoning?.effort),
      summary: body.reasoning?.summary ?? null,
    },
    service_tier: "default",
    store: body.store ?? true,
    temperature: body.temperature ?? 1,
    text: {
      format: body.text?.format ?? { type: "text" },
      verbosity: body.text?.verbosity ?? "medium",
    },
    tool_choice: body.tool_choice ?? "auto",
    tools: body.tools ?? [],
    top_p: body.top_p ?? 1,
    truncation: body.truncation ?? "disabled",
  };
}

function outputOf(answered: Answered, stem: string, ids: Ids): OutputItem[] {
  const { generation, showsThinking, promptTokens } = answered;
  const { thinking, text, calls } = generation;
  const output: OutputItem[] = [];
  const nextId = (kind: "msg" | "fc") =>
    itemId(kind, stem, output.length, output.at(-1)?.type === "reasoning");

  if (thinking !== undefined) {
    output.push({
      id: reasoningId(stem),
      type: "reasoning",
      summary: showsThinking && thinking ? [{ type: "summary_text", text: thinking }] : [],
      encrypted_content: encryptedContent(stem),
    });
  }
  if (text) {
    output.push({
      id: nextId("msg"),
      type: "message",
      status: calls.length === 0 && incompleteReason(generation) ? "incomplete" : "completed",
      role: "assistant",
      content: [
        isWordedRefusal(generation)
          ? { type: "refusal", refusal: text }
          : { type: "output_text", text, annotations: [], logprobs: [] },
      ],
    });
  }
  for (const { name, json, isCut } of calls) {
    output.push({
      id: nextId("fc"),
      type: "function_call",
      status: isCut ? "incomplete" : "completed",
      call_id: `call_${ids.alphanumeric(24, promptTokens)}`,
      name,
      arguments: json,
    });
  }
  return output;
}
