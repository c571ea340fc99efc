import { OverBudget, type Budget } from "./budget";
import type { Send } from "./call-model";
import { costOf, worstCost } from "./cost";

/** Charges each reply to `budget`, and sends nothing that might not fit. */
export function withBudget(send: Send, budget: Budget): Send {
  return async (prompt) => {
    const worst = await worstCost(prompt);
    if (worst > budget.left) throw new OverBudget();
    // Set aside before the wait, so that nobody else can spend it meanwhile.
    budget.left -= worst;
    try {
      const reply = await send(prompt);
      budget.left -= costOf(reply.usage);
      return reply;
    } finally {
      budget.left += worst;
    }
  };
}
