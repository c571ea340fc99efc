export type Api = "messages" | "responses" | "chat";

export interface ToolCall {
  id: string;
  name: string;
  /** The parsed arguments; the raw text where that is not JSON, as after a cut-off. */
  input: unknown;
}

export interface ToolResult {
  /** The id of the call that this answers. */
  id: string;
  text: string;
  isError: boolean;
}

/**
 * One message, the same on every API: tool results travel in a `user` message, and a reply's text,
 * calls and reasoning in one `assistant` message.
 */
export interface Message {
  role: "user" | "assistant" | "system";
  text: string;
  calls: ToolCall[];
  results: ToolResult[];
  /** Present where the message carries reasoning; empty where that is encrypted. */
  thinking?: string;
  /** Present where the message carries images or documents. */
  attachments?: ("image" | "document")[];
}

export interface Tool {
  name: string;
  description: string;
  schema: Record<string, unknown>;
}

/** All that a model knows when it answers. */
export interface Conversation {
  system: string;
  messages: Message[];
  tools: Tool[];
}

/** Why a turn ended, in Anthropic's names on every API. APIs add reasons, so any text may come. */
export type StopReason =
  | "end_turn"
  | "tool_use"
  | "max_tokens"
  | "stop_sequence"
  | "pause_turn"
  | "refusal"
  | "model_context_window_exceeded"
  | "schema_enforcement_failed"
  | (string & {});

/** What a model says, before an API gives it ids and a wire form. */
export interface Turn {
  text?: string;
  calls?: { name: string; input: unknown }[];
  /** Reasoning to send before the answer, even where the request did not ask for any. */
  thinking?: string;
  stop?: StopReason;
}

/** Token counts that do not overlap: the three kinds of input add up to the whole prompt. */
export interface Usage {
  input: number;
  cacheWrite: number;
  cacheRead: number;
  output: number;
}
