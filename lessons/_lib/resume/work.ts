import type { Outcome } from "../core-loop";
import { callsOf, textOf } from "../messages";
import { nextReply, perform, type Action } from "./actions";
import { save } from "./transcript";

/** A short core loop that saves each step before it takes the next. */
export async function work(file: string, actions: Action[]): Promise<Outcome> {
  for (let turn = 1; turn <= 10; turn++) {
    const reply = await nextReply(file, actions);
    const { content, stop_reason: stop } = reply;
    if (stop !== "tool_use" && stop !== "end_turn") {
      return { status: "stopped", text: `Stopped by ${stop}.` };
    }
    if (content.length > 0) save(file, { role: "assistant", content });
    if (stop === "end_turn") return { status: "done", text: textOf(reply) };
    for (const call of callsOf(reply)) {
      save(file, { role: "user", content: [await perform(call, actions)] });
    }
  }
  return { status: "out_of_turns", text: "No answer in 10 turns." };
}
