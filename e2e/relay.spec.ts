import { spawnSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import { BIN, serveCourse, startServer, startServerWith } from "./support/course";
import { blockOtherHosts, goTo, liveMark } from "./support/live";
import { button, consoleOf, openLesson, run, sandboxOn, start, typeLine } from "./support/page";

const KEY = "sk-test-only-the-instructor-has-this";
const CODE = "plum-otter-lamp";
const example = (title, code) => `# ${title}\n\n\`\`\`ts run\n${code}\n\`\`\`\n`;

const COURSE = {
  "repl.md": example(
    "repl",
    `import OpenAI from "openai";
import { createInterface } from "node:readline/promises";
let previous_response_id;
for await (const input of createInterface({ input: process.stdin })) {
  const reply = await new OpenAI().responses.create({ model: process.env.LLM_MODEL, input, previous_response_id });
  previous_response_id = reply.id;
  console.log("Model:", reply.output_text);
}`,
  ),
  "tools.md": example(
    "tools",
    `import Anthropic from "@anthropic-ai/sdk";
const input_schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const tools = [{ name: "get_weather", description: "The weather in a city", input_schema }];
const messages = [{ role: "user", content: "What is the weather in Oslo?" }];
for (;;) {
  const stream = new Anthropic().messages.stream({ model: process.env.HARNESS_MODEL, max_tokens: 500, tools, messages });
  const { content, model } = await stream.on("text", (text) => process.stdout.write(text)).finalMessage();
  const calls = content.filter(({ type }) => type === "tool_use");
  if (calls.length === 0) process.exit(console.log(" from", model));
  const results = calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: "sleet" }));
  messages.push({ role: "assistant", content }, { role: "user", content: results });
}`,
  ),
};

let site, api;
const relays = [];
test.beforeAll(async () => {
  [site, api] = await Promise.all([serveCourse(COURSE), startServer("api", "--key", KEY)]);
});
test.afterAll(() => Promise.all([site, api, ...relays].map((server) => server.close())));

const variables = () => ({
  ANTHROPIC_API_KEY: KEY,
  ANTHROPIC_BASE_URL: api.url,
  OPENAI_API_KEY: KEY,
  OPENAI_BASE_URL: `${api.url}v1`,
});

/** Opens Settings on a course that is served with a relay. */
async function openSettings(page, vendor, model) {
  const flags = ["--relay", vendor, "--class-code", CODE, "--model", model];
  relays.push(await startServerWith({ env: variables() }, "serve", site.out, ...flags));
  await blockOtherHosts(page);
  await openLesson(page, relays.at(-1).url, "settings");
  await expect(page.getByRole("radio", { name: "Classroom relay" })).toBeChecked();
}

async function join(page) {
  await page.getByLabel("Class code").fill(CODE);
  await button(page, "Turn live mode on").click();
  await expect(liveMark(page)).toBeVisible();
}

test("a REPL goes through the relay, with only the class code typed", async ({ page }) => {
  await openSettings(page, "openai", "gpt-5.5");
  await join(page);
  await goTo(page, "repl", "repl");
  const sandbox = sandboxOn(page);
  await start(sandbox);
  await typeLine(sandbox, "My name is Ada.");
  await expect(consoleOf(sandbox)).toContainText("Model:");
  await typeLine(sandbox, "What is my name?");
  await expect(consoleOf(sandbox)).toContainText(/Model:[^]*Model:.*Ada/);
  await expect(sandbox.getByRole("group", { name: "Live mode" })).toContainText("2 of 25 requests");
});

test("a streamed tool loop goes through the relay, after a wrong code is explained", async ({
  page,
}) => {
  await openSettings(page, "anthropic", "claude-haiku-4-5");
  await page.getByLabel("Class code").fill("plum-oter-lamp");
  await button(page, "Test the connection").click();
  await expect(page.getByRole("status", { name: "Connection test" })).toContainText(
    "not the class code",
  );

  await join(page);
  const relayed = [];
  page.on("response", (response) => response.url().includes("/relay/") && relayed.push(response));
  await goTo(page, "tools", "tools");
  await expect(await run(sandboxOn(page))).toContainText(/returned: sleet from claude-haiku-4-5/);
  expect(relayed.map((response) => response.headers()["content-type"])).toEqual([
    expect.stringContaining("text/event-stream"),
    expect.stringContaining("text/event-stream"),
  ]);
});

const RELAY = ["--relay", "anthropic", "--class-code", CODE, "--model", "m"];
for (const [name, flags, changes, status, message] of [
  ["no class code", ["--relay", "openai", "--model", "m"], {}, 2, "needs --class-code"],
  ["an empty class code", [...RELAY, "--class-code", ""], {}, 2, "no spaces"],
  ["another provider", [...RELAY, "--relay", "other"], {}, 2, "anthropic, openai"],
  ["a budget of 0", [...RELAY, "--token-budget", "0"], {}, 2, "whole number"],
  ["a rate but no relay", ["--rate", "5"], {}, 2, "Add --relay"],
  ["no key", RELAY, { ANTHROPIC_API_KEY: "" }, 1, "Set ANTHROPIC_API_KEY"],
  ["the key as its code", [...RELAY, "--class-code", KEY], {}, 1, "holds your key"],
  ["a base URL that is none", RELAY, { ANTHROPIC_BASE_URL: KEY }, 1, "ANTHROPIC_BASE_URL"],
]) {
  test(`serve does not start with ${name}`, () => {
    const env = { ...variables(), ...changes };
    const args = [BIN, "serve", site.out, "--port", "0", ...flags];
    const result = spawnSync(process.execPath, args, { env, encoding: "utf8", timeout: 60_000 });
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toContain(KEY);
  });
}
