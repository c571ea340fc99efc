import type { ContentBlock, Message, StopReason } from "@anthropic-ai/sdk/resources/messages";
import { fieldsOf, jsonOrText, type Fields } from "../../../../trace/requests/lenient";
import type { ModelInfo } from "../../../catalog/catalog";
import type { GeneratedCall, Generation } from "../../shared/generation";
import type { Ids } from "../../shared/ids";
import type { Prompt } from "../../shared/prompt";
import type { CacheUse } from "./caching";
import type { MessagesRequest } from "./request";
import { sign } from "./signatures";

export interface Answered {
  body: MessagesRequest;
  model: ModelInfo;
  prompt: Prompt;
  cacheUse: CacheUse;
  generation: Generation;
  showsThinking: boolean;
}

export function messageOf(answered: Answered, ids: Ids): Message {
  const { body, model, prompt, cacheUse, generation } = answered;
  const { stop } = generation;
  const written = cacheUse.forFiveMinutes + cacheUse.forOneHour;
  const sequence = generation.stopSequence ?? body.stop_sequences?.[0];
  return {
    id: `msg_01${ids.alphanumeric(22, prompt.tokens)}`,
    type: "message",
    role: "assistant",
    model: model.snapshot,
    content: contentOf(answered, ids),
    stop_reason: stop as StopReason,
    stop_sequence: (stop === "stop_sequence" && sequence) || null,
    stop_details:
      stop === "refusal" ? { type: "refusal", category: null, explanation: null } : null,
    container: null,
    diagnostics: null,
    usage: {
      input_tokens: prompt.tokens - cacheUse.read - written,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: cacheUse.read,
      cache_creation: {
        ephemeral_5m_input_tokens: cacheUse.forFiveMinutes,
        ephemeral_1h_input_tokens: cacheUse.forOneHour,
      },
      output_tokens: generation.outputTokens,
      output_tokens_details: { thinking_tokens: generation.thinkingTokens },
      server_tool_use: null,
      service_tier: "standard",
      inference_geo: "global",
      speed: null,
    },
  };
}

function contentOf({ model, prompt, generation, showsThinking }: Answered, ids: Ids) {
  const content: ContentBlock[] = [];
  if (generation.thinking !== undefined) {
    const thinking = showsThinking ? generation.thinking : "";
    const boundTo = model.quirks.includes("bound-thinking") ? prompt : undefined;
    content.push({ type: "thinking", thinking, signature: sign(thinking, boundTo) });
  }
  if (generation.text) content.push({ type: "text", text: generation.text, citations: null });
  for (const call of generation.calls) {
    content.push({
      type: "tool_use",
      id: `toolu_01${ids.alphanumeric(22, prompt.tokens)}`,
      name: call.name,
      input: inputOf(call),
      caller: { type: "direct" },
    });
  }
  return content;
}

/** An input is always an object. One that was cut off has the fields that the model finished. */
function inputOf({ json, isCut }: GeneratedCall): Fields {
  return fieldsOf(jsonOrText(isCut ? `${json.slice(0, endOfLastField(json))}}` : json));
}

function endOfLastField(json: string): number {
  let end = 1;
  let depth = 0;
  let isInString = false;
  for (let i = 0; i < json.length; i++) {
    const character = json[i]!;
    if (character === "\\") i++;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if ("{[".includes(character)) depth++;
    else if ("}]".includes(character)) depth--;
    else if (character === "," && depth === 1) end = i;
  }
  return end;
}
