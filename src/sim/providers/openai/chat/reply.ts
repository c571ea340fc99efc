import type { ChatCompletion, ChatCompletionMessage } from "openai/resources/chat/completions";
import { fieldsOf } from "../../../../trace/requests/lenient";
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
  const finish_reason = finishReasonOf(answered) as ChatCompletion.Choice["finish_reason"];
  const choices: ChatCompletion.Choice[] = [];
  for (let index = 0; index < (body.n ?? 1); index++) {
    choices.push({ index, message: messageOf(generation, mint), logprobs: null, finish_reason });
  }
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

function messageOf(
  generation: Generation,
  mint: (length: number) => string,
): ChatCompletionMessage {
  const { text, calls, stop } = generation;
  const refuses = isWordedRefusal(generation);
  const ranOutEarly = isCutOff(stop) && calls.length === 0;
  const toolCalls = calls.map(({ name, json }) => ({
    id: `call_${mint(24)}`,
    type: "function" as const,
    function: { name, arguments: json },
  }));
  return {
    role: "assistant",
    content: (text && !refuses) || ranOutEarly ? text : null,
    tool_calls: calls.length > 0 ? toolCalls : undefined,
    refusal: refuses ? text : null,
    annotations: [],
  };
}

function finishReasonOf({ generation, body, model }: Answered): string {
  if (isCutOff(generation.stop)) return "length";
  if (generation.stop !== "tool_use") return incompleteReason(generation) ?? "stop";
  // Models from before reasoning say `stop` after a call that `tool_choice` named.
  const wasNamed = fieldsOf(body.tool_choice).type === "function";
  return wasNamed && !model.quirks.includes("reasoning") ? "stop" : "tool_calls";
}
