import type { ChatCompletion } from "openai/resources/chat/completions";
import type { ModelInfo } from "../../../catalog/catalog";
import type { Backend } from "../../shared/backend";
import { isCutOff, type Generation } from "../../shared/generation";
import type { CacheUse } from "../caching";
import { incompleteReason, isWordedRefusal } from "../ending";
import type { ChatRequest } from "./request";

export interface Answered {
  body: ChatRequest;
  model: ModelInfo;
  promptTokens: number;
  cacheUse: CacheUse;
  generation: Generation;
}

/** With `n`, every choice holds the same turn, since the model is deterministic. */
export function completionOf(answered: Answered, backend: Backend): ChatCompletion {
  const { body, model, promptTokens, cacheUse, generation } = answered;
  const mint = (length: number) => backend.ids.alphanumeric(length, promptTokens);
  const choices: ChatCompletion.Choice[] = [];
  while (choices.length < (body.n ?? 1)) choices.push(choiceOf(generation, choices.length, mint));
  const outputTokens = generation.outputTokens * choices.length;
  return {
    id: `chatcmpl-${mint(29)}`,
    object: "chat.completion",
    created: backend.unixTime(),
    model: model.snapshot,
    choices,
    usage: {
      prompt_tokens: promptTokens,
      completion_tokens: outputTokens,
      total_tokens: promptTokens + outputTokens,
      prompt_tokens_details: cacheUse,
      completion_tokens_details: { reasoning_tokens: generation.thinkingTokens * choices.length },
    },
    service_tier: "default",
  };
}

function choiceOf(
  generation: Generation,
  index: number,
  mint: (length: number) => string,
): ChatCompletion.Choice {
  const { text, calls, stop } = generation;
  const refuses = isWordedRefusal(generation);
  const ranOutEarly = isCutOff(stop) && calls.length === 0;
  const toolCalls = calls.map(({ name, json }) => ({
    id: `call_${mint(24)}`,
    type: "function" as const,
    function: { name, arguments: json },
  }));
  return {
    index,
    message: {
      role: "assistant",
      content: (text && !refuses) || ranOutEarly ? text : null,
      tool_calls: calls.length > 0 ? toolCalls : undefined,
      refusal: refuses ? text : null,
      annotations: [],
    },
    logprobs: null,
    finish_reason: finishReasonOf(generation) as ChatCompletion.Choice["finish_reason"],
  };
}

function finishReasonOf(generation: Generation): string {
  if (isCutOff(generation.stop)) return "length";
  return incompleteReason(generation) ?? (generation.stop === "tool_use" ? "tool_calls" : "stop");
}
