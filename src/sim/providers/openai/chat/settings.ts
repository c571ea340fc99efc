import type { Conversation } from "../../../../trace/conversation";
import type { ModelInfo } from "../../../catalog/catalog";
import type { Demands } from "../../../model/task";
import { invalid } from "../../shared/rejection";
import { unsupportedParameter } from "../errors";
import { effortOf, isReasoning } from "../models";
import { checkFormat, checkFunction, mentionsJson } from "../schemas";
import { applyToolChoice } from "../tool-choice";
import type { ChatRequest } from "./request";

const MOST_STOPS = 4;

export function maxTokensOf(body: ChatRequest): number | null | undefined {
  return body.max_completion_tokens ?? body.max_tokens;
}

export function stopsOf({ stop }: ChatRequest): string[] {
  return typeof stop === "string" ? [stop] : (stop ?? []);
}

/** Refuses settings that clash with each other or that this model lacks. */
export function checkSettings(body: ChatRequest, model: ModelInfo): void {
  if (body.stream_options && !body.stream) {
    const message = "The 'stream_options' parameter is only allowed when 'stream' is enabled.";
    throw invalid(message, "stream_options");
  }
  checkReasoning(body, model);
  checkBounds(body, model);
  body.tools?.forEach((tool, index) =>
    checkFunction(tool.function, `tools[${index}].function.parameters`),
  );
  const format = body.response_format;
  if (format?.type === "json_schema") checkFormat(format.json_schema, "response_format");
}

function checkBounds(body: ChatRequest, model: ModelInfo): void {
  const maxTokens = maxTokensOf(body) ?? 0;
  if (maxTokens > model.maxOutput) {
    throw invalid(
      `max_tokens is too large: ${maxTokens}. This model supports at most ${model.maxOutput} completion tokens, whereas you provided ${maxTokens}.`,
      "max_tokens",
      "invalid_value",
    );
  }
  const stops = stopsOf(body).length;
  if (stops > 0 && model.quirks.includes("no-stop")) throw unsupportedParameter("stop");
  if (stops > MOST_STOPS) {
    throw invalid(
      `Invalid 'stop': array too long. Expected an array with maximum length ${MOST_STOPS}, but got an array with length ${stops} instead.`,
      "stop",
      "array_above_max_length",
    );
  }
}

function checkReasoning(body: ChatRequest, model: ModelInfo): void {
  const effort = effortOf(model, body.reasoning_effort);
  if (effort === null) {
    if (!body.reasoning_effort) return;
    throw invalid("Unrecognized request argument supplied: reasoning_effort");
  }
  if (body.max_tokens != null) {
    throw unsupportedParameter("max_tokens", " Use 'max_completion_tokens' instead.");
  }
  if (!isReasoning(effort)) return;
  if ((body.temperature ?? 1) !== 1) {
    throw invalid(
      `Unsupported value: 'temperature' does not support ${body.temperature} with this model. Only the default (1) value is supported.`,
      "temperature",
      "unsupported_value",
    );
  }
  if (body.tools?.length && model.quirks.includes("no-chat-tools-while-reasoning")) {
    throw invalid(
      `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`,
      "reasoning_effort",
    );
  }
}

export function demandsOf(body: ChatRequest, conversation: Conversation): Demands {
  return {
    toolChoice: applyToolChoice(body.tool_choice, conversation),
    parallelCalls: body.parallel_tool_calls ?? true,
    outputSchema: outputSchemaOf(body, conversation),
  };
}

function outputSchemaOf({ response_format: format }: ChatRequest, conversation: Conversation) {
  if (format?.type === "json_schema") return format.json_schema.schema ?? { type: "object" };
  if (format?.type !== "json_object") return undefined;
  if (mentionsJson(conversation)) return { type: "object" };
  throw invalid(
    "'messages' must contain the word 'json' in some form, to use 'response_format' of type 'json_object'.",
    "messages",
  );
}
