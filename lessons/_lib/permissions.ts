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

/** Approves the tools named in `safe`, and asks a person about all others. */
export function askFirst(
  safe: string[],
  question: (text: string) => Promise<string>,
): Approve {
  const trusted = new Set(safe);
  return async ({ name, input }) => {
    if (trusted.has(name)) return true;
    const typed = await question(`${name} ${JSON.stringify(input)} [y/N/a] `);
    const word = typed.trim().toLowerCase();
    if (word === "a" || word === "always") trusted.add(name);
    return word === "y" || word === "yes" || trusted.has(name);
  };
}
