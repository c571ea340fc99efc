import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { createNodeSandbox } from "./node/sandbox";
import { printed, programOf } from "./test-programs";

const cold = createNodeSandbox();

function warmedWith(program) {
  const sandbox = createNodeSandbox();
  onTestFinished(sandbox.close);
  sandbox.warm(program);
  return sandbox;
}

const PROGRAM = programOf(
  `import Anthropic from "@anthropic-ai/sdk";
  console.log(+setTimeout(() => {}), Math.random(), Date.now(), crypto.randomUUID());
  const messages = [{ role: "user", content: "What is the weather in Lima?" }];
  const model = process.env.HARNESS_MODEL;
  console.log(await new Anthropic().messages.create({ model, max_tokens: 500, messages }));`,
  { check: `check("ends well", async () => expect(await sim.runMain()).toBe(0));` },
);

test.each([0, 300, 1500])("a worker that warmed up for %i ms gives the same trace", async (ms) => {
  const [forRun, forCheck] = [warmedWith(PROGRAM), warmedWith(PROGRAM)];
  await sleep(ms);
  const [run, report] = await Promise.all([forRun.run(PROGRAM), forCheck.check(PROGRAM)]);
  expect(printed(run.trace)).toContain("end_turn");
  expect(run).toEqual(await cold.run(PROGRAM));
  expect(report).toEqual(await cold.check(PROGRAM));
});

test("warming up runs none of the code, and the job runs its own edition", async () => {
  const sandbox = warmedWith(programOf(`globalThis.early = true; console.log("old");`));
  await sleep(1000);
  const { trace } = await sandbox.run(programOf(`console.log(globalThis.early, "new");`));
  expect(printed(trace)).toBe("undefined new\n");
});
