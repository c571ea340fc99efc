import { format } from "node:util";
import { describe, expect, test } from "vitest";
import { createNodeSandbox } from "./node/sandbox";
import { printed, programOf } from "./test-programs";

const sandbox = createNodeSandbox();
async function run(main, parts = {}, options = {}) {
  const result = await sandbox.run(programOf(main, parts), options);
  return { ...result, output: printed(result.trace) };
}
async function outputOf(main, parts = {}, options = {}) {
  const { failure, output } = await run(main, parts, options);
  expect(failure).toBeUndefined();
  return output.trimEnd();
}

describe("virtual time", () => {
  test("an hour's sleep moves every clock by an hour", async () => {
    const output = await outputOf(`
      import { setTimeout as sleep } from "node:timers/promises";
      await sleep(3_600_000);
      console.log(new Date().toISOString(), performance.now(), new Date().getHours());`);
    expect(output).toBe("2027-01-04T10:00:00.000Z 3600000 10");
  });

  test("timers fire in order, and the run lasts until the last that holds it open", async () => {
    const { output, endedAt } = await run(`
      setTimeout(() => console.log("b"), 20);
      setTimeout(() => console.log("a"), 10);
      clearTimeout(+setTimeout(() => console.log("cleared"), 5));
      setTimeout(() => console.log("unreferenced"), 900).unref();
      AbortSignal.timeout(60_000);
      let ticks = 0;
      const interval = setInterval(() => ++ticks === 3 && clearInterval(interval), 100);`);
    expect([output, endedAt]).toEqual(["a\nb\n", 300]);
  });

  test("a busy wait on the clock ends", async () => {
    const code = `const end = Date.now() + 2000; while (Date.now() < end); console.log(performance.now() >= 2000);`;
    expect(await outputOf(code)).toBe("true");
  });

  test("the seed decides all chance", async () => {
    const code = "console.log(Math.random(), crypto.randomUUID())";
    const [a, b, c] = await Promise.all([5, 5, 6].map((seed) => outputOf(code, {}, { seed })));
    expect(a).toMatch(/^0\.\d+ [\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    expect(b).toBe(a);
    expect(c).not.toBe(a);
  });
});

describe("modules", () => {
  test("files import each other under any extension, with top-level await", async () => {
    const output = await outputOf(
      `import { count, bump } from "./a.js"; import * as a from "./a"; import twice from "#lib/twice";
       bump();
       const again = await import("./a.ts");
       console.log(count, a.count, again.count, twice(4), import.meta.main, a.isMain);`,
      {
        files: {
          "a.ts": `await new Promise((r) => setTimeout(r, 9)); export let count = 0;
            export const bump = () => count++; export const isMain = import.meta.main;`,
          "_lib/twice.ts": "export default (n: number) => n * 2;",
        },
      },
    );
    expect(output).toBe("1 1 1 8 true false");
  });

  test("every form of export works, with or without semicolons", async () => {
    const files = {
      "a.ts": `export const a = new Map<string, number>().size, b: [1, 2] = [1, 2], c = \`\${a, 3}\`
        export const { d, e: [e] } = { d: 4, e: [5] }, f = () => g
        export let g: number, h = 7
        g = 6
        export enum I { J = 8 }
        export { h as k }; export * from "./b"; export * as n from "./b"
        export default class {}`,
      "b.ts": "export async function* m() {}",
    };
    const main = `import A, { a, b, c, d, e, f, g, h, I, k, m, n } from "./a";
      console.log(a, b, c, d, e, f(), g, h, I.J, k, m === n.m, typeof A)`;
    expect(await outputOf(main, { files })).toBe("0 [ 1, 2 ] 3 4 5 6 6 7 8 7 true function");
  });

  test("code inside strings is left alone", async () => {
    const text = `const x = require('nope'); import.meta.main; @decorated namespace A { const b }`;
    expect(await outputOf(`console.log(${JSON.stringify(text)})`)).toBe(text);
  });

  test("enums, parameter properties and type-only namespaces work", async () => {
    const output = await outputOf(`enum Level { Low, High }
      namespace Types { export type A = string }
      class Box { constructor(readonly value: Types.A) {} import(x) { return x } }
      console.log(Level.High, new Box("v"), new Box("").import(2));`);
    expect(output).toBe("1 Box { value: 'v' } 2");
  });

  test.each([
    ["a syntax error", "const a = 1;\nconst b = ;", "syntax", /Unexpected token/],
    ["a name declared twice", "const a = 1;\nconst a = 2;", "syntax", /already been declared/],
    ["await in a plain function", "\nfunction f() { await f(); }", "syntax", /await|reserved/],
    ["a value namespace", "\nnamespace A { export const b = 1 }", "syntax", /namespace/],
    ["a decorator", "\n@sealed class A {}", "syntax", /Decorators|Unexpected/],
    ["an unknown package", '\nimport pad from "left-pad"; pad();', "import", /"left-pad".*zod/],
    ["an unknown file", '\nimport "./gone";', "import", /no such file/],
    ["a missing export", 'import { nope } from "node:path";\nnope();', "error", /no export named/],
    ["a throw", "type A = {};\r\nthrow new RangeError('far');", "error", /^RangeError: far$/],
    ["a throw in a timer", "setTimeout(() => {\nnull.x }, 5);", "error", /TypeError/],
    ["an unhandled rejection", "\nPromise.reject(new Error('x'));", "error", /nothing awaited/],
    ["an unknown host", '\nawait fetch("https://x.example");', "error", /unknown host x.example/],
  ])("%s is reported at its line", async (_, code, kind, message) => {
    const { failure, exitCode } = await run(code);
    expect(failure).toMatchObject({ kind, message: expect.stringMatching(message) });
    expect(failure.stack[0]).toMatchObject({ file: "main.ts", line: 2 });
    expect(exitCode).toBe(1);
  });

  test("a recursive listing is relative to its folder", async () => {
    const output = await outputOf(
      `import fs from "node:fs";
       console.log(fs.readdirSync("app", { recursive: true }).sort().join());
       console.log((await fs.promises.readdir("./app/src/", { recursive: true })).join());`,
      { setup: `sim.files({ "app/src/a.ts": "" })` },
    );
    expect(output).toBe("src,src/a.ts\na.ts");
  });

  test("every promised module works", async () => {
    const output = await outputOf(
      `import assert from "node:assert"; import fs from "node:fs"; import path from "node:path";
       import { readFile, writeFile, readdir } from "node:fs/promises"; import { env } from "node:process";
       import { z } from "zod"; import { createHash } from "node:crypto";
       assert.deepStrictEqual(z.object({ a: z.number() }).parse({ a: 1 }), { a: 1 });
       await writeFile("out.txt", "é" + await readFile("src/in.txt", "utf8"));
       console.log(fs.readFileSync(path.resolve("out.txt")).toString(), await readdir("."), env.LLM_API_KEY);
       await readFile("gone").catch((error) => console.log(error.code));
       const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode("abc"));
       assert.equal(Buffer.from(digest).toString("hex"), createHash("sha256").update("abc").digest("hex"));
       console.log(Buffer.from(digest).toString("hex").slice(0, 8), performance.now());`,
      { setup: `sim.files({ "src/in.txt": "hi" })` },
    );
    expect(output).toBe("éhi [ 'out.txt', 'src' ] practice-key\nENOENT\nba7816bf 0");
  });
});

test("the console prints values as Node's does", async () => {
  const values = `"%s has %d", "x", 2, { a: [1, { b: new Map([[1, new Set(["s"])]]) }], f() {} }, [undefined, null, -0, 5n], new Date(0), /a/g, Symbol("s"), new (class P { x = 1 })(), Buffer.from("hi"), new Uint8Array(2), "a".repeat(90).split("")`;
  expect(await outputOf(`console.log(${values})`)).toBe(eval(`(f) => f(${values})`)(format));
});

describe("input", () => {
  const repl = `import { createInterface } from "node:readline/promises";
    const rl = createInterface({ input: process.stdin, output: process.stdout });
    for (;;) console.log((await rl.question("> ")).toUpperCase(), performance.now());`;

  test("queued lines come first, then typed ones, and the end of input ends the run", async () => {
    const typed = [{ line: "b" }, "end"];
    const options = { readLine: async () => typed.shift() };
    const main = `setTimeout(() => console.log("late"), 5);${repl}`;
    expect(await outputOf(main, { input: ["a"] }, options)).toBe("> A 0\n> B 0\n>");
  });

  test("a program that waits for the learner is not timed out", async () => {
    const slow = [new Promise((resolve) => setTimeout(resolve, 6500, { line: "a" })), "end"];
    expect(await outputOf(repl, {}, { readLine: async () => slow.shift() })).toContain("A");
  });

  test.each([
    "for await (const line of rl) console.log(line); console.log('closed');",
    "rl.on('line', console.log).on('close', () => console.log('closed'));",
  ])("lines can be read with %s", async (reading) => {
    const main = `import readline from "node:readline/promises";
      const rl = readline.createInterface({ input: process.stdin }); ${reading}`;
    expect(await outputOf(main, { input: ["a", "b"] })).toBe("a\nb\nclosed");
  });

  test("Ctrl-C ends a program, unless it listens", async () => {
    const options = { readLine: async () => "interrupt" };
    expect(await run(repl, {}, options)).toMatchObject({ exitCode: 130, output: "> " });
    const polite = `process.on("SIGINT", () => { console.log("bye"); process.exit(0) });${repl}`;
    expect(await run(polite, {}, options)).toMatchObject({ exitCode: 0, output: "> bye\n" });
  });

  test("process.exit cannot be caught", async () => {
    const main = `setTimeout(() => console.log("later"), 1);
      try { process.exit(3) } catch (error) { console.log("caught") }`;
    const { failure, exitCode, output } = await run(main);
    expect([failure, exitCode, output]).toEqual([undefined, 3, ""]);
  });
});

describe("runaway programs end with their cause and their output", () => {
  const ask = 'await fetch("https://api.openai.com/v1/models")';
  test.each([
    ["for (;;);", "watchdog", /endless loop/],
    ["for (;;) await null;", "watchdog", /endless loop/],
    ["setInterval(() => {}, 10);", "limit", /250,000 timers/],
    [`for (;;) try { ${ask} } catch {}`, "limit", /5,000 requests/],
    ["for (;;) console.log('x');", "limit", /200,000 lines/],
    ["for (;;) try { console.log('x'.repeat(1e6)) } catch {}", "limit", /characters of output/],
    ["await new Promise(() => {});", "stuck", /never settles/],
    ["const a = []; for (;;) a.push(new Array(1e6).fill(0.5));", "limit", /memory/],
    ["const a = []; for (;;) a.push(new Uint8Array(1e8).fill(1));", "limit", /memory/],
    ["const a = []; for (;;) a.push(new Array(1e6));", "watchdog", /memory/],
  ])("%s", async (code, kind, message) => {
    const { failure, output } = await run(`console.log("before");${code}`);
    expect(failure).toMatchObject({ kind, message: expect.stringMatching(message) });
    expect(output.slice(0, 7)).toBe("before\n");
  });

  test("a long loop that ends is left to end", async () => {
    const code = "let n = 0; for (let i = 0; i < 3e8; i++) n = (n + 1) % 7; console.log(n)";
    expect(await outputOf(code)).toBe(String(3e8 % 7));
  });

  test("Stop ends a job and keeps its output", async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onEvents: () => stop.abort() };
    const { failure, output } = await run("console.log('a'); for (;;);", {}, options);
    expect([failure.kind, output]).toEqual(["stopped", "a\n"]);
  });
});
