import type { Conversation, Turn } from "../../trace/conversation";

/** What a request demands of the model's next turn. */
export interface Demands {
  toolChoice: "auto" | "none" | "any" | { name: string };
  parallelCalls: boolean;
  /** The text must be JSON that fits this schema. */
  outputSchema?: Record<string, unknown>;
}

export type ScriptedTurn = string | Turn | ((conversation: Conversation) => string | Turn);

/** Whatever answers behind the three APIs. */
export type Model = (conversation: Conversation, demands: Demands) => Turn;

/** Answers in the model's place, and may ask the model. */
export type Interference = (model: Model, conversation: Conversation, demands: Demands) => Turn;
