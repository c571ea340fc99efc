import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { globSync } from "tinyglobby";
import { afterAll, expect, test } from "vitest";
import { allPassed } from "../../runtime/program";
import { createNodeSandbox } from "../../sandbox/node/sandbox";
import { printed, programOf } from "../../sandbox/test-programs";
import { assemble } from "../compile/assemble";
import { Compiler, sandboxesOf } from "../compile/compiler";

const LESSONS = fileURLToPath(new URL("../../../lessons/", import.meta.url));
const read = (file) => readFileSync(LESSONS + file, "utf8");

const sandbox = createNodeSandbox();
afterAll(() => sandbox.close());

const course = new Compiler(LESSONS).compile();
const exercises = sandboxesOf(course).filter(({ kind }) => kind === "exercise");

test.each(exercises)("$id is not passed by the constant that a check expects", async (draft) => {
  const [solution] = draft.solutions;
  const names = Array.from(
    solution.text.matchAll(/^export (?:async )?(?:function\*?|const|class) (\w+)/gm),
    ([, name]) => name,
  );
  const checkWith = (constant) => {
    const functions = names.map((name) => `export function ${name}() { return ${constant}; }`);
    const text = [...functions, `console.log(${constant});`].join("\n");
    return sandbox.check(assemble(draft, { ...solution, text }, course).program);
  };

  const first = await checkWith("undefined");
  expect(first.results.length).toBeGreaterThan(0);
  expect(allPassed(first)).toBe(false);
  // A learner can copy it from the failure.
  const shown = first.results.find(({ failure }) => failure?.expected)?.failure.expected;
  expect(allPassed(await checkWith(shown ?? "true"))).toBe(false);
});

test("a retired model is replaced in one file, or by a variable", async () => {
  const naming = globSync("**/*.{md,ts}", { cwd: LESSONS }).filter((file) =>
    /\b(claude-[a-z]+-\d|gpt-\d)/.test(read(file)),
  );
  expect(naming).toEqual(["_lib/models.ts"]);

  const { trace } = await sandbox.run(
    programOf('import { MODEL, LLM_MODEL } from "#lib/models";\nconsole.log(MODEL, LLM_MODEL);', {
      files: { "_lib/models.ts": read("_lib/models.ts") },
      setup: 'sim.env({ HARNESS_MODEL: "newer", LLM_MODEL: "newest" });',
    }),
  );
  expect(printed(trace)).toContain("newer newest");
});
