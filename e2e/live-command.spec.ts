import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { say, startProvider } from "../src/sandbox/live/test-provider";
import { BIN, writeCourse } from "./support/course";

const KEY = "sk-test-only-for-this-test";
const folder = writeCourse({
  "chat.ts": `
    import Anthropic from "@anthropic-ai/sdk";
    import { createInterface } from "node:readline/promises";
    for await (const content of createInterface({ input: process.stdin })) {
      const request = { model: process.env.HARNESS_MODEL, max_tokens: 50, messages: [{ role: "user", content }] };
      console.log((await new Anthropic().messages.create(request)).content[0].text);
    }`,
});

let server;
test.beforeEach(async () => {
  server = await startProvider((response) =>
    say(response, `Real ${KEY}`, { input_tokens: 7, output_tokens: 3 }),
  );
});
test.afterEach(() => server.close());

/** The command gets no variable of this machine's, so it can find no key but the test's. */
function run(flags, variables = {}) {
  const env = { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_API_KEY: KEY, ...variables };
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      [BIN, "run", "chat.ts", ...flags],
      { env, cwd: folder },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ).stdin.end("One.\nTwo.\n"),
  );
}

test("without --live, an exported key is not used", async () => {
  expect(await run([])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("practice model"),
  });
  expect(server.received).toEqual([]);
});

test("run --live calls the provider, and reports on standard error", async () => {
  const { code, stdout, stderr } = await run(["--live", "--trace", "t.json"], {
    HARNESS_MODEL: "m",
  });
  expect([code, stdout]).toEqual([0, "Real [key hidden]\nReal [key hidden]\n"]);
  expect(stderr).toContain("used 2 of 25 requests and 20 of 100,000 tokens");
  expect(JSON.parse(server.received[0].body).model).toBe("m");
  expect(stderr + readFileSync(join(folder, "t.json"))).not.toContain(KEY);
});

test("a cap ends the run with exit code 1", async () => {
  const { code, stderr } = await run(["--live", "--max-requests", "1"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/chat\.ts:6: Stopped at the live cap of 1 request\./);
  expect(server.received).toHaveLength(1);
});

test("no key, and a cap that makes no sense, are each explained", async () => {
  expect(await run(["--live"], { ANTHROPIC_API_KEY: "" })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("needs a key"),
  });
  expect((await run(["--live", "--max-tokens", "0"])).code).toBe(2);
  expect((await run(["--max-tokens", "10"])).code).toBe(2);
});
