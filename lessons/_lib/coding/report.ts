import { clip } from "../clip";
import { stringFields, type Tool } from "../tools";
import { runTests, type TestResult } from "./run-tests";

export interface Report {
  /** The verdict, for the harness. */
  ok: boolean;
  /** What to do about it, for the model. */
  text: string;
}

export function reportOn(results: TestResult[]): Report {
  const failed = results.filter(({ error }) => error !== undefined);
  const passed = results.length - failed.length;
  const details = failed
    .slice(0, 5)
    .map(({ name, error = "" }) => `FAIL ${name}\n${clip(error, 500)}`);
  return {
    ok: results.length > 0 && failed.length === 0,
    text: [`${passed} of ${results.length} tests pass.`, ...details].join("\n"),
  };
}

/** Runs the project's tests now, and reports on them. */
export async function testProject(root: string): Promise<Report> {
  return reportOn(await runTests(root));
}

export function testTool(root: string): Tool {
  return {
    name: "run_tests",
    description: "Runs the project's tests, and reports those that fail.",
    input_schema: stringFields(),
    run: async () => (await testProject(root)).text,
  };
}
