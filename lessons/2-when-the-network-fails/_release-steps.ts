import type { ToolCall, ToolDefinition } from "#lib/messages";
import { sleep } from "#lib/sleep";

export const tools: ToolDefinition[] = [
  {
    name: "run_step",
    description: "Runs one step of a release.",
    input_schema: { type: "object", properties: { step: { type: "string" } } },
  },
];

export async function runStep(call: ToolCall, signal?: AbortSignal) {
  const { step } = call.input;
  console.log(`running ${step}...`);
  await sleep(step === "test" ? 60_000 : 2000, signal);
  return `${step} passed`;
}
