import type { ToolCall, ToolDefinition, ToolResult } from "./messages";

/** A definition for the model, and a function for the harness. */
export interface Tool extends ToolDefinition {
  run(input: Record<string, unknown>): string | Promise<string>;
}

/** The half of each tool that goes into a request. */
export function definitionsOf(tools: Tool[]): ToolDefinition[] {
  return tools.map(({ name, description, input_schema }) => ({
    name,
    description,
    input_schema,
  }));
}

/** The schema of an input whose fields are all required strings. */
export function stringFields(...names: string[]): Tool["input_schema"] {
  const fields = names.map((name) => [name, { type: "string" }]);
  const properties = Object.fromEntries(fields);
  return { type: "object", properties, required: names };
}

export function resultFor(call: ToolCall, content: string): ToolResult {
  return { type: "tool_result", tool_use_id: call.id, content };
}

export function errorFor(call: ToolCall, content: string): ToolResult {
  return { ...resultFor(call, content), is_error: true };
}

/** Runs one call. Every call needs a result, so a failure becomes one too. */
export async function runCall(
  call: ToolCall,
  tools: Tool[],
): Promise<ToolResult> {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) return errorFor(call, `There is no tool named ${call.name}.`);
  try {
    return resultFor(call, await tool.run(call.input));
  } catch (error) {
    return errorFor(call, String(error));
  }
}
