import { withBackOff } from "../back-off";
import { callModel } from "../call-model";
import type { Reply, ToolCall, ToolDefinition, ToolResult } from "../messages";
import { definitionsOf, runCall } from "../tools";
import { joinResults, load } from "./transcript";

/** A tool that says what a crash in the middle of it means. */
export interface Action extends ToolDefinition {
  /** Is it harmless to run again with the same key? */
  repeatable: boolean;
  run(input: Record<string, unknown>, key?: string): Promise<string>;
}

/** Runs one call, with its id as the idempotency key. Never throws. */
export function perform(
  call: ToolCall,
  actions: Action[],
): Promise<ToolResult> {
  const keyed = actions.map((action) => ({
    ...action,
    run: (input: ToolCall["input"]) => action.run(input, call.id),
  }));
  return runCall(call, keyed);
}

/** The model's reply to the transcript, as it stands on the disk. */
export function nextReply(file: string, actions: Action[]): Promise<Reply> {
  const messages = joinResults(load(file));
  const prompt = { messages, tools: definitionsOf(actions), max_tokens: 4096 };
  return withBackOff(() => callModel(prompt));
}
