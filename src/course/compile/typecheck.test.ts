import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { typecheck } from "./typecheck";

const loadAsset = (name) => readFileSync(`dist/assets/${name}`, "utf8");
const whole = (files) => ({ files, report: Object.keys(files) });
const places = (problems) => problems.map(({ set, file, line }) => `${set} ${file}:${line}`);

test("accepts what a program in the sandbox may do, and loads no SDK's types for it", async () => {
  const loaded = [];
  const main = `
    import { createInterface } from "node:readline/promises";
    import { a } from "./a.js";
    import { a as again } from "./a.ts";
    import { b } from "#lib/deep/b";
    const name = "shadows a worker's global";
    const response = await fetch("https://example.com", { signal: AbortSignal.timeout(5) });
    console.log((await response.json()).anything, name, a + again + b, Buffer.from("x"));
    for await (const chunk of response.body!) chunk.byteLength;
    for (const [key] of response.headers) key.length;
    const timer: ReturnType<typeof setTimeout> = setTimeout(() => {}, 1);
    clearTimeout(timer);
    Promise.withResolvers<number>();
    if (import.meta.main) createInterface({ input: process.stdin, output: process.stdout });`;
  const files = {
    "main.ts": main,
    "a.ts": "export const a = 1;",
    "no imports.ts": "const name = await Promise.resolve(import.meta.main);",
    "_lib/deep/b.ts": 'export { c as b } from "../c";',
    "_lib/c/index.ts": "export const c = 2;",
  };
  const problems = await typecheck([whole(files)], (name) => (loaded.push(name), loadAsset(name)));
  expect(problems).toEqual([]);
  expect(loaded).toEqual(["types/base.json"]);
});

test("knows the SDKs, their helpers, zod and the course's API", async () => {
  const sources = [
    `import Anthropic from "@anthropic-ai/sdk";
     import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
     import type { Tool } from "@anthropic-ai/sdk/resources/messages/messages.js";
     import type { Message } from "@anthropic-ai/sdk/resources";
     const messages: MessageParam[] = [{ role: "user", content: "Hi" }];
     await new Anthropic().messages.create({ model: "m", messages }); // wrong`,
    `import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
     import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";
     import { jsonSchemaOutputFormat } from "@anthropic-ai/sdk/helpers/json-schema";
     import { z } from "zod";
     betaZodTool({ name: "", description: "", inputSchema: z.object({ a: z.string() }),
       run: (input) => input.b }); // wrong`,
    `import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
     betaTool({ name: "", description: "",
       inputSchema: { type: "object", properties: { a: { type: "number" } }, required: ["a"] },
       run: (input) => input.a.trim() }); // wrong`,
    `import OpenAI from "openai";
     import { zodTextFormat } from "openai/helpers/zod";
     import type { ResponseInput } from "openai/resources/responses/responses";
     import { z } from "zod/v4";
     const format = zodTextFormat(z.object({ a: z.number() }), "a");
     const reply = await new OpenAI().responses.parse({ model: "m", input: "", text: { format } });
     reply.output_parsed!.a.toFixed();
     reply.output_parsed!.b; // wrong`,
    `import { check, expect, sim } from "harness-school";
     check("a", async () => {
       expect(sim.requests[0].body.model, "why").toEqual(expect.any(String));
       await expect(Promise.reject()).rejects.toThrow();
       sim.fail("/v1", "explode"); // wrong
       expect(1).toBeSplendid(); // wrong
     });`,
  ];
  const problems = await typecheck(
    sources.map((text) => whole({ "main.ts": text })),
    loadAsset,
  );
  const wrong = sources.flatMap((text, set) =>
    text.split("\n").flatMap((line, at) => (/wrong$/.test(line) ? `${set} main.ts:${at + 1}` : [])),
  );
  expect(places(problems)).toEqual(wrong);
});

test("judges the same file against each set's own files, and keeps sets apart", async () => {
  const check = 'import { x } from "#lib/via";\nx.toFixed();';
  const via = 'export * from "../main";';
  const against = (main) => ({
    files: { "main.ts": main, "check.ts": check, "_lib/via.ts": via },
    report: ["check.ts"],
  });
  const problems = await typecheck(
    [
      against("export const x = 1; const unreported: string = 1;"),
      against('export const x = "1";'),
      against('export const x = "1";'),
      whole({ "main.ts": "declare global { var shared: number }\nshared;" }),
      whole({ "main.ts": "shared;" }),
      whole({
        "main.ts": 'import "./check";\nimport "constructor";\nimport { x } from "left-pad";',
      }),
      whole({ "main.ts": "\r\n\r\nconst = ;" }),
      whole({ "main.ts": "function f(untyped) {}" }),
    ],
    loadAsset,
  );
  expect([...new Set(places(problems))]).toEqual([
    "1 check.ts:2",
    "2 check.ts:2",
    "4 main.ts:1",
    "5 main.ts:1",
    "5 main.ts:2",
    "5 main.ts:3",
    "6 main.ts:3",
    "7 main.ts:1",
  ]);
});

test("names a module in a message as the author would", async () => {
  const files = { "main.ts": 'import * as a from "./a";\na.missing;', "a.ts": "export {};" };
  const [problem] = await typecheck([whole(files)], loadAsset);
  expect(problem.message).toBe(`Property 'missing' does not exist on type 'typeof import("./a")'.`);
});
