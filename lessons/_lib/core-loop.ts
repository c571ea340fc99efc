import type { Send } from "./call-model";
import {
  callsOf,
  textOf,
  type Message,
  type ToolCall,
  type ToolResult,
} from "./messages";
import { callWithRetry } from "./retry";
import { definitionsOf, runCall, type Tool } from "./tools";

export interface Outcome {
  status: "done" | "refused" | "stopped" | "out_of_turns";
  /** The answer if the status is "done"; otherwise what went wrong. */
  text: string;
}

export interface AgentOptions {
  system?: string;
  /** The most replies to ask the model for. */
  maxTurns?: number;
  /** How to reach the model. */
  send?: Send;
  /** How to answer one call. */
  answer?: (call: ToolCall, tools: Tool[]) => Promise<ToolResult>;
}

const FIRST_MAX_TOKENS = 1024;
const LARGEST_MAX_TOKENS = 8192;

/**
 * The core loop: ask the model, run the tools it asks for, and ask again.
 * It only appends to `history`, and leaves it fit to be sent again.
 */
export async function runAgent(
  history: Message[],
  tools: Tool[],
  options: AgentOptions = {},
): Promise<Outcome> {
  const { system, maxTurns = 10 } = options;
  const { send = callWithRetry, answer = runCall } = options;
  let maxTokens = FIRST_MAX_TOKENS;

  for (let turn = 1; turn <= maxTurns; turn++) {
    const reply = await send({
      system,
      messages: history,
      tools: definitionsOf(tools),
      max_tokens: maxTokens,
    });
    const said: Message = { role: "assistant", content: reply.content };

    switch (reply.stop_reason) {
      case "end_turn":
      case "stop_sequence":
        // The API refuses a history with an empty message in it.
        if (reply.content.length > 0) history.push(said);
        return { status: "done", text: textOf(reply) };
      case "tool_use": {
        history.push(said);
        const results: ToolResult[] = [];
        for (const call of callsOf(reply)) {
          results.push(await answer(call, tools));
        }
        history.push({ role: "user", content: results });
        break;
      }
      case "pause_turn":
        history.push(said);
        break;
      case "max_tokens":
        // The reply may end in half a call: neither run it nor keep it.
        maxTokens = Math.min(maxTokens * 2, LARGEST_MAX_TOKENS);
        break;
      case "refusal":
        return { status: "refused", text: "The model declined." };
      default:
        return { status: "stopped", text: `Stopped by ${reply.stop_reason}.` };
    }
  }
  return { status: "out_of_turns", text: `No answer in ${maxTurns} turns.` };
}
