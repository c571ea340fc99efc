import { expect, test } from "vitest";
import { createNodeSandbox } from "./node/sandbox";
import { programOf } from "./test-programs";

/** Runs each body as a check inside one sandbox, and declares a test that it passed. */
export function testInSandbox(main: string, prelude: string, bodies: Record<string, string>) {
  const checks = Object.entries(bodies).map(
    ([name, body]) => `check(${JSON.stringify(name)}, async () => { ${body} });`,
  );
  const report = createNodeSandbox().check(programOf(main, { check: prelude + checks.join("\n") }));
  test.each(Object.keys(bodies))("%s", async (name) => {
    const { failure, results } = await report;
    expect(failure).toBeUndefined();
    expect(results.find((result) => result.name === name)!.failure).toBeUndefined();
  });
  return report;
}
