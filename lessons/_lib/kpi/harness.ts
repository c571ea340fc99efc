import type { Send } from "../call-model";
import { callsOf, textOf, type Message, type ToolResult } from "../messages";
import { resultFor } from "../tools";
import { readKpi } from "./company";
import { KPI_TOOL, systemFor, type Pack } from "./pack";
import type { Run, Step } from "./run";

const MAX_STEPS = 4;

/** Answers one question from one pack, and records what it did. */
export async function runHarness(
  question: string,
  pack: Pack,
  send: Send,
): Promise<Run> {
  const system = systemFor(pack);
  const messages: Message[] = [{ role: "user", content: question }];
  const trace: Step[] = [];

  for (let step = 1; step <= MAX_STEPS; step++) {
    const reply = await send({ system, messages, tools: [KPI_TOOL] });
    if (reply.stop_reason === "end_turn") {
      return { status: "done", answer: textOf(reply), trace };
    }
    if (reply.stop_reason !== "tool_use") {
      return { status: "stopped", answer: "", trace };
    }

    const results: ToolResult[] = [];
    for (const call of callsOf(reply)) {
      const metric = String(call.input.metric);
      if (!pack.metrics.includes(metric)) {
        trace.push({ type: "blocked", metric });
        return { status: "blocked", answer: "", trace };
      }
      const kpi = readKpi(metric, pack.period);
      trace.push({ type: "read", ...kpi });
      results.push(resultFor(call, JSON.stringify(kpi)));
    }
    messages.push({ role: "assistant", content: reply.content });
    messages.push({ role: "user", content: results });
  }
  return { status: "out_of_turns", answer: "", trace };
}
