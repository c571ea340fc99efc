import type { Send } from "./call-model";
import { costOf } from "./cost";

/**
 * Prints where the input of each request went, and what the reply would cost
 * on the default model.
 */
export function withMeter(send: Send): Send {
  return async (prompt) => {
    const reply = await send(prompt);
    const { usage } = reply;
    console.log(
      `plain ${usage.input_tokens},`,
      `written ${usage.cache_creation_input_tokens ?? 0},`,
      `read ${usage.cache_read_input_tokens ?? 0}:`,
      `$${costOf(usage).toFixed(4)}`,
    );
    return reply;
  };
}
