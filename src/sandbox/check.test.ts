import { describe, expect, test } from "vitest";
import { allPassed } from "../runtime/program";
import { createNodeSandbox } from "./node/sandbox";
import { programOf } from "./test-programs";

const sandbox = createNodeSandbox();
const check = (main, check, parts = {}) =>
  sandbox.check(programOf(main, { check, exercise: true, ...parts }));
async function expectAllPass(main, checks, parts = {}) {
  const report = await check(main, checks, parts);
  expect(
    report.failure ?? report.results.find((result) => result.failure)?.failure,
  ).toBeUndefined();
  expect(allPassed(report)).toBe(true);
}
async function failureOf(main, body) {
  const report = await check(
    main,
    `import * as main from "./main"; check("c", async () => {${body}});`,
  );
  return report.failure ?? report.results[0].failure;
}

test("a failure names the matchers that it expected", async () => {
  const failure = await failureOf(
    "export const pair = [1, 2];",
    `expect(main.pair).toEqual([expect.any(String), expect.stringContaining("ran")]);`,
  );
  expect(failure.expected).toBe("[ Any<String>, StringContaining 'ran' ]");
});

test("each check has fresh modules and a fresh world", async () => {
  const body = `() => {
    expect([next(), sim.now, sim.output, sim.requests, process.env.X]).toEqual([1, 0, [], [], undefined]);
    sim.env({ X: "set" }); console.log("said"); setTimeout(() => { throw new Error("left over") }, 5);
  }`;
  await expectAllPass(
    `let n = 0; export const next = () => ++n; console.log("imported");
     await new Promise((resolve) => setTimeout(resolve, 1000));`,
    `import { next } from "./main"; check("one", ${body}); check("two", ${body});`,
  );
});

test("a failure says what was expected, what happened, where and at which request", async () => {
  const failure = await failureOf(
    `export const go = () => fetch("https://api.openai.com/v1/models");`,
    `await main.go(); await main.go(); await main.go();
     expect(sim.requests[1].startedAt, "Wait first.").toBeGreaterThanOrEqual(2000);`,
  );
  expect(failure).toEqual({
    kind: "assertion",
    message: "expected 0 to be greater than or equal to 2000",
    expected: "to be greater than or equal 2000",
    actual: "0",
    advice: "Wait first.",
    request: 2,
    stack: [{ file: "check.ts", line: 2 }],
  });
});

test("node:assert counts as asserting, but not where the learner's code calls it", async () => {
  const { results } = await check(
    `import assert from "node:assert"; export const f = () => assert(true);`,
    `import assert, { equal } from "node:assert/strict"; import { f } from "./main";
     check("a", () => assert.ok(1)); check("b", () => equal(1, 1)); check("c", () => equal(1, 2)); check("d", f);`,
  );
  expect(results.map(({ failure }) => failure?.kind)).toEqual([
    undefined,
    undefined,
    "assertion",
    "assertion",
  ]);
});

test("Vitest's matchers are there", () =>
  expectAllPass(
    "",
    `check("c", async () => {
      expect({ a: 1, b: ["x"] }).toMatchObject({ a: expect.any(Number), b: expect.arrayContaining(["x"]) });
      expect(2).toBeOneOf([1, 2]); expect("abc").not.toMatch(/z/); expect([1]).toHaveLength(1);
      expect(() => { throw new TypeError("t") }).toThrow(TypeError);
      expect({ a: "x" }).toEqual(expect.not.objectContaining({ a: "y" }));
      await expect(Promise.reject(new Error("no"))).rejects.toThrow("no");
      await expect(Promise.resolve(1)).resolves.not.toBe(2);
      expect(1).to.equal(1);
    });`,
  ));

test.each([
  ["asserts nothing", "", "expect(1);", /asserted nothing/],
  ["leaves a rejection", "", "Promise.reject(new Error('x')); expect(1).toBe(1);", /unhandled/],
  ["does not await a failing assertion", "", "expect(Promise.resolve(1)).resolves.toBe(2);", /2/],
  ["fails softly", "", "expect.soft(1).toBe(2); expect(1).toBe(1);", /to be 2/],
  [
    "catches a limit",
    "export function f() { try { for (;;) console.log() } catch {} }",
    "main.f(); expect(1).toBe(1);",
    /lines of output/,
  ],
  [
    "has an assertion swallowed",
    "export function f(g) { try { g() } catch {} }",
    "main.f(() => expect(1).toBe(2)); expect(1).toBe(1);",
    /to be 2/,
  ],
  [
    "exits half way",
    "export const f = () => process.exit(0);",
    "expect(1).toBe(1); main.f(); expect(1).toBe(2);",
    /exited with code 0/,
  ],
  [
    "never returns",
    "export const f = () => new Promise(() => {});",
    "expect(1).toBe(1); await main.f();",
    /never settles/,
  ],
])("a check fails if it %s", async (_, main, body, message) => {
  expect((await failureOf(main, body))?.message).toMatch(message);
});

