import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, writeCourse } from "../../e2e/support/course";

function run(files, args, input = "") {
  const cwd = writeCourse(files);
  const env = { ...process.env, SECRET: "the host's" };
  return {
    cwd,
    ...spawnSync(process.execPath, [BIN, "run", ...args], { cwd, input, env, encoding: "utf8" }),
  };
}

test("standard input is the program's input, and standard output holds only what it printed", () => {
  const files = {
    "_lib/loud.ts": "export const loud = (text: string) => text.toUpperCase();",
    "my dir/main.ts": 'export const prompt = "> ";',
    "my dir/chat.ts": `\uFEFFimport { createInterface } from "node:readline/promises";\r
      import { loud } from "#lib/loud"; import { prompt } from "./main.js";\r
      const rl = createInterface({ input: process.stdin, output: process.stdout });\r
      console.error("aside", process.env.SECRET);\r
      for (;;) console.log(loud(await rl.question(prompt)));`,
  };
  expect(run(files, ["my dir/chat.ts"], "é\r\nb")).toMatchObject({
    status: 0,
    stdout: "> É\n> B\n> ",
    stderr: "aside undefined\n",
  });
});

test("--setup arranges the world, and --trace writes its events", () => {
  const files = {
    "a.ts": 'console.log((await fetch("https://api.openai.com/v1/models")).status);',
    "b.ts": 'import { sim } from "harness-school"; sim.fail("/v1", 503); sim.delay("/v1", 250);',
  };
  const { cwd, stdout } = run(files, ["a.ts", "--setup", "b.ts", "--trace", "t.json"]);
  expect(stdout).toBe("503\n");
  expect(JSON.parse(readFileSync(join(cwd, "t.json"), "utf8"))).toContainEqual(
    expect.objectContaining({ type: "response", status: 503, at: 250 }),
  );
});

test.each([
  [["a.ts"], 1, /^a\.ts:2: Error: no/],
  [["gone.ts"], 1, /gone\.ts: there is no such file/],
  [["a.ts", "--seed", "x"], 2, /whole number/],
])("run %j exits %i and says why", (args, status, message) => {
  const result = run({ "a.ts": '\nthrow new Error("no");' }, args);
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
});
