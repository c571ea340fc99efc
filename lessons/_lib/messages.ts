// What travels over the Messages API, as far as this course uses it.

/** Marks the end of a prefix that the API should cache. */
export interface Cacheable {
  cache_control?: { type: "ephemeral"; ttl?: "5m" | "1h" };
}

export interface TextBlock extends Cacheable {
  type: "text";
  text: string;
}

/** The model's reasoning. It is signed, so it must go back unchanged. */
export interface ThinkingBlock {
  type: "thinking";
  thinking: string;
  signature: string;
}

/** The model asks for a tool to be run. */
export interface ToolCall extends Cacheable {
  type: "tool_use";
  id: string;
  name: string;
  input: Record<string, unknown>;
}

/** The harness answers the call whose id is `tool_use_id`. */
export interface ToolResult extends Cacheable {
  type: "tool_result";
  tool_use_id: string;
  content: string;
  is_error?: boolean;
}

export type Block = TextBlock | ThinkingBlock | ToolCall | ToolResult;

export interface Message {
  role: "user" | "assistant";
  content: string | Block[];
}

/** All that the model learns about a tool. */
export interface ToolDefinition extends Cacheable {
  name: string;
  description: string;
  /** A JSON Schema for the call's `input`. */
  input_schema: { type: "object"; [keyword: string]: unknown };
}

export interface ModelRequest extends Cacheable {
  model: string;
  max_tokens: number;
  messages: Message[];
  system?: string | TextBlock[];
  tools?: ToolDefinition[];
  thinking?: { type: "adaptive" } | { type: "enabled"; budget_tokens: number };
}

export interface Usage {
  input_tokens: number;
  output_tokens: number;
  cache_creation_input_tokens?: number;
  cache_read_input_tokens?: number;
}

export interface Reply {
  content: Block[];
  /** Such as "end_turn" or "tool_use". The API adds new ones over time. */
  stop_reason: string;
  usage: Usage;
}

/** The words of a reply or a message, without its other blocks. */
export function textOf({ content }: Pick<Message, "content">): string {
  if (typeof content === "string") return content;
  return content
    .filter((block) => block.type === "text")
    .map((block) => block.text)
    .join("");
}

/** The tool calls of a reply or a message, in order. */
export function callsOf({ content }: Pick<Message, "content">): ToolCall[] {
  if (typeof content === "string") return [];
  return content.filter((block) => block.type === "tool_use");
}
