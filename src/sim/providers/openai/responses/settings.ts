import type { Conversation } from "../../../../trace/conversation";
import type { ModelInfo } from "../../../catalog/catalog";
import type { Demands } from "../../../model/task";
import { invalid } from "../../shared/rejection";
import { unsupportedParameter } from "../errors";
import { effortOf, isReasoning } from "../models";
import { checkFormat, checkFunction, mentionsJson } from "../schemas";
import { applyToolChoice } from "../tool-choice";
import type { ResponsesRequest } from "./request";

/** Refuses settings that clash with each other or that this model lacks. */
export function checkSettings(body: ResponsesRequest, model: ModelInfo): void {
  if (!body.input?.length && body.input !== "" && body.previous_response_id == null) {
    throw invalid(
      `One of "input" or "previous_response_id" or 'prompt' or 'conversation_id' must be provided.`,
      undefined,
      "missing_required_parameter",
    );
  }
  const effort = effortOf(model, body.reasoning?.effort);
  if (effort === null && body.reasoning?.effort) throw unsupportedParameter("reasoning.effort");
  if (isReasoning(effort) && (body.temperature ?? 1) !== 1) {
    throw invalid(unsupportedParameter("temperature").message, "temperature");
  }
  body.tools?.forEach((tool, index) => checkFunction(tool, `tools[${index}].parameters`));
  const format = body.text?.format;
  if (format?.type === "json_schema") checkFormat(format, "text.format.schema");
}

export function demandsOf(body: ResponsesRequest, conversation: Conversation): Demands {
  return {
    toolChoice: applyToolChoice(body.tool_choice, conversation),
    parallelCalls: body.parallel_tool_calls ?? true,
    outputSchema: outputSchemaOf(body, conversation),
  };
}

function outputSchemaOf({ text }: ResponsesRequest, conversation: Conversation) {
  if (text?.format?.type === "json_schema") return text.format.schema;
  if (text?.format?.type !== "json_object") return undefined;
  if (mentionsJson(conversation)) return { type: "object" };
  throw invalid(
    "Response input messages must contain the word 'json' in some form to use 'text.format' of type 'json_object'.",
    "input",
  );
}
