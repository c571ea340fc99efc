import type { Answer } from "./answer-call";
import type { ToolCall } from "./messages";
import { errorFor } from "./tools";

/** Decides whether a call may run: a person, or a rule. */
export type Approve = (call: ToolCall) => boolean | Promise<boolean>;

/** Passes on only the approved calls. The others still get a result. */
export function withPermission(answer: Answer, approve: Approve): Answer {
  return async (call, tools) => {
    let allowed = false;
    try {
      allowed = await approve(call);
    } catch {
      // No answer is a no.
    }
    if (allowed) return answer(call, tools);
    return errorFor(call, "Error: permission denied. Do not try another way.");
  };
}
