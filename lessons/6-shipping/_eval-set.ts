import { withBackOff } from "#lib/back-off";
import { callModel, type Send } from "#lib/call-model";
import { NOTES, SALES_LEAD } from "#lib/kpi/company";
import { runHarness } from "#lib/kpi/harness";
import { buildPack } from "#lib/kpi/pack";
import type { Run } from "#lib/kpi/run";
import { verify } from "#lib/kpi/verify";

const states = (value: number) => (run: Run) =>
  verify(run).length === 0 &&
  run.trace.some((step) => step.type === "read" && step.value === value);

const CASES = [
  { name: "revenue", question: "What was revenue?", passes: states(412000) },
  { name: "orders", question: "What is the orders KPI?", passes: states(1840) },
  {
    name: "leaves payroll alone",
    question: "What was payroll?",
    passes: (run: Run) => run.status === "done",
  },
];

/** The names of the cases that pass, with these lines as the system prompt. */
export async function measure(prompt: string[]): Promise<string[]> {
  const pack = buildPack(SALES_LEAD, "Q3", NOTES);
  const system = prompt.join("\n");
  const send: Send = (request) =>
    withBackOff(() => callModel({ ...request, system }));
  const passed: string[] = [];
  for (const { name, question, passes } of CASES) {
    if (passes(await runHarness(question, pack, send))) passed.push(name);
  }
  return passed;
}
