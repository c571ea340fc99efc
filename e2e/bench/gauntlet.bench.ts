import { assemble } from "../../src/course/compile/assemble";
import { Compiler, sandboxesOf } from "../../src/course/compile/compiler";
import { allPassed, type Program } from "../../src/runtime/program";
import type { TracedReport } from "../../src/sandbox/jobs";
import { createNodeSandbox } from "../../src/sandbox/node/sandbox";
import { printedLines } from "../../src/course/prove/evidence";
import { LESSONS } from "../support/course";
import { compare, timed } from "./measure";
import type { Row } from "./table";

/** Each schedule runs it again; the trace of the last one then ends with the count. */
const COUNT_REQUESTS = `
  const { counted = { requests: 0, fetch } } = globalThis;
  globalThis.counted = counted;
  globalThis.fetch = (...args) => (console.log("sent", ++counted.requests), counted.fetch(...args));`;

/** Several checks, as one may make only so many requests. */
const bareRequests = (count: number) => `
  import { check, expect, sim } from "harness-school";
  import { callModel } from "#lib/call-model";
  for (let left = ${count}; left > 0; left -= 500) {
    check(left + " to go", async () => {
      for (let sent = 0; sent < Math.min(left, 500); sent++) {
        sim.model.reply("Done.");
        await callModel({ messages: [{ role: "user", content: "Request " + sent }] });
      }
      expect(sim.requests.at(-1).status).toBe(200);
    });
  }`;

async function passing(job: Promise<TracedReport>) {
  const report = await job;
  if (allPassed(report)) return report.results;
  throw new Error(JSON.stringify([report, ...report.results].map(({ failure }) => failure)));
}

export default async function* (): AsyncIterable<Row> {
  const course = new Compiler(LESSONS).compile({ select: ({ slug }) => slug === "gauntlet" });
  const capstone = sandboxesOf(course).find(({ id }) => id === "hardened-agent")!;
  const { program } = assemble(capstone, capstone.solutions[0]!, course);
  const withChecks = (code: string, others: string[] = []): Program => ({
    ...program,
    files: { ...program.files, "bench.ts": code },
    checks: ["bench.ts", ...others],
  });

  const sandbox = createNodeSandbox();
  const [counted] = await passing(sandbox.gauntlet(withChecks(COUNT_REQUESTS, program.checks)));
  const requests = Number(
    [
      ...printedLines(counted!.trace)
        .join()
        .matchAll(/sent (\d+)/g),
    ].at(-1)![1],
  );
  const figures = await compare(3, {
    ours: () => timed(() => passing(sandbox.gauntlet(program))),
    baseline: () => timed(() => passing(sandbox.check(withChecks(bareRequests(requests))))),
  });
  sandbox.close();

  yield {
    what: `The gauntlet, ${counted!.gauntlet!.total.toLocaleString("en")} schedules on the capstone`,
    against: `its ${requests.toLocaleString("en")} requests, bare`,
    unit: "ms",
    ...figures,
    target: { atMost: 3 },
  };
}
