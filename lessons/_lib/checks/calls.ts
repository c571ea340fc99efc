import type { ToolCall } from "../messages";

let made = 0;

/** A call as the model would make it, with an id of its own. */
export function callTo(name: string, input: ToolCall["input"] = {}): ToolCall {
  return { type: "tool_use", id: `toolu_${++made}`, name, input };
}
