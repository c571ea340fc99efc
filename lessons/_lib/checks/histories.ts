import type { Block, Message } from "../messages";
import { callTo } from "./calls";

/**
 * A history from one letter for each message: u(ser), a(ssistant), c(alls),
 * r(esults), R(esults and then text), t(hinking alone). Every assistant
 * message starts with a thinking block.
 */
export function historyOf(letters: string): Message[] {
  let calls: ReturnType<typeof callTo>[] = [];
  return [...letters].map((letter, index): Message => {
    const text: Block = { type: "text", text: `Message ${index}.` };
    const thought: Block = {
      type: "thinking",
      thinking: "Hm.",
      signature: "s",
    };
    if (letter === "u") return { role: "user", content: text.text };
    if (letter === "t") return { role: "assistant", content: [thought] };
    if (letter === "a") return { role: "assistant", content: [thought, text] };
    if (letter === "c") {
      calls = [callTo("look"), callTo("listen")];
      return { role: "assistant", content: [thought, text, ...calls] };
    }
    const results = calls.map(({ id }): Block => ({
      type: "tool_result",
      tool_use_id: id,
      content: "Nothing.",
    }));
    const content = letter === "R" ? [...results, text] : results;
    return { role: "user", content };
  });
}