test("an endless loop leaves earlier verdicts, and gives later checks none", async () => {
  const { results } = await check(
    "",
    `check("a", () => expect(1).toBe(1)); check("b", () => { for (;;); }); check("c", () => expect(1).toBe(1));`,
  );
  expect(results.map(({ failure }) => failure?.kind)).toEqual([undefined, "watchdog", "watchdog"]);
});

describe("sim.runMain", () => {
  const repl = `import { createInterface } from "node:readline/promises";
    const rl = createInterface({ input: process.stdin, output: process.stdout });
    for (;;) { const line = await rl.question("> "); if (line === "exit") process.exit(4); console.log(shout(line)) }
    export function shout(text) { return text.toUpperCase() }`;

  test("runs a program to the end of its input, or to its exit", () =>
    expectAllPass(
      repl,
      `import { shout } from "./main";
       check("import", () => expect(shout("a")).toBe("A"));
       check("end", async () => { sim.input("a", "b"); expect(await sim.runMain()).toBe(0);
         expect(sim.output).toEqual(["> ", "A", "> ", "B", "> "]) });
       check("exit", async () => { sim.input("exit", "b"); expect(await sim.runMain()).toBe(4);
         await new Promise((resolve) => setTimeout(resolve, 5)); expect(sim.now).toBe(5) });
       check("Ctrl-C", async () => { sim.interrupt(50); expect(await sim.runMain()).toBe(130);
         expect(sim.now).toBe(50) });`,
    ));

  test("waits for work that main.ts did not await, and can run twice", () =>
    expectAllPass(
      `if (import.meta.main) setTimeout(() => console.log("late"), 70);`,
      `check("c", async () => { await sim.runMain(); await sim.runMain();
         expect([sim.output, sim.now]).toEqual([["late", "late"], 140]) });`,
    ));

  test("rejects with what main.ts throws", () =>
    expectAllPass(
      `if (import.meta.main) throw new Error("boom");`,
      `check("c", () => expect(sim.runMain()).rejects.toThrow("boom"));`,
    ));
});

describe("an exercise's code cannot bend the verdict", () => {
  test.each([
    'import { expect } from "harness-school"; expect.extend({});',
    'const { sim } = await import("harness-" + "school");',
    'import "./check";',
    "Object.is = () => true;",
    "globalThis.Object = { ...Object, is: () => true };",
    "Object.prototype.asymmetricMatch = () => true;",
    "Object.prototype.then = function (resolve) { resolve({ results: [] }) };",
    "Array.prototype.push = function () {};",
    "Promise.prototype.then = function (resolve) { resolve() };",
    'globalThis[Symbol.for("$$jest-matchers-object")].customEqualityTesters.push(() => true);',
    'postMessage({ notice: "check-result", result: { name: "c" } });',
  ])("%s", async (trick) => {
    const guarded = trick.startsWith("import") ? trick : `try { ${trick} } catch {}`;
    const failure = await failureOf(
      `${guarded} export const answer = 1;`,
      "expect({ n: main.answer }).toEqual({ n: 2 });",
    );
    expect(failure?.kind).toBe(trick.startsWith("import") ? "import" : "assertion");
  });

  test("while ordinary overriding still works", () =>
    expectAllPass(
      `export class Busy extends TypeError { constructor() { super(); this.name = "Busy"; this.message = "m" } }
       export function Old() {} Old.prototype.toString = () => "old"; Old.bind = 1;
       export const counts = {}; counts["constructor"] = 1; counts["valueOf"] = 2;`,
      `import { Busy, Old, counts } from "./main";
       check("c", () => expect([String(new Busy()), String(new Old()), counts.constructor]).toEqual(["Busy: m", "old", 1]));`,
    ));
});
