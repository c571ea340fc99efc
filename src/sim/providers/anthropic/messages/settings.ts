import type { Tool } from "@anthropic-ai/sdk/resources/messages";
import type { ModelInfo } from "../../../catalog/catalog";
import type { Demands } from "../../../model/task";
import { invalid } from "../../shared/rejection";
import { eachObjectSchema, optionalProperties } from "../../shared/subschemas";
import type { MessagesRequest } from "./request";

const MOST_STRICT_TOOLS = 20;
const MOST_OPTIONAL_PARAMETERS = 24;

export const WAIT_TOOL = "wait_20261101";

export function customTools(body: MessagesRequest): Tool[] {
  return (body.tools ?? []).filter((tool): tool is Tool => tool.type !== WAIT_TOOL);
}

/** Refuses settings that clash with each other or that this model lacks. */
export function checkSettings(body: MessagesRequest, model: ModelInfo): void {
  if (body.max_tokens > model.maxOutput) {
    throw invalid(
      `max_tokens: ${body.max_tokens} > ${model.maxOutput}, which is the maximum allowed number of output tokens for ${model.snapshot}`,
    );
  }
  if (body.stop_sequences?.some((sequence) => !sequence.trim())) {
    throw invalid("stop_sequences: each stop sequence must contain non-whitespace");
  }
  checkSampling(body, model);
  checkThinking(body, model);
  checkTools(body);
  checkToolChoice(body, model);
  const format = formatOf(body);
  if (format) checkStrictSchema(format.schema, "output_config.format.schema");
}

export function demandsOf(body: MessagesRequest): Demands {
  const choice = body.tool_choice ?? { type: "auto" };
  return {
    toolChoice: choice.type === "tool" ? { name: choice.name } : choice.type,
    parallelCalls: choice.type === "none" || !choice.disable_parallel_tool_use,
    outputSchema: formatOf(body)?.schema,
  };
}

function formatOf(body: MessagesRequest) {
  return body.output_config?.format ?? body.output_format;
}

function forcesTool({ tool_choice }: MessagesRequest): boolean {
  return tool_choice?.type === "any" || tool_choice?.type === "tool";
}

function checkSampling(body: MessagesRequest, { quirks }: ModelInfo): void {
  const { temperature, top_p, top_k } = body;
  const isTuned = (temperature ?? 1) !== 1;
  if (quirks.includes("fixed-sampling")) {
    const name = isTuned ? "temperature" : (top_p ?? 1) < 0.99 ? "top_p" : top_k != null && "top_k";
    if (name) throw invalid(`\`${name}\` is deprecated for this model.`);
  }
  if (temperature != null && top_p != null && quirks.includes("one-sampler")) {
    throw invalid(
      "`temperature` and `top_p` cannot both be specified for this model. Please use only one.",
    );
  }
  if (isTuned && body.thinking?.type === "enabled") {
    throw invalid(
      "`temperature` may only be set to 1 when thinking is enabled. Please consult our documentation at https://docs.claude.com/en/docs/build-with-claude/extended-thinking#important-considerations-when-using-extended-thinking",
    );
  }
}

function checkThinking(body: MessagesRequest, { quirks }: ModelInfo): void {
  const { thinking } = body;
  if (!thinking) return;
  const isRefused =
    (thinking.type === "enabled" && quirks.includes("no-thinking-budget")) ||
    (thinking.type === "disabled" && quirks.includes("always-thinks"));
  if (isRefused) {
    throw invalid(
      `"thinking.type.${thinking.type}" is not supported for this model. Use "thinking.type.adaptive" and "output_config.effort" to control thinking behavior.`,
    );
  }
  if (thinking.type === "adaptive" && quirks.includes("no-adaptive-thinking")) {
    throw invalid("adaptive thinking is not supported on this model");
  }
  if (thinking.type !== "enabled") return;
  if (body.max_tokens <= thinking.budget_tokens) {
    throw invalid("`max_tokens` must be greater than `thinking.budget_tokens`.");
  }
  if (forcesTool(body)) {
    throw invalid("Thinking may not be enabled when tool_choice forces tool use.");
  }
}

function checkTools(body: MessagesRequest): void {
  const tools = customTools(body);
  if (tools.length > 1 && new Set(tools.map(({ name }) => name)).size < tools.length) {
    throw invalid("tools: Tool names must be unique.");
  }
  let strict = 0;
  let optional = 0;
  for (const [index, tool] of tools.entries()) {
    if (!tool.strict) continue;
    strict++;
    optional += checkStrictSchema(tool.input_schema, `tools.${index}.custom`);
  }
  if (strict > MOST_STRICT_TOOLS) {
    throw invalid(
      `Too many strict tools (${strict}). The maximum number of strict tools supported is ${MOST_STRICT_TOOLS}. Try reducing the number of tools marked as strict.`,
    );
  }
  if (optional > MOST_OPTIONAL_PARAMETERS) {
    throw invalid(
      `Schemas contains too many optional parameters (${optional}), which would make grammar compilation inefficient. Reduce the number of optional parameters in your tool schemas (limit: ${MOST_OPTIONAL_PARAMETERS}).`,
    );
  }
}

/** Gives the number of optional parameters. */
function checkStrictSchema(root: unknown, where: string): number {
  let optional = 0;
  eachObjectSchema(root, (schema) => {
    optional += optionalProperties(schema).length;
    if (schema.additionalProperties === false) return;
    throw invalid(
      `${where}: For 'object' type, 'additionalProperties' must be explicitly set to false`,
    );
  });
  return optional;
}

function checkToolChoice(body: MessagesRequest, { quirks }: ModelInfo): void {
  if (!forcesTool(body)) return;
  if (quirks.includes("no-forced-tool")) {
    throw invalid('tool_choice: type "tool" and "any" are not supported for this model.');
  }
  const choice = body.tool_choice!;
  const tools = customTools(body);
  if (tools.length === 0) {
    throw invalid(`tool_choice.${choice.type} may only be specified while providing tools`);
  }
  if (choice.type === "tool" && !tools.some(({ name }) => name === choice.name)) {
    throw invalid(`Tool '${choice.name}' not found in provided tools`);
  }
}
